//! Reads the makefile rules in which cargo and clang list the files that they have compiled.

use std::path::PathBuf;

/// The files on the right of each rule in `makefile`.
pub fn listed_dependencies(makefile: &str) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for rule in makefile.replace("\r\n", "\n").replace("\\\n", " ").lines() {
        let Some((_, files)) = rule.split_once(": ") else { continue };
        // No path holds a null, so one can stand for an escaped space while the line is split.
        for word in files.replace("\\ ", "\0").split(' ') {
            if !word.is_empty() {
                paths.push(word.replace('\0', " ").replace("\\#", "#").into());
            }
        }
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_may_have_spaces_drives_and_several_lines() {
        let makefile =
            "C:\\my\\ mod\\a.wasm: C:\\my\\ mod\\lib.rs\r\nb.o: b.c \\\n  b\\#2.h\nc.o:\n";
        let expected = ["C:\\my mod\\lib.rs", "b.c", "b#2.h"].map(PathBuf::from);
        assert_eq!(listed_dependencies(makefile), expected);
    }
}
