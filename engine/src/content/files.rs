//! A mod's files, wherever they were read from, and the limits on them.

use super::text::{SizeLimit, source_from_text};
use super::theme::ThemeFiles;
use crate::diagnostic::{Diagnostic, Source};
use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

pub const MODULE_LIMIT: SizeLimit = SizeLimit { mebibytes: 16, subject: "mod.wasm" };
pub const DATA_FILE_LIMIT: SizeLimit =
    SizeLimit { mebibytes: 8, subject: "a data file or scenario" };
/// Once it is parsed, data takes up to a hundred times its size.
const ALL_DATA_LIMIT: SizeLimit = SizeLimit { mebibytes: 16, subject: "all of a mod's data" };
pub const MAX_FILES: usize = 1_000;

/// One mod, read but not yet understood.
#[derive(Debug, Clone)]
pub struct ModFiles {
    pub manifest: Arc<Source>,
    pub data: Vec<Arc<Source>>,
    pub module: Option<Cow<'static, [u8]>>,
    pub theme: ThemeFiles,
}

impl ModFiles {
    /// A mod that has no file but its manifest.
    pub fn from_manifest(manifest: Arc<Source>) -> Self {
        Self { manifest, data: Vec::new(), module: None, theme: ThemeFiles::default() }
    }

    /// A mod of one file, which errors call `name`.
    pub fn from_text(name: &str, manifest: &str) -> Self {
        Self::from_manifest(source_from_text(name, manifest))
    }
}

/// Fails if `sources`, which belong to the mod at `path`, are too large together.
pub fn check_all_data<'a>(
    path: &Path,
    sources: impl Iterator<Item = &'a Arc<Source>>,
) -> Result<(), Diagnostic> {
    let size = sources.map(|source| source.text.len() as u64).sum();
    ALL_DATA_LIMIT.check(size, path)
}
