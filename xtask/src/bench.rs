//! Builds what the benchmarks need, and runs them.

use crate::{Result, build, profile, root};
use std::env::consts::EXE_SUFFIX;
use std::process::Command;

fn cargo(line: &str, more: &[String]) -> Result {
    let mut command = Command::new(env!("CARGO"));
    let status = command.current_dir(root()).args(line.split(' ')).args(more).status()?;
    if status.success() { Ok(()) } else { Err(format!("`cargo {line}` failed").into()) }
}

/// Runs the benchmarks that `names` lists, or all.
pub fn run(names: &[String]) -> Result {
    build::build(&root().join("tests/mods/bench"))?;
    let out = root().join("target/lua");
    for lua in ["lua54", "luajit"] {
        let flags = "--quiet --release --target-dir target/lua --no-default-features";
        cargo(&format!("build --package shiver-bench-lua {flags} --features {lua}"), &[])?;
        let built = out.join(format!("release/shiver-bench-lua{EXE_SUFFIX}"));
        std::fs::copy(built, out.join(format!("{lua}{EXE_SUFFIX}")))?;
    }
    cargo(&format!("bench --quiet --profile {} --bench all --", profile()), names)
}
