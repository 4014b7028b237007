//! Keeps each mod's `mod.wasm` up to date with its sources, and checks that it is.

use crate::build::{Target, compile};
use crate::error::{Result, TaskError};
use crate::repository::root;
use shiver_builder::{Freshness, Stamp, source_files};

const STAMP_SECTION: &str = "shiver.sources";

/// What every module depends on besides its own code: the SDK, and the files that say how to build.
const SHARED_SOURCES: [&str; 6] = [
    "sdk/Cargo.toml",
    "sdk/build.rs",
    "sdk/src",
    "builder/src/cargo.rs",
    "xtask/src/build.rs",
    "xtask/src/names.rs",
];

/// Builds and writes the module of each of `targets`, unless it is fresh.
pub fn update(targets: &[Target]) -> Result {
    for target in targets {
        let stamp = stamp_of(target);
        if is_fresh(target, &stamp) {
            continue;
        }
        let mut module = compile(target)?;
        stamp.append_to(&mut module);

        let path = &target.path;
        std::fs::write(path, &module).map_err(|cause| TaskError::io(path, cause))?;
        let short_path = path.strip_prefix(root()).unwrap_or(path);
        println!("{}: {} KB", short_path.display(), module.len() / 1000);
    }
    Ok(())
}

/// Compiles each of `targets`, fresh or not, and writes only to the target folder. Fails if one
/// does not compile, or if its `mod.wasm` is stale.
///
/// The bytes are not compared, since they differ from one version of Rust to the next.
pub fn check(targets: &[Target]) -> Result {
    let mut stale = Vec::new();
    for target in targets {
        compile(target)?;
        println!("{} builds", target.name);
        if !is_fresh(target, &stamp_of(target)) {
            stale.push(target.name.clone());
        }
    }
    if !stale.is_empty() {
        return Err(TaskError::StaleModules { names: stale });
    }
    Ok(())
}

fn stamp_of(target: &Target) -> Stamp {
    let mut files = Vec::new();
    for path in &target.sources {
        files.extend(source_files(path));
    }
    for path in SHARED_SOURCES {
        files.extend(source_files(&root().join(path)));
    }
    Stamp::new(STAMP_SECTION, &files)
}

fn is_fresh(target: &Target, stamp: &Stamp) -> bool {
    let Ok(module) = std::fs::read(&target.path) else { return false };
    stamp.freshness_of(&module) == Freshness::Fresh
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::repository::BUNDLED_MODS;
    use crate::select::select_mods;

    #[test]
    fn the_bundled_modules_are_built_from_these_sources() {
        let targets = select_mods(&[BUNDLED_MODS], &[]).unwrap();
        assert!(targets.len() > 1);
        for target in targets {
            let stamp = stamp_of(&target);
            let name = &target.name;
            assert!(is_fresh(&target, &stamp), "`{name}` is stale: run `cargo xtask mods`");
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
