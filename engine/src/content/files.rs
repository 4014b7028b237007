//! A mod's files, wherever they were read from, and the limits on them.

use super::mod_summary::ModSummary;
use super::text::{SizeLimit, source_from_text};
use super::theme::ThemeFiles;
use super::tree::TomlNode;
use crate::diagnostic::{Diagnostic, Error, Source};
use sha2::{Digest, Sha256};
use shiver_sdk::Id;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

pub const MODULE_LIMIT: SizeLimit = SizeLimit { mebibytes: 16, subject: "mod.wasm" };
pub const DATA_FILE_LIMIT: SizeLimit =
    SizeLimit { mebibytes: 8, subject: "a data file or scenario" };
/// Once it is parsed, data takes up to a hundred times its size.
const ALL_DATA_LIMIT: SizeLimit = SizeLimit { mebibytes: 16, subject: "all of a mod's data" };
pub const SCRIPTS_LIMIT: SizeLimit = SizeLimit { mebibytes: 4, subject: "all of a mod's scripts" };
pub const MAX_FILES: usize = 1_000;

/// Some data files by their paths in the mod, or why they could not be read.
pub type SubfolderData = Result<BTreeMap<String, Arc<Source>>, Diagnostic>;

/// A mod's Lua scripts by their paths in it, such as `scripts/main.lua`.
pub type Scripts = BTreeMap<String, Arc<Source>>;

/// A module's bytes, which are never copied. Those of a bundled mod are in the program itself.
#[derive(Debug, Clone)]
pub struct ModuleBytes {
    bytes: Arc<Cow<'static, [u8]>>,
    hash: Arc<OnceLock<Id>>,
}

impl ModuleBytes {
    pub fn new(bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self { bytes: Arc::new(bytes.into()), hash: Arc::default() }
    }

    /// Their SHA-256 in hex, which is worked out only once.
    pub fn hash(&self) -> &Id {
        self.hash.get_or_init(|| hex(&Sha256::digest(&**self)).into())
    }
}

impl Deref for ModuleBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

/// What a mod's parts are written in.
#[derive(Debug, Clone)]
pub enum Code {
    Module(ModuleBytes),
    Scripts(Arc<Scripts>),
}

impl Code {
    pub fn module(bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self::Module(ModuleBytes::new(bytes))
    }

    /// The SHA-256 of the code, in hex.
    pub fn hash(&self) -> Id {
        let scripts = match self {
            Self::Module(bytes) => return bytes.hash().clone(),
            Self::Scripts(scripts) => scripts,
        };
        let mut hasher = Sha256::new();
        for (path, source) in scripts.iter() {
            hasher.update(format!("{path}\0{}\0", source.text.len()));
            hasher.update(&source.text);
        }
        hex(&hasher.finalize()).into()
    }
}

/// Bytes as lower-case hexadecimal.
pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// One mod, read but not yet understood.
#[derive(Debug, Clone)]
pub struct ModFiles {
    pub manifest: Arc<Source>,
    /// The files that are directly in `data/`.
    pub data: Vec<Arc<Source>>,
    /// The other data files: those in its subfolders, or in a folder such as `Data/`.
    pub subfolder_data: SubfolderData,
    pub code: Option<Code>,
    pub theme: ThemeFiles,
    /// Whether it is there without being asked for, and so must change nothing for those who do not use
    /// it. A bare name is its own only if it is no other mod's, and its scripts run when first needed.
    pub is_extra: bool,
    pub parsed_manifest: ParsedManifest,
}

/// A manifest's tree, from when its summary is read until its mod is first loaded. A manifest can
/// hold all of a mod's data, so it is worth parsing only once.
#[derive(Debug, Clone, Default)]
pub struct ParsedManifest(Arc<Mutex<Option<TomlNode>>>);

impl ModFiles {
    /// A mod that has no file but its manifest.
    pub fn from_manifest(manifest: Arc<Source>) -> Self {
        Self {
            manifest,
            data: Vec::new(),
            subfolder_data: Ok(BTreeMap::new()),
            code: None,
            theme: ThemeFiles::default(),
            is_extra: false,
            parsed_manifest: ParsedManifest::default(),
        }
    }

    /// A mod of one file, which errors call `name`.
    pub fn from_text(name: &str, manifest: &str) -> Self {
        Self::from_manifest(source_from_text(name, manifest))
    }

    /// What [`ModSummary::read`] makes of the manifest.
    pub fn summary(&self) -> Option<ModSummary> {
        let tree = self.take_manifest_tree().ok()?;
        let summary = ModSummary::from_tree(&tree);
        *self.parsed_manifest.0.lock().ok()? = Some(tree);
        summary
    }

    pub(super) fn take_manifest_tree(&self) -> Result<TomlNode, Diagnostic> {
        match self.parsed_manifest.0.lock().ok().and_then(|mut tree| tree.take()) {
            Some(tree) => Ok(tree),
            None => TomlNode::parse(&self.manifest),
        }
    }

    /// The manifest and then every data file, in the order in which they load.
    pub fn sources(&self) -> impl Iterator<Item = &Arc<Source>> {
        let in_subfolders = self.subfolder_data.iter().flat_map(BTreeMap::values);
        [&self.manifest].into_iter().chain(&self.data).chain(in_subfolders)
    }

    pub(super) fn has_subfolder_data(&self) -> bool {
        !self.subfolder_data.as_ref().is_ok_and(BTreeMap::is_empty)
    }

    pub fn skip_subfolders(&mut self) {
        self.subfolder_data = Ok(BTreeMap::new());
    }

    pub fn scripts(&self) -> Option<&Scripts> {
        if let Some(Code::Scripts(scripts)) = &self.code { Some(scripts) } else { None }
    }

    /// Whether `problem` is in the manifest, a data file or a script of this mod.
    pub(super) fn holds(&self, problem: &Diagnostic) -> bool {
        let Some(location) = problem.location() else { return false };
        let scripts = self.scripts().into_iter().flat_map(Scripts::values);
        self.sources().chain(scripts).any(|source| Arc::ptr_eq(source, &location.source))
    }

    /// Those of the problems of `error` that are in this mod's files.
    pub fn own_problems(&self, error: &Error) -> Vec<Diagnostic> {
        error.problems.iter().filter(|problem| self.holds(problem)).cloned().collect()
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
