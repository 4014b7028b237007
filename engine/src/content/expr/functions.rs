//! The functions whose first argument is a name, such as `has(key)` and `give(key)`.

use super::formula::{StatementVerb, Variable};
use shiver_sdk::Id;

/// A function that reads something about the definition that its argument names.
pub struct VariableFunction {
    pub name: &'static str,
    /// The table that the argument is from.
    pub table: &'static str,
    pub variable: fn(Id) -> Variable,
}

pub const VARIABLE_FUNCTIONS: &[VariableFunction] = &[
    VariableFunction { name: "has", table: "item", variable: Variable::Has },
    VariableFunction { name: "status", table: "status", variable: Variable::Status },
    VariableFunction { name: "flag", table: "flag", variable: Variable::Flag },
    VariableFunction { name: "met", table: "encounter", variable: Variable::Met },
    VariableFunction { name: "stat", table: "stat", variable: Variable::Stat },
];

/// A function that is a statement of its own.
pub struct VerbFunction {
    pub name: &'static str,
    /// The table that the first argument is from.
    pub table: &'static str,
    pub verb: StatementVerb,
    /// Whether a number may follow as a second argument.
    pub takes_number: bool,
}

pub const VERB_FUNCTIONS: [VerbFunction; 6] = [
    VerbFunction { name: "give", table: "item", verb: StatementVerb::Give, takes_number: true },
    VerbFunction { name: "take", table: "item", verb: StatementVerb::Take, takes_number: true },
    VerbFunction { name: "apply", table: "status", verb: StatementVerb::Apply, takes_number: true },
    VerbFunction { name: "cure", table: "status", verb: StatementVerb::Cure, takes_number: false },
    VerbFunction {
        name: "spawn",
        table: "monster",
        verb: StatementVerb::Spawn,
        takes_number: true,
    },
    VerbFunction {
        name: "start",
        table: "encounter",
        verb: StatementVerb::Start,
        takes_number: false,
    },
];
