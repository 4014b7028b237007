//! The kinds of value that only an expectation is written with.

use crate::content::Num;
use crate::world::Actor;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shiver_sdk::{Action, Pos};
use std::fmt;
use std::ops::RangeInclusive;

/// One number, or a range that is written as `[least, most]` and includes both.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number, or two as [least, most]")]
pub enum ExpectedNumber {
    Exactly(i64),
    Range([i64; 2]),
}

impl ExpectedNumber {
    /// The numbers that it matches.
    pub fn range(self) -> RangeInclusive<i64> {
        match self {
            Self::Exactly(only) => only..=only,
            Self::Range([least, most]) => least..=most,
        }
    }

    pub fn matches(self, number: i64) -> bool {
        self.range().contains(&number)
    }
}

impl fmt::Display for ExpectedNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(only) => write!(f, "{only}"),
            Self::Range([least, most]) => write!(f, "{least} to {most}"),
        }
    }
}

/// A cell, written as `[x, y]`.
// This is an enum only so that serde gives the message below for every kind of mistake.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a cell as [x, y]")]
pub enum Coordinates {
    At([Num<0, 1023>; 2]),
}

impl Coordinates {
    pub fn pos(self) -> Pos {
        let Self::At([x, y]) = self;
        Pos::new(x.0, y.0)
    }
}

/// The kind of an actor's last action. It is `refused` if the rules did not allow the action.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ActionName {
    Wait,
    Move,
    Attack,
    Stairs,
    PickUp,
    Drop,
    Equip,
    Unequip,
    Use,
    Throw,
    Dig,
    Ability,
    Close,
    Talk,
    Refused,
    None,
}

impl ActionName {
    pub fn last_of(actor: &Actor) -> Self {
        if actor.refusal.is_some() {
            return Self::Refused;
        }
        Self::of(&actor.last_action)
    }

    pub fn of(action: &Action) -> Self {
        match action {
            Action::Wait => Self::Wait,
            Action::Move(_) => Self::Move,
            Action::Attack(_) => Self::Attack,
            Action::Stairs(_) => Self::Stairs,
            Action::PickUp(_) => Self::PickUp,
            Action::Drop(_) => Self::Drop,
            Action::Equip(_) => Self::Equip,
            Action::Unequip(_) => Self::Unequip,
            Action::Use(..) => Self::Use,
            Action::Throw(..) => Self::Throw,
            Action::Dig(_) => Self::Dig,
            Action::Ability(..) => Self::Ability,
            Action::Close(_) => Self::Close,
            Action::Talk(_) => Self::Talk,
            _ => Self::None,
        }
    }
}

/// The name as a scenario writes it.
impl fmt::Display for ActionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(serde_json::json!(self).as_str().unwrap_or_default())
    }
}
