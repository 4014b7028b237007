//! An empty folder in which to run the real program.

use serde_json::Value;
use std::path::PathBuf;
use std::process::{Command, Stdio};

pub struct Folder {
    root: tempfile::TempDir,
    /// More of the environment, for each program that is started here.
    pub variables: Vec<(&'static str, &'static str)>,
}

pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    /// A folder whose home shares the compiled code of all tests.
    pub fn new() -> Self {
        let folder = Self::with_own_cache();
        #[cfg(unix)]
        std::os::unix::fs::symlink(super::cache_folder(), folder.path("home/cache")).unwrap();
        folder
    }

    /// A folder in which the program must compile the bundled mods again, which takes seconds.
    pub fn with_own_cache() -> Self {
        // Optimising would take most of the time of a test that builds a mod.
        let variables = vec![("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")];
        let folder = Self { root: tempfile::tempdir().unwrap(), variables };
        std::fs::create_dir(folder.path("home")).unwrap();
        folder
    }

    /// Has Rust mods here built just as a modder's are.
    pub fn optimising(mut self) -> Self {
        self.variables.retain(|(name, _)| *name != "CARGO_PROFILE_RELEASE_OPT_LEVEL");
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Writes `id/mod.toml`: two lines of identity, then `data`.
    pub fn with_mod(&self, id: &str, data: &str) -> &Self {
        self.write(&format!("{id}/mod.toml"), format!("id = {id:?}\nversion = \"0.1.0\"\n{data}"))
    }

    /// Has `command` run here with the words of `line`, in which `repo:` is the repository and `␣` a
    /// space.
    pub fn prepare<'a>(&self, command: &'a mut Command, line: &str) -> &'a mut Command {
        command
            .args(arguments(line))
            .current_dir(self.root.path())
            .env("SHIVER_HOME", self.path("home"))
            .env("CARGO_BUILD_BUILD_DIR", super::build_folder())
            .envs(self.variables.iter().copied())
            .stdin(Stdio::null())
    }

    /// Runs `shiver` with the words of `line`.
    pub fn shiver(&self, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shiver"));
        let output = self.prepare(&mut command, line).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output {
            status: output.status.code().expect("it was not killed"),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// What `line` prints with `--json`. It must succeed.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        let output = self.shiver(&format!("{line} --json"));
        assert_eq!(output.status, 0, "shiver {line}\n{}", output.stderr);
        serde_json::from_str(&output.stdout).unwrap()
    }

    /// Checks that `line` is bad input, and that the error has all of `parts`.
    #[track_caller]
    pub fn refuses(&self, line: &str, parts: &[&str]) {
        let output = self.shiver(line);
        assert_eq!((output.status, &*output.stdout), (2, ""), "shiver {line}\n{}", output.stderr);
        super::assert_has(&output.stderr, parts);
    }
}

/// The words of `line`. In each, `␣` stands for a space, and `repo:` for the repository's folder.
pub fn arguments(line: &str) -> Vec<std::ffi::OsString> {
    let argument = |word: &str| match word.strip_prefix("repo:") {
        Some(path) => super::repository(path).into(),
        None => word.replace('␣', " ").into(),
    };
    line.split_whitespace().map(argument).collect()
}
