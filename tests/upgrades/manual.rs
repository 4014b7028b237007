//! The examples of `docs/upgrading.md` work as they are written.

use crate::rig::{Folder, assert_has, repository};

#[test]
fn each_file_is_written_and_each_command_prints_what_the_page_shows() {
    let folder = Folder::new();
    let page = std::fs::read_to_string(repository("docs/upgrading.md")).unwrap();
    let mut commands = 0;
    for block in page.replace("\r\n", "\n").split("```") {
        // A block of TOML opens with a comment that names its file.
        if let Some(file) = block.strip_prefix("toml\n# ") {
            let (name, text) = file.split_once('\n').unwrap();
            folder.write(name, text);
        }
        let mut printed = String::new();
        for line in block.strip_prefix("console\n").unwrap_or_default().lines() {
            if let Some(arguments) = line.strip_prefix("$ shiver ") {
                let output = folder.shiver(arguments);
                assert_eq!(output.status, 0, "{line}\n{}", output.stderr);
                printed = output.stderr + &output.stdout;
                commands += 1;
            } else if line != "[...]" {
                assert_has(&printed, &[line]);
            }
        }
    }
    assert!(commands > 0);
}
