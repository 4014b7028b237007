//! The ways in which a task can fail.

use shiver_builder::{BuildError, WASM_TARGET};
use std::fmt;
use std::path::{Path, PathBuf};

pub type Result<T = ()> = std::result::Result<T, TaskError>;

#[derive(Debug)]
pub enum TaskError {
    Build(BuildError),
    Io { path: PathBuf, cause: std::io::Error },
    CargoFailed { arguments: String },
    UnknownMod { name: String },
    Sweep { problem: String },
    StaleModules { names: Vec<String> },
}

impl TaskError {
    pub fn io(path: &Path, cause: std::io::Error) -> Self {
        Self::Io { path: path.to_owned(), cause }
    }
}

impl From<BuildError> for TaskError {
    fn from(error: BuildError) -> Self {
        Self::Build(error)
    }
}

impl fmt::Display for TaskError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Build(error @ BuildError::MissingTarget) => {
                write!(f, "{error}: run `rustup target add {WASM_TARGET}`")
            }
            Self::Build(error) => write!(f, "{error}"),
            Self::Io { path, cause } => write!(f, "{}: {cause}", path.display()),
            Self::CargoFailed { arguments } => write!(f, "`cargo {arguments}` failed"),
            Self::UnknownMod { name } => write!(f, "this task has no mod `{name}` with code"),
            Self::Sweep { problem } => write!(f, "{problem}"),
            Self::StaleModules { names } => {
                write!(f, "stale modules: {}. Run `cargo xtask mods`", names.join(", "))
            }
        }
    }
}
