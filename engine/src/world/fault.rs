//! The record of a hook that failed.

use shiver_sdk::{ActorId, Id, Text, choice, record};
use std::fmt;

/// A part is benched once it has faulted in this many different turns.
const MAX_TURNS_WITH_FAULTS: u32 = 3;

choice! {
    /// Why a hook failed.
    #[derive(Copy, Eq)]
    pub enum Cause {
        1 => Fuel,
        2 => Memory,
        3 => Stack,
        4 => Panic,
        5 => Trap,
        6 => Reply,
        7 => Cascade,
    }
}

impl Cause {
    /// What a modder might do about it.
    pub fn hint(self) -> &'static str {
        match self {
            Self::Fuel => "look for a loop that does not end, or search less in one call",
            Self::Memory => "look for a collection that only grows",
            Self::Stack => "turn the recursion into a loop, and keep large arrays in a `Vec`",
            Self::Cascade => "make sure that a reaction cannot set itself off again",
            Self::Reply => "correct the name or the number",
            Self::Panic | Self::Trap | Self::Unknown => "fix it at the place shown",
        }
    }

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fuel => "fuel",
            Self::Memory => "memory",
            Self::Stack => "stack",
            Self::Panic => "panic",
            Self::Trap | Self::Unknown => "trap",
            Self::Reply => "reply",
            Self::Cascade => "cascade",
        }
    }

    /// What the hook did, in words that can follow its name in a sentence.
    pub fn description(self) -> &'static str {
        match self {
            Self::Fuel => "ran out of fuel",
            Self::Memory => "ran out of memory",
            Self::Stack => "overflowed its stack",
            Self::Panic => "panicked",
            Self::Trap | Self::Unknown => "crashed",
            Self::Reply => "asked for something invalid",
            Self::Cascade => "set off too many reactions",
        }
    }
}

record! {
    pub struct Fault {
        pub part: Id,
        pub hook: Id,
        pub turn: u32,
        pub cause: Cause,
        pub detail: Text,
        pub actor: Option<ActorId>,
        /// The guest's functions, innermost first.
        pub backtrace: Vec<Text>,
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: `{}`", self.part.owner(), self.part.name())?;
        if let Some(actor) = self.actor {
            write!(f, " {actor}")?;
        }
        write!(f, " {} on turn {}", self.cause.description(), self.turn)?;
        match &*self.hook {
            "on_monster_turn" => f.write_str(" and lost its move"),
            hook => write!(f, " in {hook}"),
        }
    }
}

/// Counts the turns in which a part has faulted since its module last changed.
#[derive(Debug, Clone, Copy, Default)]
pub struct FaultCount {
    pub turns: u32,
    /// The turn of the latest fault.
    pub last_turn: u32,
}

impl FaultCount {
    pub fn is_benched(&self) -> bool {
        self.turns >= MAX_TURNS_WITH_FAULTS
    }

    /// Counts a fault in `turn`. Several faults in one turn count as one.
    pub(super) fn add(&mut self, turn: u32) {
        if self.turns == 0 || self.last_turn != turn {
            self.turns += 1;
        }
        self.last_turn = turn;
    }
}
