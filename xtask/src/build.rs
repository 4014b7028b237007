//! Compiles one of the repository's mods to WebAssembly.
//!
//! Every module's stamp covers this file, so it holds only what decides a module's bytes.

use crate::error::{Result, TaskError};
use crate::repository::{WASM_TARGET_FOLDER, mod_name, root, run_cargo};
use shiver_builder::{CompilerOutput, WASM_TARGET, require_wasm_target, wasm_library_command};
use std::path::Path;

const PROFILE: &str = "wasm";

/// Compiles the mod in `folder`, and returns its module without a stamp.
///
/// A mod's crate is an ordinary library, so that tests can link it, and cargo can change the type
/// of only one crate in a run. The runs share a target folder, so the SDK is compiled once.
pub fn compile(folder: &Path) -> Result<Vec<u8>> {
    require_wasm_target(root(), CompilerOutput::Shown)?;
    let package = format!("shiver-mod-{}", mod_name(folder));
    // The modules are committed, so they take no flags from whoever builds them.
    let mut cargo = wasm_library_command(Some(root()), &[]);
    cargo
        .args(["--quiet", "--package", &package, "--profile", PROFILE])
        .args(["--target-dir", WASM_TARGET_FOLDER]);
    run_cargo(&mut cargo)?;

    let file_name = format!("{}.wasm", package.replace('-', "_"));
    let path = root().join(WASM_TARGET_FOLDER).join(WASM_TARGET).join(PROFILE).join(file_name);
    std::fs::read(&path).map_err(|cause| TaskError::io(&path, cause))
}
