//! Finds a mod's code, and tells which language it is in.

use shiver_builder::source_files;
use std::path::{Path, PathBuf};

/// The language that a mod's code is written in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum CodeLanguage {
    Rust,
    C,
}

impl CodeLanguage {
    /// The language of the mod in `folder`, or `None` if it has no code.
    pub fn of(folder: &Path) -> Option<Self> {
        if folder.join("code/Cargo.toml").exists() {
            Some(Self::Rust)
        } else if !code_files_with_extension(folder, "c").is_empty() {
            Some(Self::C)
        } else {
            None
        }
    }
}

/// The source files of the mod in `folder`, sorted.
pub(super) fn code_files(folder: &Path) -> Vec<PathBuf> {
    source_files(&folder.join("code"))
}

pub(super) fn code_files_with_extension(folder: &Path, wanted: &str) -> Vec<PathBuf> {
    let mut files = code_files(folder);
    files.retain(|path| path.extension().is_some_and(|extension| extension == wanted));
    files
}
