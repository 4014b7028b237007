//! The expression language of encounters. It is parsed and checked at load, and cannot loop.
//!
//! A recording holds each expression as its text with every name in full.

mod parser;
#[cfg(test)]
mod tests;
mod tokens;

pub use parser::{Flaw, Name, Parser};

use super::values::announced;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use shiver_sdk::{Dice, Id, Text};
use std::fmt;

/// Something about the run that an expression can read.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Read {
    Stat(Id),
    Depth,
    Turn,
    /// How many of an item the player carries.
    Has(Id),
    Status(Id),
    Flag(Id),
    /// How many times an encounter has been played to its end.
    Met(Id),
}

impl fmt::Display for Read {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stat(stat) => f.write_str(stat),
            Self::Depth => f.write_str("depth"),
            Self::Turn => f.write_str("turn"),
            Self::Has(item) => write!(f, "has({item})"),
            Self::Status(status) => write!(f, "status({status})"),
            Self::Flag(flag) => write!(f, "flag({flag})"),
            Self::Met(encounter) => write!(f, "met({encounter})"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Binary {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Op {
    Number(i32),
    Roll { count: i32, sides: i32 },
    Read(Read),
    Not,
    Negate,
    Binary(Binary),
}

/// An expression in postfix order, so that working it out takes no recursion.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Formula(Vec<Op>);

/// What expressions read from, and roll with.
pub struct Scope<'a> {
    pub read: &'a dyn Fn(&Read) -> i32,
    pub dice: Dice,
}

impl Binary {
    /// Results stop at the ends of 32 bits, and dividing by 0 gives 0.
    fn of(self, a: i32, b: i32) -> i32 {
        match self {
            Self::Or => (a != 0 || b != 0).into(),
            Self::And => (a != 0 && b != 0).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::AtLeast => (a >= b).into(),
            Self::Add => a.saturating_add(b),
            Self::Subtract => a.saturating_sub(b),
            Self::Multiply => a.saturating_mul(b),
            Self::Divide if b == 0 => 0,
            Self::Divide => a.saturating_div(b),
            Self::Remainder => a.checked_rem(b).unwrap_or(0),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }
}

impl Formula {
    pub fn ops(&self) -> &[Op] {
        &self.0
    }

    pub fn value(&self, scope: &Scope) -> i32 {
        let mut stack: Vec<i32> = Vec::new();
        for op in &self.0 {
            let mut pop = || stack.pop().unwrap_or(0);
            let value = match *op {
                Op::Number(number) => number,
                Op::Roll { count, sides } => (0..count).map(|_| scope.dice.roll(1..=sides)).sum(),
                Op::Read(ref read) => (scope.read)(read),
                Op::Not => (pop() == 0).into(),
                Op::Negate => pop().saturating_neg(),
                Op::Binary(binary) => {
                    let right = pop();
                    binary.of(pop(), right)
                }
            };
            stack.push(value);
        }
        stack.pop().unwrap_or(0)
    }
}

/// One of the things that an effect does.
#[derive(Debug, Clone, PartialEq)]
pub enum Statement {
    /// Sets a stat or a flag.
    Set(Read, Formula),
    /// Adds to a stat or a flag.
    Add(Read, Formula),
    /// A command, its subject, and its count or turns if it was given one.
    Do(Verb, Id, Option<Formula>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verb {
    Give,
    Take,
    Apply,
    Cure,
    Spawn,
    Start,
}

/// Words, with values among them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Pieces(pub Vec<(String, Option<Formula>)>);

impl Pieces {
    pub fn text(&self, scope: &Scope) -> Text {
        let filled = self.0.iter().map(|(words, formula)| match formula {
            Some(formula) => format!("{words}{}", formula.value(scope)),
            None => words.clone(),
        });
        Text::clipped(filled.collect::<String>().trim())
    }
}

/// A text in the language, and what it means.
#[derive(Debug, Clone, Default)]
pub struct Written<T> {
    pub source: String,
    meaning: T,
}

impl<T> PartialEq for Written<T> {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl<T> std::ops::Deref for Written<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.meaning
    }
}

impl<T> Serialize for Written<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.source)
    }
}

macro_rules! forms {
    ($($(#[$meta:meta])* $name:ident($meaning:ty) = $form:ident;)*) => {
        $(
            $(#[$meta])*
            #[derive(Debug, Clone, Default, PartialEq, Serialize)]
            #[serde(transparent)]
            pub struct $name(Written<$meaning>);

            impl std::ops::Deref for $name {
                type Target = Written<$meaning>;

                fn deref(&self) -> &Self::Target {
                    &self.0
                }
            }

            impl<'de> Deserialize<'de> for $name {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let source: String = announced(deserializer, stringify!($form))?;
                    let meaning = Parser::new(&source).$form();
                    let meaning = meaning.map_err(|flaw| D::Error::custom(flaw.0.message()))?;
                    Ok(Self(Written { source, meaning }))
                }
            }
        )*

        /// If `form` is one of the language's, the names in `source` or its first flaw.
        pub fn names_in(form: &str, source: &str) -> Option<Result<Vec<Name>, Flaw>> {
            let mut parser = Parser::new(source);
            let parsed = match form {
                $(stringify!($form) => parser.$form().map(drop),)*
                _ => return None,
            };
            Some(parsed.map(|()| parser.names))
        }
    };
}

forms! {
    /// A condition, which holds unless it comes to 0.
    Condition(Formula) = expression;
    /// An expression with no dice, so that odds can be exact.
    Weight(Formula) = weight;
    Effects(Vec<Statement>) = effects;
    Template(Pieces) = template;
}

impl Weight {
    pub fn one() -> Self {
        Self(Written { source: "1".into(), meaning: Formula(vec![Op::Number(1)]) })
    }
}
