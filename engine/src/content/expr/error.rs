//! The error for an expression that cannot be parsed.

use crate::diagnostic::Diagnostic;
use std::ops::Range;

/// What is wrong with an expression, and where.
#[derive(Debug)]
pub struct ExpressionError {
    pub problem: Diagnostic,
    /// The bytes of the expression's text that are at fault.
    pub span: Range<usize>,
}

pub fn error_at(
    span: Range<usize>,
    message: impl Into<String>,
    hint: impl Into<String>,
) -> ExpressionError {
    ExpressionError { problem: Diagnostic::error(message).hint(hint), span }
}
