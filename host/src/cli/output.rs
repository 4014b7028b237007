//! Prints lines. Results go to standard output, and everything else goes to standard error.

use crate::diagnostic::Diagnostic;
use std::fmt::Display;
use std::io::{ErrorKind, Write};

pub fn print(text: &str) -> Result<(), Diagnostic> {
    match writeln!(std::io::stdout(), "{text}") {
        Ok(()) => Ok(()),
        // The reader has all that it wants, as with `| head`.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        Err(error) => Err(Diagnostic::error(format!("cannot print: {error}"))),
    }
}

pub fn print_json(value: &impl serde::Serialize) -> Result<(), Diagnostic> {
    let text =
        serde_json::to_string(value).map_err(|error| Diagnostic::error(error.to_string()))?;
    print(&text)
}

/// Prints to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn eprint(text: impl Display) {
    _ = writeln!(std::io::stderr(), "{text}");
}
