//! The ways in which a build can fail.

use std::fmt;

#[derive(Debug)]
pub enum BuildError {
    /// A tool could not be started, most likely because it is not installed.
    CannotRun { tool: String, cause: std::io::Error },
    /// The toolchain has no standard library for WebAssembly.
    MissingTarget,
    /// A tool ran and failed. `messages` is empty unless its output was captured.
    Failed { messages: String },
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CannotRun { tool, cause } => write!(f, "cannot run `{tool}`: {cause}"),
            Self::MissingTarget => f.write_str("Rust's WebAssembly target is not installed"),
            Self::Failed { messages } => {
                f.write_str(format!("the code did not build\n{messages}").trim_end())
            }
        }
    }
}

impl std::error::Error for BuildError {}
