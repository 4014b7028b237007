//! The error that passes through serde while a tree is deserialized.

use crate::content::values::split_hint;
use crate::diagnostic::{Diagnostic, Location, suggest};
use std::fmt;

#[derive(Debug)]
pub enum DeserializeError {
    /// A table lacks a required key. A misspelt key may explain that.
    MissingKey {
        key: &'static str,
        problem: Diagnostic,
    },
    Other(Diagnostic),
}

impl DeserializeError {
    /// Gives it a location, unless it already has a more exact one.
    pub fn at(self, location: &Location) -> Self {
        match self {
            Self::MissingKey { key, problem } => {
                Self::MissingKey { key, problem: problem.at(location) }
            }
            Self::Other(problem) => Self::Other(problem.at(location)),
        }
    }

    pub fn into_diagnostic(self) -> Diagnostic {
        let (Self::MissingKey { problem, .. } | Self::Other(problem)) = self;
        problem
    }
}

impl From<Diagnostic> for DeserializeError {
    fn from(problem: Diagnostic) -> Self {
        Self::Other(problem)
    }
}

impl fmt::Display for DeserializeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::MissingKey { problem, .. } | Self::Other(problem)) = self;
        problem.fmt(f)
    }
}

impl std::error::Error for DeserializeError {}

impl serde::de::Error for DeserializeError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Other(split_hint(&message.to_string()))
    }

    fn missing_field(key: &'static str) -> Self {
        let problem = Diagnostic::error(format!("missing field `{key}`"))
            .hint(format!("add `{key} = …` to this table"));
        Self::MissingKey { key, problem }
    }

    fn unknown_variant(variant: &str, known: &'static [&'static str]) -> Self {
        let problem = Diagnostic::error(format!("unknown value `{variant}`"));
        Self::Other(problem.hint(suggest(variant, known.iter().copied())))
    }
}
