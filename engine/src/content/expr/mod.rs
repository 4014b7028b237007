//! The expression language of encounters. It is parsed and checked at load, and cannot loop.
//!
//! An expression is serialized as its text, with every name in full.

mod error;
mod forms;
mod formula;
mod functions;
mod operators;
mod parser;
#[cfg(test)]
mod tests;
mod tokens;

pub use error::ExpressionError;
pub use forms::{Condition, Effects, ExpressionForm, Template, Weight, WithSource};
pub use formula::{
    BinaryOp, Formula, FormulaInputs, FormulaOp, Statement, StatementVerb, TemplatePart,
    TemplateParts, Variable,
};
pub use parser::{ExpressionParser, NameUse};
