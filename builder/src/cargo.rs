//! The cargo commands, with their compiler flags, that turn a mod's crate into a loadable library.
//!
//! Each command builds one package. Cargo unifies features within a command, so a mod that was
//! built beside the engine would get the SDK's `host` feature, and would then export nothing.

use crate::files::visible_entries;
use crate::toolchain::{WASM_TARGET, wasm_cargo};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Tells the linker to give a guest a stack of 64 KiB. Every turn pays to reset a guest's memory,
/// and the default stack of 1 MiB would be most of it.
pub(crate) const STACK_SIZE_ARGUMENT: &str = "-zstack-size=65536";

/// Builds a WebAssembly module. The caller adds the folder or package, and the profile. Paths under
/// `hidden_root` are written into the module as relative ones.
pub fn wasm_library_command(hidden_root: Option<&Path>) -> Command {
    let mut flags = vec![format!("-Clink-arg={STACK_SIZE_ARGUMENT}")];
    if let Some(root) = hidden_root {
        flags.push(format!("--remap-path-prefix={}=.", root.display()));
    }
    library_command(wasm_cargo(), WASM_TARGET, flags)
}

/// Builds a shared library for this machine. The caller adds the folder and the profile.
pub fn native_library_command() -> Command {
    library_command(Command::new("cargo"), "host-tuple", vec!["--cfg=shiver_native".into()])
}

fn library_command(mut cargo: Command, target: &str, extra_flags: Vec<String>) -> Command {
    // A panic's message holds a path, which must not be that of whoever built the module.
    let mut flags = Vec::new();
    for folder in registry_folders() {
        flags.push(format!("--remap-path-prefix={}=crates", folder.display()));
    }
    flags.extend(extra_flags);
    cargo
        .args(["rustc", "--lib", "--crate-type", "cdylib", "--target", target])
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    cargo
}

/// The folders in which cargo unpacks the crates that it downloads.
fn registry_folders() -> Vec<PathBuf> {
    let cargo_home = match std::env::var_os("CARGO_HOME") {
        Some(folder) => Some(PathBuf::from(folder)),
        None => std::env::home_dir().map(|home| home.join(".cargo")),
    };
    let Some(cargo_home) = cargo_home else { return Vec::new() };
    visible_entries(&cargo_home.join("registry/src"))
}
