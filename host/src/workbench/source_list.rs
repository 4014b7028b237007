//! The list of files that a module was compiled from, which is kept in the module itself.
//!
//! Only the compiler knows which files a build reads. With its answer kept, a later command can
//! tell whether the module is stale without running the compiler.

use crate::content::hex;
use sha2::{Digest, Sha256};
use shiver_builder::visible_entries;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// The paths in the list are the builder's own, so its section is named as debug information is,
/// and is left out of a pack with the rest of that.
const SECTION_NAME: &[u8] = b".debug_shiver_sources";
const CUSTOM_SECTION_ID: u8 = 0;
/// A stranger's module can list anything, so only this many files are looked at.
const MAX_FILES: usize = 10_000;
/// No more than this is hashed of one file. A module could not hold a quarter of it.
const MAX_HASHED_BYTES: u64 = 64 << 20;

#[derive(Default)]
pub(super) struct SourceList {
    /// The hash of each file or folder, by its path from the mod's folder.
    hashes: BTreeMap<String, String>,
}

impl SourceList {
    /// Lists `paths`, and all that is in those that are folders, for the mod in `folder`. All of
    /// these are absolute. What a build generates is left out.
    ///
    /// A file keeps its hash from `before_build`, so that an edit during the build leaves the
    /// module stale.
    pub fn new(folder: &Path, mut paths: Vec<PathBuf>, before_build: &Self) -> Self {
        let mut hashes = BTreeMap::new();
        while let Some(path) = paths.pop() {
            if hashes.len() == MAX_FILES {
                break;
            }
            let mut own_folders = path.ancestors().take_while(|above| !folder.starts_with(above));
            if own_folders.any(is_build_folder) {
                continue;
            }
            if !path.is_symlink() {
                paths.extend(visible_entries(&path));
            }
            let name = relative_path(&path, folder);
            let hash = match before_build.hashes.get(&name) {
                // Cargo writes the lock file itself as it builds.
                Some(hash) if !path.ends_with("Cargo.lock") => hash.clone(),
                _ => hash_of(&path),
            };
            hashes.insert(name, hash);
        }
        Self { hashes }
    }

    /// The list that ends `module`, which has had its stamp taken off.
    pub fn at_end_of(module: &[u8]) -> Option<Self> {
        let start = module.windows(SECTION_NAME.len()).rposition(|bytes| bytes == SECTION_NAME)?;
        let text = str::from_utf8(&module[start + SECTION_NAME.len()..]).ok()?;
        let mut hashes = BTreeMap::new();
        for line in text.lines().take(MAX_FILES) {
            let (hash, name) = line.split_once(' ')?;
            hashes.insert(name.into(), hash.into());
        }
        Some(Self { hashes })
    }

    pub fn append_to(&self, module: &mut Vec<u8>) {
        let content = [&[SECTION_NAME.len() as u8], SECTION_NAME, self.text().as_bytes()].concat();
        module.push(CUSTOM_SECTION_ID);
        wasm_encoder::Encode::encode(content.as_slice(), module);
    }

    /// One line for each file, with its hash and its path.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for (name, hash) in &self.hashes {
            text += &format!("{hash} {name}\n");
        }
        text
    }

    /// The same files, with the hashes that they have now.
    pub fn refreshed(mut self, folder: &Path) -> Self {
        for (name, hash) in &mut self.hashes {
            *hash = hash_of(&folder.join(name));
        }
        self
    }

    pub fn has_changed(&self, folder: &Path) -> bool {
        self.hashes.iter().any(|(name, hash)| hash_of(&folder.join(name)) != *hash)
    }

    pub fn paths(&self, folder: &Path) -> Vec<PathBuf> {
        self.hashes.keys().map(|name| folder.join(name)).collect()
    }
}

/// Cargo marks the folders that it builds in.
pub(super) fn is_build_folder(path: &Path) -> bool {
    path.join("CACHEDIR.TAG").exists()
}

/// Hashes a file's content, or the names in a folder. It is `-` for what cannot be read.
fn hash_of(path: &Path) -> String {
    let mut hash = Sha256::new();
    if path.is_dir() {
        for entry in visible_entries(path) {
            if !is_build_folder(&entry) && !entry.ends_with("Cargo.lock") {
                hash.update(entry.file_name().unwrap_or_default().as_encoded_bytes());
                hash.update("/");
            }
        }
    } else {
        match read_regular_file(path).map(String::from_utf8) {
            // Git may have changed the line endings on checking out.
            Some(Ok(text)) => hash.update(text.replace("\r\n", "\n")),
            Some(Err(not_text)) => hash.update(not_text.as_bytes()),
            None => return "-".into(),
        }
    }
    hex(&hash.finalize())
}

fn read_regular_file(path: &Path) -> Option<Vec<u8>> {
    let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
    let mut bytes = Vec::new();
    let mut file = File::open(path).ok()?.take(metadata.len().min(MAX_HASHED_BYTES));
    file.read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// The way from `folder` to `path`, which stays right when both are moved or copied together.
fn relative_path(path: &Path, folder: &Path) -> String {
    for (steps_up, ancestor) in folder.ancestors().enumerate() {
        if let Ok(rest) = path.strip_prefix(ancestor) {
            let rest = rest.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            return "../".repeat(steps_up) + &rest;
        }
    }
    path.display().to_string()
}
