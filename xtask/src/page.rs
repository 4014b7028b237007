//! Builds the engine for a page, which `shiver export` needs.

use crate::error::{Result, TaskError};
use crate::repository::{WASM_TARGET_FOLDER, root, run_cargo};
use shiver_builder::{CompilerOutput, WASM_TARGET, require_wasm_target, wasm_library_command};
use std::path::PathBuf;

/// The rules recurse as deeply here as they do on the program's own thread.
const STACK_FLAG: &str = "-Clink-arg=-zstack-size=4194304";

/// Writes the module to the top of cargo's target folder, where a program of any profile finds it.
pub fn build() -> Result {
    require_wasm_target(root(), CompilerOutput::Shown)?;
    let mut cargo = wasm_library_command(Some(root()), &[STACK_FLAG.into()]);
    cargo.args(["--quiet", "--package", "shiver-page", "--profile", "page"]);
    run_cargo(cargo.args(["--target-dir", WASM_TARGET_FOLDER]))?;

    let built = root().join(WASM_TARGET_FOLDER).join(WASM_TARGET).join("page/shiver_page.wasm");
    let target = std::env::var_os("CARGO_TARGET_DIR").map_or("target".into(), PathBuf::from);
    let path = target.join("shiver-page.wasm");
    let size =
        std::fs::copy(&built, root().join(&path)).map_err(|cause| TaskError::io(&path, cause))?;
    println!("{}: {} KB", path.display(), size / 1000);
    Ok(())
}
