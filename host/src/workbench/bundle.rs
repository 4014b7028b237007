//! Gathers the mods of an exported game: those that the author gave, and the bundled ones that they need.

use crate::browser::{Bundle, BundledPack};
use crate::content::{Code, Content, ModFiles, ModSummary, PackPurpose, identify, pack};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{bundled_mods, read_mod};
use crate::sandbox::{INTERPRETER, metered};
use shiver_sdk::Id;
use shiver_sdk::wire::Bytes;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// A mod that the export may need.
struct Candidate {
    id: Id,
    files: ModFiles,
}

/// The bundle that offers `games`. `content` is what the bundled mods and those at `paths` load as.
pub fn make_bundle(content: &Content, games: Vec<Id>, paths: &[PathBuf]) -> Result<Bundle> {
    let mut bundle = Bundle::default();
    let mut candidates = Vec::new();
    for files in bundled_mods() {
        let identity = identify(&files)?;
        bundle.comes_with_shiver.push((identity.id.clone(), identity.version.into()));
        candidates.push(Candidate { id: identity.id, files });
    }
    let mut needed: BTreeSet<Id> = games.iter().map(|game| game.owner().into()).collect();
    for path in paths {
        let files = read_mod(path)?;
        let id = identify(&files)?.id;
        needed.insert(id.clone());
        candidates.retain(|earlier| earlier.id != id);
        candidates.push(Candidate { id, files });
    }
    add_what_they_name(&mut needed, &candidates);

    // A bundled mod that has no game of its own is there for every game.
    let has_game = |id: &Id| {
        content.defs.games.iter().any(|(game, def)| game.owner() == &**id && !def.levels.is_empty())
    };
    for candidate in candidates.iter().filter(|it| needed.contains(&it.id) || !has_game(&it.id)) {
        // Another mod may have taken its place, under a new id.
        let Some(info) = content.defs.mod_info(&candidate.id) else { continue };
        if candidate.files.scripts().is_some() && bundle.interpreter.0.is_empty() {
            bundle.interpreter = Bytes(metered_module(&candidate.id, INTERPRETER)?);
        }
        bundle.mods.push(BundledPack {
            id: candidate.id.clone(),
            pack: Bytes(metered_pack(candidate, content)?),
            code_hash: info.module.clone(),
            is_extra: candidate.files.is_extra,
        });
    }
    Ok(Bundle { games, ..bundle })
}

/// Adds to `needed` each mod that one of those names, and so on.
fn add_what_they_name(needed: &mut BTreeSet<Id>, candidates: &[Candidate]) {
    let mut unread: Vec<Id> = needed.iter().cloned().collect();
    while let Some(id) = unread.pop() {
        let Some(reader) = candidates.iter().find(|candidate| candidate.id == id) else { continue };
        for other in candidates {
            if !needed.contains(&other.id) && may_name(&reader.files, &other.id) {
                needed.insert(other.id.clone());
                unread.push(other.id.clone());
            }
        }
    }
}

/// Code can use another mod without saying so in its manifest, so this looks for the id in all its bytes.
fn may_name(files: &ModFiles, id: &str) -> bool {
    let prefix = format!("{id}:");
    let is_in =
        |bytes: &[u8]| bytes.windows(prefix.len()).any(|window| window == prefix.as_bytes());
    let mut texts =
        files.sources().chain(files.scripts().into_iter().flat_map(|scripts| scripts.values()));
    let needs = ModSummary::read(&files.manifest).map(|summary| summary.needs).unwrap_or_default();
    needs.iter().any(|need| &*need.id == id)
        || texts.any(|source| is_in(source.text.as_bytes()))
        || matches!(&files.code, Some(Code::Module(module)) if is_in(module))
}

fn metered_pack(candidate: &Candidate, content: &Content) -> Result<Vec<u8>, Diagnostic> {
    let mut files = candidate.files.clone();
    if content.mods_without_subfolders.contains(&candidate.id) {
        files.skip_subfolders();
    }
    if let Some(Code::Module(module)) = &files.code {
        files.code = Some(Code::module(metered_module(&candidate.id, module)?));
    }
    pack(Path::new(&*candidate.id), &files, &[], PackPurpose::Sharing)
}

fn metered_module(owner: &str, module: &[u8]) -> Result<Vec<u8>, Diagnostic> {
    metered(module)
        .map_err(|error| Diagnostic::error(format!("cannot export the code of `{owner}`: {error}")))
}
