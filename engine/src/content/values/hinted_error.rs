//! Carries a hint through serde, whose custom errors hold only one string.

use crate::diagnostic::Diagnostic;
use serde::de;

const SEPARATOR: &str = "\nhelp: ";

/// A serde error that holds both the message and the hint of `problem`.
pub fn to_serde_error<E: de::Error>(problem: Diagnostic) -> E {
    E::custom(format!("{}{SEPARATOR}{}", problem.message(), problem.hint_text()))
}

/// Turns the string of a custom serde error back into a message and a hint.
pub fn split_hint(text: &str) -> Diagnostic {
    match text.split_once(SEPARATOR) {
        Some((message, hint)) => Diagnostic::error(message).hint(hint),
        None => Diagnostic::error(text).hint("change this value"),
    }
}
