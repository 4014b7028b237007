//! Lists the bundled mods' files for `content::files` to embed, so that the host names none.

use std::fmt::Write;
use std::path::{Path, PathBuf};

fn sorted(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = PathBuf::from(std::env::var("CARGO_MANIFEST_DIR")?);
    println!("cargo::rerun-if-changed=mods");
    let mut list = String::from("&[");
    for folder in sorted(&root.join("mods")).into_iter().filter(|it| it.join("mod.toml").exists()) {
        list.push_str("(&[");
        for file in [folder.join("mod.toml")].into_iter().chain(sorted(&folder.join("data"))) {
            if file.extension().is_some_and(|extension| extension == "toml") {
                write!(list, "({:?}, include_str!({file:?})),", file.strip_prefix(&root)?)?;
            }
        }
        match folder.join("mod.wasm") {
            module if module.exists() => write!(list, "], Some(include_bytes!({module:?}))),")?,
            _ => list.push_str("], None),"),
        }
    }
    list.push(']');
    Ok(std::fs::write(PathBuf::from(std::env::var("OUT_DIR")?).join("bundled.rs"), list)?)
}
