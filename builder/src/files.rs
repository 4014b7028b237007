//! Finds the source files that a module is built from.

use std::path::{Path, PathBuf};

const SOURCE_EXTENSIONS: [&str; 4] = ["rs", "toml", "c", "h"];
/// The search stops this many folders down, since symbolic links can make a loop.
const MAX_DEPTH: u32 = 16;

/// What `folder` holds, sorted, without hidden files. A folder that cannot be listed holds nothing.
pub fn visible_entries(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = folder.read_dir() else { return Vec::new() };
    let mut paths = Vec::new();
    for entry in entries {
        let Ok(entry) = entry else { return Vec::new() };
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    paths
}

/// The Rust, TOML and C files at or under `path`, sorted, except those in a `target` folder.
///
/// Stamps are made from this list, so a change to it would make released modules look stale.
pub fn source_files(path: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    collect_source_files(path.to_owned(), 0, &mut found);
    found
}

fn collect_source_files(path: PathBuf, depth: u32, found: &mut Vec<PathBuf>) {
    if path.is_dir() && depth < MAX_DEPTH && !path.ends_with("target") {
        for entry in visible_entries(&path) {
            collect_source_files(entry, depth + 1, found);
        }
    } else if path.is_file() && has_source_extension(&path) {
        found.push(path);
    }
}

fn has_source_extension(path: &Path) -> bool {
    let Some(extension) = path.extension() else { return false };
    SOURCE_EXTENSIONS.iter().any(|known| extension == *known)
}
