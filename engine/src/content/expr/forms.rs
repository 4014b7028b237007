//! The four forms in which data uses the language, as types for the fields of definitions.

use super::error::ExpressionError;
use super::formula::{Formula, Statement, TemplateParts};
use super::parser::{ExpressionParser, NameUse};
use crate::content::values::deserialize_tagged;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::ops::Deref;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ExpressionForm {
    Condition,
    Weight,
    Effects,
    Template,
}

impl ExpressionForm {
    pub const ALL: [Self; 4] = [Self::Condition, Self::Weight, Self::Effects, Self::Template];

    /// Tells the reader of mods' data to resolve the names in a value of this form.
    fn tag(self) -> &'static str {
        match self {
            Self::Condition => "condition",
            Self::Weight => "weight",
            Self::Effects => "effects",
            Self::Template => "template",
        }
    }

    pub fn from_tag(tag: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|form| form.tag() == tag)
    }

    /// The names that `source` uses, or its first error.
    pub fn names_in(self, source: &str) -> Result<Vec<NameUse>, ExpressionError> {
        let mut parser = ExpressionParser::new(source);
        match self {
            Self::Condition => _ = parser.expression()?,
            Self::Weight => _ = parser.weight()?,
            Self::Effects => _ = parser.effects()?,
            Self::Template => _ = parser.template()?,
        }
        Ok(parser.into_names())
    }
}

/// Something parsed, with the text that it was parsed from. It is compared and serialized as that
/// text.
#[derive(Debug, Clone, Default)]
pub struct WithSource<T> {
    pub source: String,
    parsed: T,
}

impl<T> PartialEq for WithSource<T> {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl<T> Deref for WithSource<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.parsed
    }
}

impl<T> Serialize for WithSource<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.source)
    }
}

/// Declares the type for the [`ExpressionForm`] of the same name, which `Parser::$parse` parses.
macro_rules! form_type {
    ($(#[$doc:meta])* $name:ident($parsed:ty), parsed by $parse:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Default, PartialEq, Serialize)]
        #[serde(transparent)]
        pub struct $name(WithSource<$parsed>);

        impl Deref for $name {
            type Target = WithSource<$parsed>;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let source: String = deserialize_tagged(deserializer, ExpressionForm::$name.tag())?;
                match ExpressionParser::new(&source).$parse() {
                    Ok(parsed) => Ok(Self(WithSource { source, parsed })),
                    Err(error) => Err(D::Error::custom(error.problem.message())),
                }
            }
        }
    };
}

form_type! {
    /// An expression that counts as true unless its value is 0.
    Condition(Formula), parsed by expression
}

form_type! {
    /// An expression with no dice, so that odds can be exact.
    Weight(Formula), parsed by weight
}

form_type! {
    /// Statements that are separated by semicolons.
    Effects(Vec<Statement>), parsed by effects
}

form_type! {
    /// A text with expressions in braces.
    Template(TemplateParts), parsed by template
}

impl Weight {
    pub fn one() -> Self {
        Self(WithSource { source: "1".into(), parsed: Formula::constant(1) })
    }
}
