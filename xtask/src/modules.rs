//! Keeps each mod's `mod.wasm` up to date with its sources, and checks that it is.

use crate::build::compile;
use crate::error::{Result, TaskError};
use crate::repository::{mod_name, root};
use shiver_builder::{Freshness, Stamp, source_files};
use std::path::{Path, PathBuf};

const STAMP_SECTION: &str = "shiver.sources";

/// What every module depends on besides its own code: the SDK, and the files that say how to build.
const SHARED_SOURCES: [&str; 5] =
    ["sdk/Cargo.toml", "sdk/build.rs", "sdk/src", "builder/src/cargo.rs", "xtask/src/build.rs"];

/// Builds and writes the module of each mod in `folders`, unless it is fresh.
pub fn update(folders: &[PathBuf]) -> Result {
    for folder in folders {
        let stamp = stamp_of(folder);
        if is_fresh(folder, &stamp) {
            continue;
        }
        let mut module = compile(folder)?;
        stamp.append_to(&mut module);

        let path = folder.join("mod.wasm");
        std::fs::write(&path, &module).map_err(|cause| TaskError::io(&path, cause))?;
        let short_path = path.strip_prefix(root()).unwrap_or(&path);
        println!("{}: {} KB", short_path.display(), module.len() / 1000);
    }
    Ok(())
}

/// Compiles each mod in `folders`, fresh or not, and writes only to the target folder. Fails if one
/// does not compile, or if its `mod.wasm` is stale.
///
/// The bytes are not compared, since they differ from one version of Rust to the next.
pub fn check(folders: &[PathBuf]) -> Result {
    let mut stale = Vec::new();
    for folder in folders {
        compile(folder)?;
        println!("{} builds", mod_name(folder));
        if !is_fresh(folder, &stamp_of(folder)) {
            stale.push(mod_name(folder));
        }
    }
    if !stale.is_empty() {
        return Err(TaskError::StaleModules { names: stale });
    }
    Ok(())
}

fn stamp_of(folder: &Path) -> Stamp {
    let mut files = source_files(&folder.join("code/Cargo.toml"));
    files.extend(source_files(&folder.join("code/src")));
    for path in SHARED_SOURCES {
        files.extend(source_files(&root().join(path)));
    }
    Stamp::new(STAMP_SECTION, &files)
}

fn is_fresh(folder: &Path, stamp: &Stamp) -> bool {
    let Ok(module) = std::fs::read(folder.join("mod.wasm")) else { return false };
    stamp.freshness_of(&module) == Freshness::Fresh
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::repository::{BUNDLED_MODS, select_mods};

    #[test]
    fn the_bundled_modules_are_built_from_these_sources() {
        let folders = select_mods(&[BUNDLED_MODS], &[]).unwrap();
        assert!(!folders.is_empty());
        for folder in folders {
            let stamp = stamp_of(&folder);
            let name = mod_name(&folder);
            assert!(is_fresh(&folder, &stamp), "`{name}` is stale: run `cargo xtask mods`");
        }
    }

    /// A file that was moved would otherwise drop out of the stamp unnoticed.
    #[test]
    fn the_shared_sources_exist() {
        for path in SHARED_SOURCES {
            assert!(!source_files(&root().join(path)).is_empty(), "{path} is missing");
        }
    }
}
