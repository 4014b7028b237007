//! Tools for whoever is making a mod.

mod dead_ends;

use crate::content::{ModFiles, Node};
use crate::diagnostic::{Diagnostic, Result};
use crate::game::Library;
use std::path::{Path, PathBuf};

/// All that is wrong with the mod in `folder` when it is loaded with `others`. It fails only if
/// that is no mod at all.
pub fn check(folder: &Path, others: &[PathBuf], cache: Option<&Path>) -> Result<Vec<Diagnostic>> {
    let manifest = ModFiles::read(folder)?.manifest;
    let library = match Library::load(&[others, &[folder.into()]].concat(), cache) {
        Ok(library) => library,
        Err(error) => return Ok(error.0),
    };
    let (root, content) = (Node::parse(&manifest)?, &library.content);
    let owner = root.get("id").map_or("", Node::text);
    let own = content.encounters.iter().filter(|(id, _)| id.owner() == owner);
    let dead_ends = own.flat_map(|(id, node)| dead_ends::find(id, node, &content.defs));
    Ok(content.warnings.iter().cloned().chain(dead_ends).collect())
}
