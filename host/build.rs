//! Lists the files that the program embeds: the bundled mods', so that the host names none of them,
//! and the SDK's, which `shiver mod new` copies into a mod.

use std::fmt::Write;
use std::path::{Path, PathBuf};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    let root = PathBuf::from(std::env::var("CARGO_MANIFEST_DIR")?);
    let sdk = PathBuf::from(std::env::var("DEP_SHIVER_SDK_ROOT")?);
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    println!("cargo::rerun-if-changed=mods");
    println!("cargo::rerun-if-changed={}", sdk.join("src").display());

    let mut mods = String::new();
    for folder in sorted_entries(&root.join("mods"))? {
        if folder.join("mod.toml").exists() {
            mods += &bundled_mod(&root, &folder)?;
        }
    }
    std::fs::write(out.join("bundled.rs"), format!("&[{mods}]"))?;

    let mut sdk_files = String::new();
    for name in ["Cargo.toml", "build.rs", "src"] {
        for path in files_under(&sdk.join(name))? {
            write!(sdk_files, "({:?}, include_str!({path:?})),", path.strip_prefix(&sdk)?)?;
        }
    }
    std::fs::write(out.join("sdk.rs"), format!("&[{sdk_files}]"))?;
    Ok(())
}

/// The source of one `BundledMod`, which `disk/bundled.rs` declares.
fn bundled_mod(root: &Path, folder: &Path) -> Result<String> {
    let text_file = |path: &Path| -> Result<String> {
        let name = path.strip_prefix(root)?;
        Ok(format!("BundledFile {{ name: {name:?}, content: include_str!({path:?}) }}"))
    };
    let id = folder.file_name().unwrap_or_default();
    let manifest = text_file(&folder.join("mod.toml"))?;

    let mut data = String::new();
    for path in files_under(&folder.join("data"))? {
        if path.extension().is_some_and(|extension| extension == "toml") {
            write!(data, "{},", text_file(&path)?)?;
        }
    }
    let mut theme = String::new();
    for path in files_under(&folder.join("theme"))? {
        let name = path.strip_prefix(folder.join("theme"))?.to_string_lossy().replace('\\', "/");
        write!(theme, "BundledFile {{ name: {name:?}, content: include_bytes!({path:?}) }},")?;
    }
    let mut scripts = String::new();
    for path in files_under(&folder.join("scripts"))? {
        // A script is known by a path with `/` on every system.
        let name = path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
        write!(scripts, "BundledFile {{ name: {name:?}, content: include_str!({path:?}) }},")?;
    }
    let module_path = folder.join("mod.wasm");
    let module = if module_path.exists() {
        format!("Some(include_bytes!({module_path:?}))")
    } else {
        "None".into()
    };
    Ok(format!(
        "BundledMod {{ id: {id:?}, manifest: {manifest}, data: &[{data}], theme: &[{theme}], module: {module}, scripts: &[{scripts}] }},"
    ))
}

/// Each file at or under `path`.
fn files_under(path: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    if path.is_file() {
        files.push(path.to_owned());
    }
    for inner in sorted_entries(path)? {
        files.extend(files_under(&inner)?);
    }
    Ok(files)
}

/// What `folder` holds, which is nothing if it is not a folder.
fn sorted_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    if folder.is_dir() {
        for entry in folder.read_dir()? {
            paths.push(entry?.path());
        }
    }
    paths.sort();
    Ok(paths)
}
