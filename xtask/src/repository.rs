//! Where things are in the repository, and how to run cargo in it.

use crate::error::{Result, TaskError};
use std::path::Path;
use std::process::Command;

pub const BUNDLED_MODS: &str = "mods";
pub const EXAMPLE_MODS: &str = "mods/examples";
pub const TEST_MODS: &str = "tests/mods";
/// Cargo's target folder for WebAssembly. It is apart from the native one, so that a build in one
/// never waits for the other's lock.
pub const WASM_TARGET_FOLDER: &str = "target/mods";

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the repository")
}

pub fn mod_name(folder: &Path) -> String {
    folder.file_name().unwrap_or_default().display().to_string()
}

/// The profile that the benchmarks and the long tests are built with.
pub fn measuring_profile() -> String {
    std::env::var("XTASK_PROFILE").unwrap_or_else(|_| "release".into())
}

/// The cargo that built this program.
pub fn native_cargo() -> Command {
    Command::new(env!("CARGO"))
}

/// Runs a cargo command at the root of the repository, and shows all that it prints.
pub fn run_cargo(cargo: &mut Command) -> Result {
    let status = cargo.current_dir(root()).status();
    let status = status.map_err(|cause| TaskError::io(cargo.get_program().as_ref(), cause))?;
    if !status.success() {
        let arguments: Vec<_> = cargo.get_args().map(|word| word.to_string_lossy()).collect();
        return Err(TaskError::CargoFailed { arguments: arguments.join(" ") });
    }
    Ok(())
}
