//! Finds uses of `println!` and its kin in a mod's code, since they print nothing in the sandbox.

use super::language::code_files_with_extension;
use crate::diagnostic::{Diagnostic, Location, Source};
use crate::disk::read_source;
use std::path::Path;
use std::sync::Arc;

const PRINT_MACROS: [&str; 5] = ["print", "println", "eprint", "eprintln", "dbg"];

/// A warning for each use in the mod in `folder`, outside the tests at the end of a file.
pub(super) fn find_print_macros(folder: &Path) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for path in code_files_with_extension(folder, "rs") {
        if path.starts_with(folder.join("code/src"))
            && let Ok(source) = read_source(&path)
        {
            warnings.extend(find_in_file(&source));
        }
    }
    warnings
}

fn find_in_file(source: &Arc<Source>) -> Vec<Diagnostic> {
    let code = source.text.split("#[cfg(test)]").next().unwrap_or_default();
    let mut warnings = Vec::new();
    for (name_end, _) in code.match_indices("!(") {
        let before_name = code[..name_end].trim_end_matches(is_identifier_character);
        let name = &code[before_name.len()..name_end];
        let line_so_far = before_name.rsplit('\n').next().unwrap_or_default();
        if PRINT_MACROS.contains(&name) && !line_so_far.contains("//") {
            let location =
                Location { source: source.clone(), span: before_name.len()..name_end + 1 };
            let message = format!("`{name}!` prints nothing in the sandbox");
            warnings.push(Diagnostic::warning(message).at(&location).hint("use `log!`"));
        }
    }
    warnings
}

fn is_identifier_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
