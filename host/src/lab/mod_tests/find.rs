//! Finds a mod's tests.

use crate::diagnostic::Result;
use crate::disk::files_under;
use crate::lab::scenario::Scenario;
use std::path::{Path, PathBuf};

pub struct ModTest {
    /// The test's path inside the `tests` folder.
    pub name: String,
    pub(super) path: PathBuf,
    pub(super) kind: ModTestKind,
}

pub(super) enum ModTestKind {
    Scenario,
    Recording,
}

/// The tests of the mod in `mod_folder`: first its scenarios, and then its recordings.
pub fn find_tests(mod_folder: &Path) -> Result<Vec<ModTest>> {
    let tests_folder = mod_folder.join("tests");
    let scenarios = files_under(&tests_folder, "toml")?;
    let recordings = files_under(&tests_folder, "journal")?;
    // A recording that a scenario starts from often shows a bug, so the mod need not match it.
    let starting_points: Vec<PathBuf> =
        scenarios.iter().filter_map(|path| starting_recording(path)).collect();

    let mut tests = Vec::new();
    for path in scenarios {
        tests.push(ModTest::new(&tests_folder, path, ModTestKind::Scenario));
    }
    for path in recordings {
        // A link that leads nowhere is a test too, and fails.
        if !path.canonicalize().is_ok_and(|full_path| starting_points.contains(&full_path)) {
            tests.push(ModTest::new(&tests_folder, path, ModTestKind::Recording));
        }
    }
    Ok(tests)
}

/// The full path of the recording that the scenario at `path` starts from, if it has one.
fn starting_recording(path: &Path) -> Option<PathBuf> {
    let scenario = Scenario::read(path).ok()?;
    scenario.recording_path()?.canonicalize().ok()
}

impl ModTest {
    fn new(tests_folder: &Path, path: PathBuf, kind: ModTestKind) -> Self {
        let name = path.strip_prefix(tests_folder).unwrap_or(&path).display().to_string();
        Self { name, path, kind }
    }
}
