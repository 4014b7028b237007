//! Compiles one mod's crate to its `mod.wasm`.

use crate::{Result, root, stamp};
use std::path::{Path, PathBuf};
use std::process::Command;

const TARGET: &str = "wasm32-unknown-unknown";

/// A tool of the toolchain in `SHIVER_WASM_TOOLCHAIN`, or else the one on `PATH`.
fn tool(name: &str) -> PathBuf {
    let toolchain = std::env::var_os("SHIVER_WASM_TOOLCHAIN");
    toolchain.map_or(name.into(), |folder| Path::new(&folder).join("bin").join(name))
}

fn rustc_says(what: &str) -> Result<PathBuf> {
    let output =
        Command::new(tool("rustc")).args(["--target", TARGET, "--print", what]).output()?;
    Ok(String::from_utf8(output.stdout)?.trim().into())
}

/// Builds the mod in `folder`, unless its module was built from these very sources.
pub fn build(folder: &Path) -> Result {
    let module = folder.join("mod.wasm");
    if stamp::is_fresh(folder)? {
        return Ok(());
    }
    if !rustc_says("target-libdir")?.exists() {
        return Err(
            format!("the WebAssembly target is missing: run `rustup target add {TARGET}`").into()
        );
    }
    let package = format!("shiver-mod-{}", folder.file_name().unwrap_or_default().display());
    let out = root().join("target/mods");
    let status = Command::new(tool("cargo"))
        .current_dir(root())
        .args(["rustc", "--quiet", "--package", &package, "--crate-type", "cdylib"])
        .args(["--profile", "wasm", "--target", TARGET, "--target-dir"])
        .arg(&out)
        .env("RUSTC", tool("rustc"))
        .env("CARGO_ENCODED_RUSTFLAGS", flags().join("\x1f"))
        .status()?;
    if !status.success() {
        return Err(format!("{package} did not build").into());
    }
    let built =
        out.join(TARGET).join("wasm").join(package.replace('-', "_")).with_extension("wasm");
    let bytes = [std::fs::read(built)?, stamp::section(folder)?].concat();
    println!("{}: {} KB", module.strip_prefix(root())?.display(), bytes.len() / 1000);
    Ok(std::fs::write(module, bytes)?)
}

/// Runs clippy on the SDK and one mod, as they are compiled for the sandbox.
pub fn lint() -> Result {
    let status = Command::new(tool("cargo"))
        .current_dir(root())
        .args(["check", "--quiet", "--package", "shiver-mod-core", "--target", TARGET])
        .args(["--target-dir", "target/mods"])
        .env("RUSTC", tool("rustc"))
        .env("RUSTC_WORKSPACE_WRAPPER", tool("clippy-driver"))
        .env("CLIPPY_ARGS", "--deny=warnings")
        .status()?;
    if status.success() { Ok(()) } else { Err("clippy found something".into()) }
}

fn flags() -> Vec<String> {
    // Every turn pays to reset a guest's memory, and the default stack is 1 MiB of it.
    let mut flags = vec!["-Clink-arg=-zstack-size=65536".to_owned()];
    // Panic messages hold paths, which must not be those of whoever built the module.
    let home = std::env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or(std::env::home_dir().map(|it| it.join(".cargo")));
    let registries =
        home.map(|home| crate::entries(&home.join("registry/src"))).unwrap_or_default();
    flags.extend(
        registries.iter().map(|folder| format!("--remap-path-prefix={}=crates", folder.display())),
    );
    flags.push(format!("--remap-path-prefix={}=.", root().display()));
    flags
}
