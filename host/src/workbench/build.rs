//! Compiles a mod's `code/` to its `mod.wasm`, or to a shared library.

use super::new::supply;
use super::stamp::{sources, stamp};
use crate::content::hex;
use crate::diagnostic::Diagnostic;
use crate::disk::write_atomically;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const TARGET: &str = "wasm32-unknown-unknown";
/// Every turn pays to reset a guest's memory, and the usual stack would be most of it.
const STACK: &str = "-zstack-size=65536";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Code {
    Rust,
    C,
}

impl Code {
    pub fn of(folder: &Path) -> Option<Self> {
        let is_rust = folder.join("code/Cargo.toml").exists().then_some(Self::Rust);
        is_rust.or_else(|| (!c_files(folder).is_empty()).then_some(Self::C))
    }
}

fn c_files(folder: &Path) -> Vec<PathBuf> {
    sources(folder)
        .into_iter()
        .filter(|path| path.extension().is_some_and(|it| it == "c"))
        .collect()
}

/// Builds the mod in `folder`. The compiler's words go to standard error if it is to be `loud`, and
/// otherwise into the error.
pub fn build(folder: &Path, loud: bool) -> Result<(), Diagnostic> {
    supply(folder)?;
    let Some(code) = Code::of(folder) else { return Ok(()) };
    let stamp = stamp(folder);
    let module = match code {
        Code::Rust => read(&rust(folder, loud)?)?,
        Code::C => c(folder, loud)?,
    };
    write_atomically(&folder.join("mod.wasm"), &[module, stamp].concat())
}

fn read(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    std::fs::read(path).map_err(|error| Diagnostic::io("read", path, &error))
}

/// A tool of the toolchain in `SHIVER_WASM_TOOLCHAIN`, or else the one on `PATH`.
fn tool(name: &str) -> PathBuf {
    let toolchain = std::env::var_os("SHIVER_WASM_TOOLCHAIN");
    toolchain.map_or(name.into(), |folder| Path::new(&folder).join("bin").join(name))
}

/// Runs `command`, and returns what it printed.
fn run(command: &mut Command, loud: bool, cure: &str) -> Result<Vec<u8>, Diagnostic> {
    let name =
        Path::new(command.get_program()).file_name().unwrap_or_default().display().to_string();
    let output = command
        .stdin(Stdio::null())
        .stderr(if loud { Stdio::inherit() } else { Stdio::piped() })
        .output();
    let output = output
        .map_err(|error| Diagnostic::error(format!("cannot run `{name}`: {error}")).hint(cure))?;
    let said = String::from_utf8_lossy(&output.stderr);
    let said = said
        .find("error")
        .map_or(&*said, |at| &said[said[..at].rfind('\n').map_or(0, |end| end + 1)..]);
    match output.status.success() {
        true => Ok(output.stdout),
        false => Err(Diagnostic::error(format!("the code did not build\n{said}").trim_end())),
    }
}

const GET_RUST: &str = "install Rust from https://rustup.rs";

fn rust(folder: &Path, loud: bool) -> Result<PathBuf, Diagnostic> {
    let mut rustc = Command::new(tool("rustc"));
    let libraries = run(
        rustc.current_dir(folder).args(["--target", TARGET, "--print", "target-libdir"]),
        loud,
        GET_RUST,
    )?;
    if !Path::new(String::from_utf8_lossy(&libraries).trim()).exists() {
        return Err(Diagnostic::error("Rust's WebAssembly target is not installed")
            .hint(format!("run `rustup target add {TARGET}`")));
    }
    let mut cargo = Command::new(tool("cargo"));
    cargo
        .env("RUSTC", tool("rustc"))
        .env("CARGO_PROFILE_RELEASE_PANIC", "abort")
        .env("CARGO_PROFILE_RELEASE_LTO", "true");
    library(cargo, folder, TARGET, &format!("-Clink-arg={STACK}"), loud)
}

/// Builds the Rust mod in `folder` as a shared library, and returns its path.
pub fn build_native(folder: &Path, loud: bool) -> Result<PathBuf, Diagnostic> {
    library(Command::new("cargo"), folder, "host-tuple", "--cfg=shiver_native", loud)
}

fn library(
    mut cargo: Command,
    folder: &Path,
    target: &str,
    flag: &str,
    loud: bool,
) -> Result<PathBuf, Diagnostic> {
    // A panic's message holds a path, which must not be that of whoever built the module.
    let home = std::env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or(std::env::home_dir().map(|it| it.join(".cargo")));
    let registries = home.and_then(|home| crate::disk::entries(&home.join("registry/src")).ok());
    let remaps = registries
        .into_iter()
        .flatten()
        .map(|it| format!("--remap-path-prefix={}=crates", it.display()));
    let flags: Vec<String> = remaps.chain([flag.into()]).collect();
    cargo
        .current_dir(folder.join("code"))
        .args(["rustc", "--lib", "--release", "--crate-type", "cdylib", "--target", target])
        .arg("--message-format=json-render-diagnostics")
        // Cargo goes by names and dates, so in a shared target folder it would take the build of
        // another copy of the mod for this one's. It builds again when an argument changes.
        .args(["--", "--cfg", &format!("shiver_{}", hex(&stamp(folder)))])
        .env("CARGO_PROFILE_RELEASE_DEBUG", "limited")
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    let printed = run(&mut cargo, loud, GET_RUST)?;
    let artifact = |line: &[u8]| {
        let message: serde_json::Value = serde_json::from_slice(line).ok()?;
        Some(PathBuf::from(message["filenames"][0].as_str()?))
    };
    let last = printed.split(|&byte| byte == b'\n').rev().find_map(artifact);
    last.ok_or_else(|| {
        Diagnostic::error("cargo built nothing").hint("code/ must be a library crate")
    })
}

fn c(folder: &Path, loud: bool) -> Result<Vec<u8>, Diagnostic> {
    let out = tempfile::tempdir()
        .map_err(|error| Diagnostic::io("write in", &std::env::temp_dir(), &error))?;
    let (module, mut clang) = (out.path().join("mod.wasm"), Command::new("clang"));
    clang.args([
        "--target=wasm32",
        "-O2",
        "-g",
        "-Wall",
        "-Wextra",
        "-ffreestanding",
        "-nostdlib",
        "-mbulk-memory",
    ]);
    clang
        .args(["-Wl,--no-entry", "-Wl,--stack-first", &format!("-Wl,{STACK}"), "-o"])
        .arg(&module)
        .args(c_files(folder));
    run(&mut clang, loud, "install clang and lld; on Debian, `apt install clang lld`")?;
    read(&module)
}
