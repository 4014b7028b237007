//! What the records of a recording hold.

use crate::content::Definitions;
use crate::world::WorldEvent;
use shiver_sdk::wire::{Bytes, Malformed, Reader, Wire, Writer};
use shiver_sdk::{Action, Effect, Id, Input, Text, choice, record};

record! {
    /// The first record: what is fixed for the whole run.
    pub struct Header {
        pub seed: u64,
        /// The id that the game had when the run began.
        pub game: Id,
        pub script: Option<Script>,
        pub defs: Definitions,
    }
}

record! {
    /// The scenario that a run began from.
    pub struct Script {
        /// A hash of what the scenario sets up.
        pub fingerprint: Id,
        /// The keys that it types, in UTF-8.
        pub keys: Bytes,
        pub turns: Option<u32>,
        /// The turn that it starts from.
        pub first_turn: u32,
        /// Its answers to encounters, in order.
        pub choices: Vec<Text>,
        /// If it starts from a recording, the commands of that recording which the player repeats.
        pub commands: Vec<Command>,
        /// The lines of its `commands`, as they are written.
        pub written_commands: Vec<Text>,
    }
}

record! {
    /// A command and every event that came of it, including the decisions of hooks.
    pub struct Step {
        pub command: Command,
        pub events: Vec<WorldEvent>,
    }
}

choice! {
    /// One thing that the rules were asked to do.
    pub enum Command {
        /// Start the run, under these versions of Shiver and of the WebAssembly engine.
        1 => Begin { shiver: Text, engine: Text },
        /// Play a turn.
        2 => Act(action: Action),
        /// Go on with other mods or settings.
        3 => Reload { shiver: Text, engine: Text },
        /// Choose an option of the open encounter.
        4 => Choose(option: Id),
        /// Apply an effect from the debug console.
        5 => Conjure(effect: Box<Effect>),
        /// Give the run up.
        6 => Abandon,
        /// Choose an option of the open encounter, and answer its question.
        7 => Answer(option: Id, answer: Input),
        /// Open the encounter of one of the game's commands.
        8 => Open(encounter: Id),
    }
}

impl Command {
    /// Whether the player gave it. The events of such a command are labelled with the coming turn.
    pub fn is_from_player(&self) -> bool {
        match self {
            Self::Act(_)
            | Self::Choose(_)
            | Self::Answer(..)
            | Self::Open(_)
            | Self::Conjure(_)
            | Self::Abandon => true,
            Self::Begin { .. } | Self::Reload { .. } | Self::Unknown => false,
        }
    }
}

record! {
    /// A player's note on a turn.
    pub struct Bookmark {
        pub turn: u32,
        pub note: Text,
    }
}

/// What the body of a snapshot's record starts with. The world follows, with names of its own.
#[derive(Debug, Clone, Copy)]
pub struct SnapshotLabel {
    pub version: u32,
    /// The turn at whose end the snapshot was taken.
    pub turn: u32,
}

impl Wire for SnapshotLabel {
    fn put(&self, out: &mut Writer) {
        self.version.put(out);
        self.turn.put(out);
    }

    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        Ok(Self { version: u32::take(input)?, turn: u32::take(input)? })
    }
}
