//! The recording on disk, which is also the save: a header, then one record for each command.

mod file;
mod frame;
mod names;
mod reading;
mod tape;

pub use file::Journal;
pub use reading::Recording;

use crate::content::Definitions;
use crate::world::Event;
use shiver_sdk::wire::Bytes;
use shiver_sdk::{Action, Effect, Id, Text, choice, record};

record! {
    /// What a run is fixed to.
    pub struct Header {
        pub seed: u64,
        pub game: Id,
        pub script: Option<Script>,
        pub defs: Definitions,
    }
}

record! {
    /// The scenario that a run began from.
    pub struct Script {
        /// A hash of what it sets up.
        pub fingerprint: Id,
        /// Its keys, in UTF-8.
        pub keys: Bytes,
        pub turns: Option<u32>,
        /// The turn that it starts from.
        pub first_turn: u32,
        /// Its answers to encounters, in order.
        pub choices: Vec<Id>,
        /// What the player is to do again, from the recording that it starts from.
        pub commands: Vec<Command>,
    }
}

record! {
    /// A command and all that came of it, hooks' decisions included.
    pub struct Step {
        pub command: Command,
        pub events: Vec<Event>,
    }
}

choice! {
    pub enum Command {
        1 => Begin { shiver: Text, engine: Text },
        2 => Act(action: Action),
        /// The run went on with other mods or settings.
        3 => Reload { shiver: Text, engine: Text },
        /// An option of the open encounter.
        4 => Choose(option: Id),
        /// An effect from the debug console.
        5 => Conjure(effect: Box<Effect>),
        /// The player gave the run up.
        6 => Abandon,
    }
}

record! {
    /// A player's note on a turn.
    pub struct Bookmark {
        pub turn: u32,
        pub note: Text,
    }
}

impl Command {
    /// Whether the player gave it. What comes of such a one is labelled with the coming turn.
    pub fn is_the_players(&self) -> bool {
        matches!(self, Self::Act(_) | Self::Choose(_) | Self::Conjure(_) | Self::Abandon)
    }
}
