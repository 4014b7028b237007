//! How a subcommand ends, and the exit code for each way.

use std::process::ExitCode;

/// The exit code for an error, which is nearly always bad input.
pub const ERROR_EXIT_CODE: u8 = 2;

/// How a subcommand ended, if it ended without an error.
pub enum CliStatus {
    Done,
    CheckFailed,
    /// Ctrl-C cut it short, so it has neither passed nor failed.
    Interrupted,
}

impl CliStatus {
    pub fn passed_if(has_passed: bool) -> Self {
        if has_passed { Self::Done } else { Self::CheckFailed }
    }

    pub fn exit_code(self) -> ExitCode {
        match self {
            Self::Done => ExitCode::SUCCESS,
            Self::CheckFailed => ExitCode::from(1),
            Self::Interrupted => ExitCode::from(130),
        }
    }
}
