//! Compiles Lua's C sources, and writes the glue between Lua and the SDK.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The folder of the crate `lua-src` that holds the version to use.
const LUA_FOLDER: &str = "lua-5.4.9";

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=c");
    println!("cargo::rerun-if-env-changed=WASI_SYSROOT");
    // On any other target the crate is empty, so that the workspace builds without a C compiler.
    if env::var("CARGO_CFG_TARGET_ARCH")? != "wasm32" {
        return Ok(());
    }

    let out = PathBuf::from(env::var("OUT_DIR")?);
    let files = shiver_lua_binding::source_files(Path::new(".."))?;
    for file in &files {
        println!("cargo::rerun-if-changed={}", file.path.display());
    }
    std::fs::write(
        out.join("glue.rs"),
        shiver_lua_binding::glue(&shiver_lua_binding::read_sdk(&files)?),
    )?;
    compile_lua(&out.join("lua.o"))
}

fn compile_lua(object: &Path) -> Result<()> {
    let sysroot = PathBuf::from(env::var("WASI_SYSROOT").unwrap_or("/usr".into()));
    let libc = sysroot.join("lib/wasm32-wasi/libc.a");
    if !libc.exists() {
        return Err(format!(
            "{} is missing: install wasi-libc, or set WASI_SYSROOT",
            libc.display()
        )
        .into());
    }
    let mut clang = Command::new("clang");
    clang.args(["--target=wasm32-wasi", "-O2", "-c", "c/lua.c", "-Ic", "--sysroot"]).arg(&sysroot);
    let status = clang.arg("-I").arg(lua_sources()?).arg("-o").arg(object).status();
    if !status.map_err(|error| format!("cannot run clang: {error}"))?.success() {
        return Err("clang could not compile Lua".into());
    }
    println!("cargo::rustc-link-arg={}", object.display());
    println!("cargo::rustc-link-arg={}", libc.display());
    Ok(())
}

/// `lua-src` does not say where its files are, so cargo is asked.
fn lua_sources() -> Result<PathBuf> {
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["metadata", "--format-version=1", "--filter-platform", &env::var("HOST")?]);
    let metadata: serde_json::Value = serde_json::from_slice(&cargo.output()?.stdout)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package = packages
        .find(|package| package["name"] == "lua-src")
        .ok_or("cargo does not list lua-src")?;
    Ok(Path::new(package["manifest_path"].as_str().unwrap_or_default()).with_file_name(LUA_FOLDER))
}
