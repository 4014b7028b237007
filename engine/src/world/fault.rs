//! The record of a hook that failed.

use shiver_sdk::{ActorId, Id, Text, choice, record};
use std::fmt;

choice! {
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
    pub fn cure(self) -> &'static str {
        match self {
            Self::Fuel => "look for a loop that does not end, or search less in one call",
            Self::Memory => "look for a collection that only grows",
            Self::Stack => "turn the recursion into a loop, and keep large arrays in a `Vec`",
            Self::Cascade => "make sure that a reaction cannot set itself off again",
            Self::Reply => "correct the name or the number",
            _ => "fix it at the place shown",
        }
    }

    /// Its name in JSON, and what the hook did.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Fuel => ("fuel", "ran out of fuel"),
            Self::Memory => ("memory", "ran out of memory"),
            Self::Stack => ("stack", "overflowed its stack"),
            Self::Panic => ("panic", "panicked"),
            Self::Trap | Self::Unknown => ("trap", "crashed"),
            Self::Reply => ("reply", "asked for something invalid"),
            Self::Cascade => ("cascade", "set off too many reactions"),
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
        write!(f, " {} on turn {}", self.cause.words().1, self.turn)?;
        match &*self.hook {
            "on_monster_turn" => f.write_str(" and lost its move"),
            hook => write!(f, " in {hook}"),
        }
    }
}

/// The turns in which a part has faulted since its module last changed.
#[derive(Debug, Clone, Copy, Default)]
pub struct Strikes {
    pub turns: u32,
    pub last_turn: u32,
}

impl Strikes {
    pub fn is_out(&self) -> bool {
        self.turns >= 3
    }
}
