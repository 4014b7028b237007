//! Builds what the benchmarks need, and runs them.

use crate::error::{Result, TaskError};
use crate::modules;
use crate::repository::{TEST_MODS, measuring_profile, native_cargo, root, run_cargo};
use crate::select::select_mods;
use std::env::consts::EXE_SUFFIX;

/// Where benches/decision.rs looks for the programs that run its baseline in Lua.
const LUA_FOLDER: &str = "target/lua";

/// Runs the benchmarks that `names` lists, or all of them.
pub fn run(names: &[&str]) -> Result {
    modules::update(&select_mods(&[TEST_MODS], &["bench"])?)?;
    build_lua_baseline("lua54")?;
    build_lua_baseline("luajit")?;

    let mut cargo = native_cargo();
    cargo.args(["bench", "--quiet", "--profile", &measuring_profile(), "--bench", "all"]);
    run_cargo(cargo.arg("--").args(names))
}

/// Builds the baseline with the Lua that `feature` selects, as a program of that name.
fn build_lua_baseline(feature: &str) -> Result {
    let mut cargo = native_cargo();
    cargo.args(["build", "--quiet", "--release", "--package", "shiver-bench-lua"]);
    cargo.args(["--target-dir", LUA_FOLDER, "--no-default-features", "--features", feature]);
    run_cargo(&mut cargo)?;

    let folder = root().join(LUA_FOLDER);
    let built = folder.join(format!("release/shiver-bench-lua{EXE_SUFFIX}"));
    let copy = folder.join(format!("{feature}{EXE_SUFFIX}"));
    std::fs::copy(&built, copy).map_err(|cause| TaskError::io(&built, cause))?;
    Ok(())
}
