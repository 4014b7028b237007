//! Lists the bundled mods' files for `content::files` to embed, so that the host names none,
//! and the SDK's for `mod new`.

use std::fmt::Write;
use std::path::{Path, PathBuf};

fn sorted(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn list_sources(
    path: &Path,
    root: &Path,
    list: &mut String,
) -> Result<(), Box<dyn std::error::Error>> {
    if path.is_file() {
        write!(list, "({:?}, include_str!({path:?})),", path.strip_prefix(root)?)?;
    }
    sorted(path).iter().try_for_each(|inner| list_sources(inner, root, list))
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
        list.push_str("], &[");
        for file in sorted(&folder.join("theme")).into_iter().filter(|it| it.is_file()) {
            write!(
                list,
                "({:?}, include_bytes!({file:?})),",
                file.file_name().unwrap_or_default()
            )?;
        }
        match folder.join("mod.wasm") {
            module if module.exists() => write!(list, "], Some(include_bytes!({module:?}))),")?,
            _ => list.push_str("], None),"),
        }
    }
    list.push(']');
    let (out, sdk) = (
        PathBuf::from(std::env::var("OUT_DIR")?),
        PathBuf::from(std::env::var("DEP_SHIVER_SDK_ROOT")?),
    );
    std::fs::write(out.join("bundled.rs"), list)?;

    println!("cargo::rerun-if-changed={}", sdk.join("src").display());
    let mut list = String::from("&[");
    for name in ["Cargo.toml", "build.rs", "src"] {
        list_sources(&sdk.join(name), &sdk, &mut list)?;
    }
    Ok(std::fs::write(out.join("sdk.rs"), list + "]")?)
}
