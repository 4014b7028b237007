//! The cargo commands, with their compiler flags, that turn a mod's crate into a loadable library.
//!
//! Each command builds one package. Cargo unifies features within a command, so a mod that was
//! built beside the engine would get the SDK's `host` feature, and would then export nothing.

use crate::files::visible_entries;
use crate::toolchain::{WASM_TARGET, wasm_cargo};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Cargo's name for the target of this machine.
pub const NATIVE_TARGET: &str = "host-tuple";
/// What stands between two flags in `CARGO_ENCODED_RUSTFLAGS`.
pub const FLAG_SEPARATOR: &str = "\x1f";
/// Tells the linker to give a guest a stack of 64 KiB. Every turn pays to reset a guest's memory,
/// and the default stack of 1 MiB would be most of it.
pub(crate) const STACK_SIZE_ARGUMENT: &str = "-zstack-size=65536";

/// Builds a WebAssembly module. The caller adds the folder or package, and the profile. Paths under
/// `hidden_root` are written into the module as relative ones.
pub fn wasm_library_command(hidden_root: Option<&Path>, user_flags: &[String]) -> Command {
    let mut flags = vec![format!("-Clink-arg={STACK_SIZE_ARGUMENT}")];
    flags.extend(flags_that_hide_the_home_folder());
    if let Some(root) = hidden_root {
        flags.push(remap(root, "."));
    }
    library_command(wasm_cargo(), WASM_TARGET, &flags, user_flags)
}

/// Builds a shared library for this machine. The caller adds the folder and the profile. Its paths
/// stay as they are, so that a debugger can find the sources.
pub fn native_library_command(user_flags: &[String]) -> Command {
    let flags = ["--cfg=shiver_native".into()];
    library_command(Command::new("cargo"), NATIVE_TARGET, &flags, user_flags)
}

/// Cargo takes its flags from one place only, so these replace any that the user has configured.
/// That is why the caller passes `user_flags`. They come last, so that they win.
fn library_command(
    mut cargo: Command,
    target: &str,
    flags: &[String],
    user_flags: &[String],
) -> Command {
    cargo
        .args(["rustc", "--lib", "--crate-type", "cdylib", "--target", target])
        .env("CARGO_ENCODED_RUSTFLAGS", [flags, user_flags].concat().join(FLAG_SEPARATOR));
    cargo
}

/// A panic's message holds a path, which must not tell who built the module. The last flag that
/// matches a path wins, so each folder comes after those that may hold it.
fn flags_that_hide_the_home_folder() -> Vec<String> {
    let mut flags = Vec::new();
    if let Some(home) = std::env::home_dir()
        && home.parent().is_some()
    {
        flags.push(remap(&home, "~"));
        if let Ok(real_home) = home.canonicalize()
            && real_home != home
        {
            flags.push(remap(&real_home, "~"));
        }
    }
    if let Some(cargo_home) = cargo_home() {
        // This covers git checkouts, and a registry that this very build is the first to use.
        flags.push(remap(&cargo_home, "crates"));
        for registry in visible_entries(&cargo_home.join("registry/src")) {
            flags.push(remap(&registry, "crates"));
        }
    }
    flags
}

fn remap(folder: &Path, shown_as: &str) -> String {
    format!("--remap-path-prefix={}={shown_as}", folder.display())
}

/// The folder in which cargo keeps the user's configuration and the crates that it downloads.
pub fn cargo_home() -> Option<PathBuf> {
    match std::env::var_os("CARGO_HOME") {
        Some(folder) => Some(PathBuf::from(folder)),
        None => Some(std::env::home_dir()?.join(".cargo")),
    }
}
