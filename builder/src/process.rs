//! Runs a compiler or another build tool.

use crate::error::BuildError;
use std::path::Path;
use std::process::{Command, Stdio};

/// Where a tool's progress, warnings and errors go.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum CompilerOutput {
    /// To this program's standard error, as they are written.
    Shown,
    /// Into [`BuildError::Failed`], for a caller that is drawing on the terminal.
    Captured,
}

/// Runs `command` to its end, and returns its standard output.
pub fn run_tool(command: &mut Command, output: CompilerOutput) -> Result<Vec<u8>, BuildError> {
    let stderr = match output {
        CompilerOutput::Shown => Stdio::inherit(),
        CompilerOutput::Captured => {
            // The messages will be shown as text, where a colour or a progress bar would be litter.
            command.env("CARGO_TERM_COLOR", "never").env("CARGO_TERM_PROGRESS_WHEN", "never");
            Stdio::piped()
        }
    };
    let finished = command.stdin(Stdio::null()).stderr(stderr).output().map_err(|cause| {
        let tool = Path::new(command.get_program()).file_name().unwrap_or_default();
        BuildError::CannotRun { tool: tool.display().to_string(), cause }
    })?;
    if !finished.status.success() {
        let messages = String::from_utf8_lossy(&finished.stderr);
        return Err(BuildError::Failed { messages: from_first_error(&messages).to_owned() });
    }
    Ok(finished.stdout)
}

/// Leaves out the lines of progress and the warnings that come before the first error.
fn from_first_error(messages: &str) -> &str {
    let mut line_start = 0;
    for line in messages.split_inclusive('\n') {
        if line.starts_with("error") || line.contains("error: ") {
            return &messages[line_start..];
        }
        line_start += line.len();
    }
    messages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_start_at_the_line_of_the_first_error() {
        assert_eq!(from_first_error("Compiling\na.c:1: error: no\nend"), "a.c:1: error: no\nend");
        assert_eq!(from_first_error("Compiling thiserror\nerror[E1]: no"), "error[E1]: no");
        assert_eq!(from_first_error("Compiling\nKilled"), "Compiling\nKilled");
    }

    #[test]
    fn a_missing_tool_is_named_without_its_folder() {
        let error = run_tool(&mut Command::new("no/such/rustc"), CompilerOutput::Captured);
        assert!(matches!(error, Err(BuildError::CannotRun { tool, .. }) if tool == "rustc"));
    }
}
