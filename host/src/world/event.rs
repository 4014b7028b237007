//! Facts: the only things that change a world, and all that a recording holds of it.
//!
//! These are the host's own. Mods subscribe to `shiver_sdk::Event`, which the rules derive.

use super::{Aftermath, Fault, Invitation, Line, Meeting};
use crate::content::Definitions;
use shiver_sdk::abi::{Choice, Occasion, Owner, Thought};
use shiver_sdk::wire::Bytes;
use shiver_sdk::{
    Action, ActorId, Cell, Effect, Flash, Grid, GroupId, Id, ItemId, Noise, Place, Pos, Refusal,
    Scope, Signal, Text, choice, record,
};

choice! {
    pub enum Event {
        1 => Defined(defs: Box<Definitions>),
        /// A hook was called at this instant, and replied so.
        2 => Decided(decision: Box<Decision>),
        3 => Faulted(fault: Box<Fault>),
        /// A part's module changed, so its faults no longer count.
        4 => Pardoned { part: Id },
        5 => Said(line: Line),
        6 => Flashed(flash: Flash),
        /// Ids below this one are taken, whether or not anything comes to bear them.
        7 => Reserved { next_id: u32 },
        8 => TurnEnded,
        9 => RunEnded { won: bool, text: Text },
        /// An empty value forgets it.
        10 => Stored { key: StateKey, value: Bytes },
        11 => FlagSet { flag: Id, value: i32 },
        12 => TimerSet { due: u32, signal: Signal },
        13 => TimersFired,

        20 => LevelMade(level: Box<NewLevel>),
        /// This is now the current level. The party is on it, dormant until each is `Returned`.
        21 => Arrived { level: Id, party: Vec<ActorId> },
        22 => TileSet { pos: Pos, cell: Box<Cell> },
        23 => FieldSet { field: Id, cells: Vec<(Pos, u8)> },
        /// The player now remembers these runs of cells, each a start and a length along its row.
        24 => Seen { runs: Vec<(Pos, u16)> },
        25 => Threatened { cells: Vec<Pos>, until: u32 },
        26 => Heard { noise: Noise, by: Vec<ActorId> },

        30 => Spawned(actor: Box<NewActor>),
        31 => Acted { actor: ActorId, ticks: u32, action: Action, refusal: Option<Refusal> },
        32 => Moved { actor: ActorId, to: Pos },
        33 => Swapped { actor: ActorId, other: ActorId },
        34 => Damaged { actor: ActorId, amount: i32 },
        /// A stat's value before modifiers.
        35 => StatSet { actor: ActorId, stat: Id, value: i32 },
        /// `until` is the turn at whose end it goes.
        36 => StatusGained { actor: ActorId, status: Id, until: Option<u32> },
        37 => StatusLost { actor: ActorId, status: Id },
        38 => CoolingDown { actor: ActorId, ability: Id, until: u32 },
        39 => Transformed { actor: ActorId, kind: Id, hp: i32 },
        40 => FactionSet { actor: ActorId, faction: Id },
        41 => BrainSet { actor: ActorId, brain: Id },
        42 => AsleepSet { actor: ActorId, asleep: bool },
        43 => HiddenSet { actor: ActorId, hidden: bool },
        44 => Removed { actor: ActorId },
        45 => WentDormant { actor: ActorId },
        46 => Returned { actor: ActorId, at: Pos },

        50 => ItemMade { item: ItemId, kind: Id, place: Place, corpse_of: Option<Id> },
        51 => ItemMoved { item: ItemId, to: Place },
        52 => EquippedSet { item: ItemId, equipped: bool },
        53 => ItemNoticed { item: ItemId },
        54 => ItemDestroyed { item: ItemId },

        60 => Invited(invitation: Invitation),
        61 => InvitationTaken,
        /// This is now the encounter that is open, and its step.
        62 => Offered(meeting: Box<Meeting>),
        63 => Chose { option: Id },
        64 => Resulted(aftermath: Box<Aftermath>),
        /// One that broke off does not count as met.
        65 => EncounterEnded { encounter: Id, counts: bool },
    }
}

record! {
    /// One call of a hook and its reply.
    pub struct Decision {
        pub part: Id,
        pub hook: Id,
        pub choice: Option<Choice>,
        pub thought: Option<Thought>,
        pub owner: Owner,
        pub effects: Vec<Effect>,
        /// What it was asked about, where the world at that instant does not tell.
        pub occasion: Option<Occasion>,
    }
}

record! {
    pub struct NewLevel {
        pub id: Id,
        pub depth: i32,
        pub start: Pos,
        pub palette: Vec<Cell>,
        pub cells: Grid<u16>,
    }
}

record! {
    pub struct NewActor {
        pub id: ActorId,
        pub kind: Id,
        pub pos: Pos,
        pub hp: i32,
        pub group: GroupId,
        pub asleep: bool,
        pub hidden: bool,
        pub faction: Option<Id>,
        pub brain: Option<Id>,
    }
}

record! {
    /// Where a piece of a mod's state is kept.
    #[derive(Eq, PartialOrd, Ord)]
    pub struct StateKey {
        pub scope: Scope,
        /// The level, for a scope that is part of one.
        pub level: Option<Id>,
        /// `mod:name`.
        pub name: Id,
    }
}
