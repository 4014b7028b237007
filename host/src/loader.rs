//! Makes mods ready to play on this platform: their files from disk, and their code in the sandbox.

use crate::content::{Content, ModFiles, identify, load_then};
use crate::diagnostic::Result;
use crate::disk::{bundled_mods, read_with_bundled};
use crate::game::Library;
use crate::sandbox::new_sandbox;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Loads the bundled mods and those at `paths`. `cache` is the folder for compiled code.
pub fn load_library(paths: &[PathBuf], cache: Option<&Path>) -> Result<Library> {
    library_from_files(read_with_bundled(paths)?, cache)
}

/// Loads exactly the mods in `files`.
pub fn library_from_files(files: Vec<ModFiles>, cache: Option<&Path>) -> Result<Library> {
    load_then(files, |content| sandboxed_library(content, cache))
}

/// Puts the modules of `content` in a sandbox of their own.
pub fn sandboxed_library(content: Content, cache: Option<&Path>) -> Result<Library> {
    let sandbox = new_sandbox(&content.modules, cache)?;
    let bundled = bundled_mods().iter().filter_map(|files| identify(files).ok()).collect();
    Ok(Library { bundled, ..Library::new(content, Rc::new(sandbox))? })
}
