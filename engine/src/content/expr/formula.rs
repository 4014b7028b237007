//! What an expression means once it is parsed, and how its value is worked out.

use shiver_sdk::{Dice, Id, Text};
use std::fmt;

/// Something about the run that an expression can read.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variable {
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

impl fmt::Display for Variable {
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
pub enum BinaryOp {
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

impl BinaryOp {
    /// Results stop at the limits of 32 bits, and dividing by 0 gives 0.
    fn apply(self, left: i32, right: i32) -> i32 {
        match self {
            Self::Or => (left != 0 || right != 0).into(),
            Self::And => (left != 0 && right != 0).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide if right == 0 => 0,
            Self::Divide => left.saturating_div(right),
            Self::Remainder => left.checked_rem(right).unwrap_or(0),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}

/// One step of a [`Formula`]. It takes its operands from a stack, and pushes its result.
#[derive(Debug, Clone, PartialEq)]
pub enum FormulaOp {
    Number(i32),
    Roll { count: i32, sides: i32 },
    Read(Variable),
    Not,
    Negate,
    Binary(BinaryOp),
}

/// An expression in postfix order, so that working it out takes no recursion.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Formula {
    pub(super) ops: Vec<FormulaOp>,
}

/// What expressions read their variables from, and the dice that they roll.
pub struct FormulaInputs<'a> {
    pub read: &'a dyn Fn(&Variable) -> i32,
    pub dice: Dice,
}

impl Formula {
    pub(super) fn constant(number: i32) -> Self {
        Self { ops: vec![FormulaOp::Number(number)] }
    }

    pub fn ops(&self) -> &[FormulaOp] {
        &self.ops
    }

    pub fn value(&self, inputs: &FormulaInputs) -> i32 {
        let mut stack: Vec<i32> = Vec::new();
        for op in &self.ops {
            let mut pop = || stack.pop().unwrap_or(0);
            let value = match op {
                FormulaOp::Number(number) => *number,
                FormulaOp::Roll { count, sides } => {
                    (0..*count).map(|_| inputs.dice.roll(1..=*sides)).sum()
                }
                FormulaOp::Read(variable) => (inputs.read)(variable),
                FormulaOp::Not => (pop() == 0).into(),
                FormulaOp::Negate => pop().saturating_neg(),
                FormulaOp::Binary(operator) => {
                    let right = pop();
                    let left = pop();
                    operator.apply(left, right)
                }
            };
            stack.push(value);
        }
        stack.pop().unwrap_or(0)
    }
}

/// One of the things that a result's `effect` does.
#[derive(Debug, Clone, PartialEq)]
pub enum Statement {
    /// Sets a stat or a flag.
    Set(Variable, Formula),
    /// Adds to a stat or a flag.
    Add(Variable, Formula),
    /// Calls a verb with an id, and with a count or a number of turns if one was given.
    Do(StatementVerb, Id, Option<Formula>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum StatementVerb {
    Give,
    Take,
    Apply,
    Cure,
    Spawn,
    Start,
}

/// A text with expressions in braces, split at each of them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TemplateParts(pub Vec<TemplatePart>);

/// Some plain words, and the expression that follows them.
#[derive(Debug, Clone, PartialEq)]
pub struct TemplatePart {
    pub words: String,
    pub formula: Option<Formula>,
}

impl TemplateParts {
    /// The text with each expression replaced by its value.
    pub fn text(&self, inputs: &FormulaInputs) -> Text {
        let mut text = String::new();
        for part in &self.0 {
            text += &part.words;
            if let Some(formula) = &part.formula {
                text += &formula.value(inputs).to_string();
            }
        }
        Text::clipped(text.trim())
    }
}
