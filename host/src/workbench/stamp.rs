//! Tells whether a mod's module was built from its code as it is now.
//!
//! A module ends with the list of the files that were compiled, and then a stamp. The stamp covers
//! the Rust, C and TOML files under `code/`, and so also shows when one is added.

use super::language::{CodeLanguage, code_files};
use super::source_list::SourceList;
use crate::diagnostic::Diagnostic;
use shiver_builder::{Freshness, Stamp};
use std::path::Path;

const STAMP_SECTION: &str = "shiver.code";
/// With any of these, a line of Rust or C may bring in a file that the stamp does not cover.
const INCLUDING_WORDS: [&str; 6] =
    ["include!", "include_str!", "include_bytes!", "#[path", "mod target;", "#embed"];

/// The stamp that a module built from the code in `folder` would have now.
pub(super) fn current_stamp(folder: &Path) -> Stamp {
    Stamp::new(STAMP_SECTION, &code_files(folder))
}

/// The files that the module in `folder` says it was compiled from.
pub(super) fn recorded_sources(folder: &Path) -> SourceList {
    let stamp = Stamp::new(STAMP_SECTION, &[]);
    match read_module(folder) {
        Some(module) => sources_of(&module, &stamp).unwrap_or_default(),
        None => SourceList::default(),
    }
}

/// A warning, if `shiver mod build` made the module in `folder` from other code than is there now.
pub fn stale_module_warning(folder: &Path) -> Option<Diagnostic> {
    let verb = match module_state(folder) {
        ModuleState::Usable => return None,
        ModuleState::Stale => "is",
        ModuleState::Doubtful => "may be",
    };
    let message = format!("{} {verb} older than its code", folder.join("mod.wasm").display());
    Some(Diagnostic::warning(message).hint(format!("run `shiver mod build {}`", folder.display())))
}

/// Whether the mod in `folder` has code, and a module that is missing or may be stale.
pub fn needs_building(folder: &Path) -> bool {
    CodeLanguage::of(folder).is_some()
        && (!folder.join("mod.wasm").exists() || module_state(folder) != ModuleState::Usable)
}

#[derive(PartialEq)]
enum ModuleState {
    Usable,
    Stale,
    /// It has a stamp but no list of sources, and its code may read files that no stamp covers.
    Doubtful,
}

/// A module without a stamp was built in some other way, and is never called stale.
fn module_state(folder: &Path) -> ModuleState {
    let Some(module) = read_module(folder) else { return ModuleState::Usable };
    let stamp = current_stamp(folder);
    match stamp.freshness_of(&module) {
        Freshness::Unstamped => ModuleState::Usable,
        Freshness::Stale => ModuleState::Stale,
        Freshness::Fresh => match sources_of(&module, &stamp) {
            Some(sources) if sources.has_changed(folder) => ModuleState::Stale,
            None if may_read_other_files(folder) => ModuleState::Doubtful,
            Some(_) | None => ModuleState::Usable,
        },
    }
}

/// The module in `folder`, if that also has code to compare it with.
fn read_module(folder: &Path) -> Option<Vec<u8>> {
    let path = folder.join("mod.wasm");
    if CodeLanguage::of(folder).is_none() || !path.is_file() {
        return None;
    }
    std::fs::read(&path).ok()
}

fn sources_of(module: &[u8], stamp: &Stamp) -> Option<SourceList> {
    let stamp_start = module.len().checked_sub(stamp.as_bytes().len())?;
    SourceList::at_end_of(&module[..stamp_start])
}

fn may_read_other_files(folder: &Path) -> bool {
    for path in code_files(folder) {
        let text = std::fs::read_to_string(&path).unwrap_or_default();
        let reads_other_files = if path.ends_with("Cargo.toml") {
            text.lines().any(is_local_dependency)
        } else {
            path.ends_with("build.rs") || text.lines().any(includes_other_file)
        };
        if reads_other_files {
            return true;
        }
    }
    false
}

/// Whether a line of `Cargo.toml` names a folder outside the crate, other than the SDK's.
fn is_local_dependency(line: &str) -> bool {
    let line = line.replace(' ', "").replace('\'', "\"");
    (line.contains("path=\"..") || line.contains("path=\"/")) && !line.contains("/sdk\"")
}

fn includes_other_file(line: &str) -> bool {
    if let Some(included) = line.trim().strip_prefix("#include \"") {
        let is_header_beside_it = included.contains(".h\"") && !included.contains('/');
        return !is_header_beside_it;
    }
    INCLUDING_WORDS.iter().any(|word| line.contains(word))
}
