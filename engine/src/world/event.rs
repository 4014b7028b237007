//! Facts: the only things that change a world, and all that a recording holds of it.
//!
//! These are the host's own. Mods subscribe to `shiver_sdk::Event`, which the rules derive.

use super::{EncounterResult, EncounterTrigger, Fault, LogLine, OpenEncounter};
use crate::content::Definitions;
use shiver_sdk::abi::{Choice, Occasion, Owner, Thought};
use shiver_sdk::wire::Bytes;
use shiver_sdk::{
    Action, ActorId, Cell, Effect, Flash, Grid, GroupId, Id, ItemId, Noise, Place, Pos, Refusal,
    Scope, Signal, Text, choice, record,
};

choice! {
    pub enum WorldEvent {
        1 => Defined(defs: Box<Definitions>),
        /// A hook was called at this instant, and replied so.
        2 => Decided(decision: Box<Decision>),
        /// The call is left out if the fault was not its own doing, but of a limit on the whole turn.
        3 => Faulted { fault: Box<Fault>, call: Option<Box<Call>> },
        /// A part's module changed, so its faults no longer count.
        4 => Unbenched { part: Id },
        5 => Said(line: LogLine),
        6 => Flashed(flash: Flash),
        /// Ids below this one are taken, whether or not anything comes to bear them.
        7 => IdsReserved { next_id: u32 },
        8 => TurnEnded,
        9 => RunEnded { won: bool, text: Text },
        /// An empty value forgets it.
        10 => Stored { key: StateKey, value: Bytes },
        11 => FlagSet { flag: Id, value: i32 },
        12 => TimerSet { due: u32, signal: Signal },
        13 => TimersFired,
        /// A hook would have been called at this instant, had its part not been benched.
        14 => Benched(call: Box<Call>),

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
        /// The source is the kind of monster or other definition that did it, if that is known.
        34 => Damaged { actor: ActorId, amount: i32, source: Option<Id> },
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

        60 => EncounterQueued(invitation: EncounterTrigger),
        61 => EncounterDequeued,
        /// This is now the encounter that is open, and its step.
        62 => EncounterPageShown(meeting: Box<OpenEncounter>),
        63 => Chose { option: Id },
        64 => EncounterResultShown(aftermath: Box<EncounterResult>),
        /// One that broke off does not count as met.
        65 => EncounterEnded { encounter: Id, counts: bool },
    }
}

record! {
    /// One call of a hook: with the world at that instant, all that is needed to make it again.
    pub struct Call {
        pub part: Id,
        pub hook: Id,
        pub owner: Owner,
        /// What the part's memory belongs to.
        pub scope: Scope,
        /// What it was asked about, where the world does not tell.
        pub occasion: Option<Occasion>,
        /// How many calls just like it came before in its command, which keys its dice.
        pub nth: u32,
        /// The brains that it wraps, and those that are waiting for it.
        pub wrapped: Vec<Id>,
        pub askers: Vec<Id>,
        /// The first free id, if its askers have taken some.
        pub next_id: u32,
    }
}

impl Call {
    /// The monster that it thinks for, if it is a brain's.
    pub fn thinker(&self) -> Option<ActorId> {
        self.owner.actor.filter(|_| &*self.hook == "on_monster_turn")
    }
}

record! {
    /// A call and its reply.
    pub struct Decision {
        pub call: Call,
        pub choice: Option<Choice>,
        pub thought: Option<Thought>,
        pub effects: Vec<Effect>,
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
