//! Marks a module with a hash of its sources, so that a stale one can be told without building it.

use crate::{Result, entries, root};
use sha2::{Digest, Sha256};
use std::path::Path;

const NAME: &str = "shiver.sources";

/// A WebAssembly custom section with the hash of the mod's code, the SDK, and how they are built.
pub fn section(folder: &Path) -> Result<Vec<u8>> {
    let mut hash = Sha256::new();
    let (code, sdk) = (folder.join("code"), root().join("sdk"));
    let own = [code.join("Cargo.toml"), code.join("src"), sdk.join("Cargo.toml"), sdk.join("src")];
    for path in own.into_iter().chain([root().join("xtask/src/build.rs")]) {
        add(&path, &mut hash)?;
    }
    let content = [&[NAME.len() as u8], NAME.as_bytes(), &hash.finalize()].concat();
    Ok([vec![0, content.len() as u8], content].concat())
}

fn add(path: &Path, hash: &mut Sha256) -> Result {
    if path.is_dir() {
        return entries(path).iter().try_for_each(|inner| add(inner, hash));
    }
    if path.extension().is_some_and(|extension| extension == "rs" || extension == "toml") {
        // Git may have changed the line endings on checking out.
        let text = std::fs::read_to_string(path)?.replace("\r\n", "\n");
        hash.update(format!(
            "{} {}\n{text}",
            path.file_name().unwrap_or_default().display(),
            text.len()
        ));
    }
    Ok(())
}

/// Whether the mod's module was built from its sources as they are now.
pub fn is_fresh(folder: &Path) -> Result<bool> {
    Ok(std::fs::read(folder.join("mod.wasm")).unwrap_or_default().ends_with(&section(folder)?))
}

#[cfg(test)]
mod tests {
    use crate::mods_in;

    #[test]
    fn the_bundled_modules_are_built_from_these_sources() {
        let mods = mods_in("mods");
        assert!(!mods.is_empty());
        for folder in mods {
            assert!(
                super::is_fresh(&folder).unwrap(),
                "{} is stale: run `cargo xtask mods`",
                folder.display()
            );
        }
    }
}
