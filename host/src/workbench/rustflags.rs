//! Finds the compiler flags that the user has told cargo to use.
//!
//! They can come from several variables and from any number of files, where they can depend on the
//! target. Stable cargo has no command that prints the result, but it does tell a build script.

use shiver_builder::{BuildError, CompilerOutput, FLAG_SEPARATOR, cargo_home, run_tool};
use std::path::Path;
use std::process::Command;

/// A crate whose build script writes the flags to the file `flags`.
const PROBE_FILES: [(&str, &str); 3] = [
    ("Cargo.toml", "workspace = {}\npackage = { name = 'flags', edition = '2024' }"),
    ("src/lib.rs", "//! Nothing."),
    (
        "build.rs",
        r#"fn main() {
            std::fs::write("flags", std::env::var("CARGO_ENCODED_RUSTFLAGS").unwrap()).unwrap();
        }"#,
    ),
];

/// The flags that `cargo` would give the compiler if it built for `target` in `folder`.
pub(super) fn user_rustflags(
    mut cargo: Command,
    target: &str,
    folder: &Path,
) -> Result<Vec<String>, BuildError> {
    if !may_have_rustflags(folder) {
        return Ok(Vec::new());
    }
    let cannot_probe = |cause| BuildError::CannotRun { tool: "cargo".into(), cause };
    let probe = write_probe().map_err(cannot_probe)?;
    cargo
        .current_dir(folder)
        .args(["check", "--offline", "--target", target, "--manifest-path"])
        .arg(probe.path().join("Cargo.toml"))
        .env("CARGO_TARGET_DIR", probe.path().join("target"))
        .env("CARGO_BUILD_BUILD_DIR", probe.path().join("target"));
    let outcome = run_tool(&mut cargo, CompilerOutput::Captured);

    // A flag such as `-Dwarnings` can fail the empty crate after its script has answered.
    match std::fs::read_to_string(probe.path().join("flags")) {
        Ok(flags) => Ok(flags.split_terminator(FLAG_SEPARATOR).map(String::from).collect()),
        Err(error) => Err(outcome.err().unwrap_or(cannot_probe(error))),
    }
}

fn write_probe() -> std::io::Result<tempfile::TempDir> {
    let probe = tempfile::tempdir()?;
    std::fs::create_dir(probe.path().join("src"))?;
    for (name, text) in PROBE_FILES {
        std::fs::write(probe.path().join(name), text)?;
    }
    Ok(probe)
}

/// Asking cargo takes a moment, which is saved where nothing that it reads could set a flag.
fn may_have_rustflags(folder: &Path) -> bool {
    if std::env::vars_os().any(|(name, _)| name.as_encoded_bytes().ends_with(b"RUSTFLAGS")) {
        return true;
    }
    let config_folders = folder.ancestors().map(|ancestor| ancestor.join(".cargo"));
    for config_folder in config_folders.chain(cargo_home()) {
        for name in ["config.toml", "config"] {
            let config = std::fs::read_to_string(config_folder.join(name)).unwrap_or_default();
            if config.contains("rustflags") || config.contains("include") {
                return true;
            }
        }
    }
    false
}
