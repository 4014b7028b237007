//! The signs of the binary operators, and how tightly each binds.

use super::formula::BinaryOp;

/// How tightly an operator binds, from the loosest to the tightest.
#[derive(Clone, Copy, PartialEq)]
pub enum Precedence {
    Or,
    And,
    Comparison,
    Sum,
    Product,
}

impl Precedence {
    pub fn tighter(self) -> Option<Self> {
        match self {
            Self::Or => Some(Self::And),
            Self::And => Some(Self::Comparison),
            Self::Comparison => Some(Self::Sum),
            Self::Sum => Some(Self::Product),
            Self::Product => None,
        }
    }

    /// The operator that `sign` stands for, if it has this precedence.
    pub fn operator(self, sign: &str) -> Option<BinaryOp> {
        match (self, sign) {
            (Self::Or, "||") => Some(BinaryOp::Or),
            (Self::And, "&&") => Some(BinaryOp::And),
            (Self::Comparison, "==") => Some(BinaryOp::Equal),
            (Self::Comparison, "!=") => Some(BinaryOp::Unequal),
            (Self::Comparison, "<") => Some(BinaryOp::Less),
            (Self::Comparison, "<=") => Some(BinaryOp::AtMost),
            (Self::Comparison, ">") => Some(BinaryOp::Greater),
            (Self::Comparison, ">=") => Some(BinaryOp::AtLeast),
            (Self::Sum, "+") => Some(BinaryOp::Add),
            (Self::Sum, "-") => Some(BinaryOp::Subtract),
            (Self::Product, "*") => Some(BinaryOp::Multiply),
            (Self::Product, "/") => Some(BinaryOp::Divide),
            (Self::Product, "%") => Some(BinaryOp::Remainder),
            _ => None,
        }
    }
}
