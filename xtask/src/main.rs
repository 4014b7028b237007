//! `cargo xtask mods` builds the bundled mods' modules. `cargo xtask examples [NAME…]` builds those
//! under `mods/examples` and `tests/mods`, which are not committed. `cargo xtask lint` runs clippy
//! on the code that is compiled only for WebAssembly. `cargo xtask bench [NAME…]` runs the benchmarks,
//! and `cargo xtask long [FILTER]` the tests of safety at their full size. Those two build
//! with the profile that `XTASK_PROFILE` names, or else `release`.

mod bench;
mod build;
mod stamp;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the repository")
}

fn profile() -> String {
    std::env::var("XTASK_PROFILE").unwrap_or_else(|_| "release".into())
}

/// Everything in `folder`, sorted.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        folder.read_dir().into_iter().flatten().flatten().map(|it| it.path()).collect();
    paths.sort();
    paths
}

/// The mods directly under `folder` that have code.
fn mods_in(folder: &str) -> Vec<PathBuf> {
    entries(&root().join(folder))
        .into_iter()
        .filter(|it| it.join("code/Cargo.toml").exists())
        .collect()
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments == ["lint"] {
        return finish(build::lint());
    }
    let (mut mods, names) = match arguments.split_first() {
        Some((task, names)) if task == "bench" => return finish(bench::run(names)),
        Some((task, filter)) if task == "long" => return finish(long(&filter.concat())),
        Some((task, names)) if task == "mods" => (mods_in("mods"), names),
        Some((task, names)) if task == "examples" => {
            ([mods_in("mods/examples"), mods_in("tests/mods")].concat(), names)
        }
        _ => (Vec::new(), &[][..]),
    };
    mods.retain(|folder| names.is_empty() || names.iter().any(|name| folder.ends_with(name)));
    let built = match mods.len() {
        count if count == 0 || count < names.len() => {
            Err("usage: cargo xtask mods|examples|bench [NAME…], long [FILTER] or lint".into())
        }
        _ => mods.iter().try_for_each(|folder| build::build(folder)),
    };
    finish(built)
}

/// They run one at a time, so that what each measures is its own.
fn long(filter: &str) -> Result {
    mods_in("mods/examples").iter().try_for_each(|folder| build::build(folder))?;
    let status = std::process::Command::new(env!("CARGO"))
        .current_dir(root())
        .args([
            "test",
            "--profile",
            &profile(),
            "--test",
            "e2e",
            "--",
            &format!("safety::{filter}"),
        ])
        .args(["--include-ignored", "--nocapture", "--test-threads", "1"])
        .env("SHIVER_LONG", "1")
        .status()?;
    if status.success() { Ok(()) } else { Err("a long test failed".into()) }
}

fn finish(result: Result) -> ExitCode {
    result
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
