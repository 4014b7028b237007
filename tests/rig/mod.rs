//! What the tests are run with: the real program in a folder, and games with mods written in place.

mod folder;
mod native;
mod stage;

pub use folder::{Folder, Output, arguments};
pub use stage::{Run, Stage};

use proptest::test_runner::{Config, RngSeed};
use std::path::{Path, PathBuf};

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Every file under `folder` that ends in `.extension`, sorted.
pub fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let entries = folder.read_dir().unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    for entry in entries {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(files_in(&path, extension));
        } else if path.extension().is_some_and(|ending| ending == extension) {
            found.push(path);
        }
    }
    found.sort();
    found
}

/// The compiled code that all tests share.
pub fn cache_folder() -> PathBuf {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
    std::fs::create_dir_all(&cache).unwrap();
    cache
}

/// Where cargo builds the mods that tests make, so that they share their dependencies. It is not
/// their target folder, in which two mods of one name would take each other's module.
pub fn build_folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("builds")
}

/// Whether the tests are to take their full size, as `cargo xtask long` asks.
pub fn is_long() -> bool {
    std::env::var_os("SHIVER_LONG").is_some()
}

/// Outside `safety`, the name of a test that uses this starts with `sampled_`, for that command to find.
pub fn sized<T>(quick: T, long: T) -> T {
    if is_long() { long } else { quick }
}

/// A property test that tries the same cases every time.
pub fn seeded_config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Checks that the file at `path` is `expected`. With `BLESS` set, it is made so.
#[track_caller]
pub fn assert_snapshot(path: &str, expected: &str) {
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(repository(path), expected).unwrap();
    }
    let kept = std::fs::read_to_string(repository(path)).unwrap().replace("\r\n", "\n");
    let difference = kept.lines().zip(expected.lines()).find(|(kept, now)| kept != now);
    assert!(kept == expected, "{path} differs, first at {difference:#?}; `BLESS=1` accepts that");
}

/// Checks that `text` contains each of `parts`.
#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    assert!(!parts.is_empty(), "nothing is looked for in:\n{text}");
    for part in parts {
        assert!(!part.is_empty(), "every text has the empty string");
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
