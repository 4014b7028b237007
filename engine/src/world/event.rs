//! The events that change a world. They are all that a recording holds of it.
//!
//! These are the host's own. Mods subscribe to `shiver_sdk::Event`, which the rules derive.

use super::{EncounterResult, EncounterTrigger, Fault, LogLine, OpenEncounter, Renames, StateKey};
use crate::content::Definitions;
use shiver_sdk::abi::{Choice, Occasion, Owner, Thought};
use shiver_sdk::wire::Bytes;
use shiver_sdk::{
    Action, ActorId, Cell, Effect, Flash, Grid, GroupId, Id, Input, ItemId, Noise, Overrides,
    Place, Pos, Refusal, Scope, Signal, Subject, Text, choice, record,
};

choice! {
    /// One fact about a run. An event that names no level is about the current one.
    pub enum WorldEvent {
        /// These are now the definitions of the run.
        1 => Defined(defs: Box<Definitions>),
        /// A hook was called at this instant, and gave this reply. Its effects follow as events.
        2 => Decided(decision: Box<Decision>),
        /// A hook failed. The call is left out if the cause was a limit on the whole turn, and not
        /// the hook's own doing.
        3 => Faulted { fault: Box<Fault>, call: Option<Box<Call>> },
        /// A part's module changed, so its faults no longer count.
        4 => Unbenched { part: Id },
        /// A line was added to the player's log.
        5 => Said(line: LogLine),
        /// The player was shown a brief flash on some cells. It changes nothing in the world.
        6 => Flashed(flash: Flash),
        /// Ids below `next_id` are taken, whether or not anything is ever given them.
        7 => IdsReserved { next_id: u32 },
        /// The turn ended. Threats that are due expire, and mods' state for whatever was removed in
        /// the turn is dropped.
        8 => TurnEnded,
        /// The run ended with this text, in victory or else in death.
        9 => RunEnded { won: bool, text: Text },
        /// A piece of a mod's state was set. An empty value removes it.
        10 => Stored { key: StateKey, value: Bytes },
        /// A flag was set. A flag that is 0 is the same as one that was never set.
        11 => FlagSet { flag: Id, value: i32 },
        /// A signal is to be sent at the end of the turn `due`.
        12 => TimerSet { due: u32, signal: Signal },
        /// The signals of the earliest turn that has timers were sent.
        13 => TimersFired,
        /// A hook would have been called at this instant, had its part not been benched.
        14 => Benched(call: Box<Call>),
        /// These mods and definitions have new ids, and so has everything of theirs on every level.
        15 => Renamed(renames: Box<Renames>),
        /// The player's profile knows the run by this number. With 0, the run has no profile.
        16 => ProfileLinked { run: u64 },
        /// A hook has just stored the piece `name` of its profile. If it did that by adding to a
        /// list, this has the addition as a list of one entry.
        17 => ProfileWritten { name: Id, addition: Option<Bytes> },
        /// These are now laid over an actor, an item or a kind.
        18 => OverridesSet { subject: Subject, overrides: Box<Overrides> },
        /// A scenario starts on this level of its game. It changes nothing in the world.
        19 => ScenarioStartsOn { level: Id },

        /// A level was made, with nobody on it. It is not the current level until `Arrived`.
        20 => LevelMade(level: Box<NewLevel>),
        /// This is now the current level. The party is on it, dormant until each is `Returned`.
        21 => Arrived { level: Id, party: Vec<ActorId> },
        /// The terrain of one cell changed.
        22 => TileSet { pos: Pos, cell: Box<Cell> },
        /// A field now has these intensities on these cells. An intensity of 0 clears the cell.
        23 => FieldSet { field: Id, cells: Vec<(Pos, u8)> },
        /// The player now remembers these runs of cells, each a start and a length along its row.
        24 => Seen { runs: Vec<(Pos, u16)> },
        /// These cells are marked as about to be struck, until the end of the turn `until`. If there
        /// is an `attacker`, the marks depend on it, and replace its earlier ones.
        25 => Threatened { cells: Vec<Pos>, until: u32, attacker: Option<ActorId> },
        /// These actors heard a noise.
        26 => Heard { noise: Noise, by: Vec<ActorId> },

        /// A new actor appeared. It is due to act at once.
        30 => Spawned(actor: Box<NewActor>),
        /// An actor spent `ticks` on an action, or on having it refused. What the action did is in
        /// other events.
        31 => Acted { actor: ActorId, ticks: u32, action: Action, refusal: Option<Refusal> },
        /// An actor came to a free cell.
        32 => Moved { actor: ActorId, to: Pos },
        /// Two actors changed places.
        33 => Swapped { actor: ActorId, other: ActorId },
        /// An actor lost hit points. The source is the kind of monster or other definition that did
        /// it, if that is known.
        34 => Damaged { actor: ActorId, amount: i32, source: Option<Id> },
        /// An actor's stat now has this value before modifiers.
        35 => StatSet { actor: ActorId, stat: Id, value: i32 },
        /// An actor has a status until the end of the turn `until`, or for good if that is `None`.
        36 => StatusGained { actor: ActorId, status: Id, until: Option<u32> },
        /// An actor's status expired or was removed.
        37 => StatusLost { actor: ActorId, status: Id },
        /// An actor's ability is not ready until after the turn `until`.
        38 => CoolingDown { actor: ActorId, ability: Id, until: u32 },
        /// An actor became another kind of monster, and took that kind's brain and `max_hp`.
        39 => Transformed { actor: ActorId, kind: Id, hp: i32 },
        /// An actor joined a faction, in place of the one that its definition names.
        40 => FactionSet { actor: ActorId, faction: Id },
        /// An actor was given a brain, in place of the one that its definition names.
        41 => BrainSet { actor: ActorId, brain: Id },
        /// An actor fell asleep or woke.
        42 => AsleepSet { actor: ActorId, asleep: bool },
        /// An actor hid or was revealed.
        43 => HiddenSet { actor: ActorId, hidden: bool },
        /// An actor left the run for good. Its items must have been moved or destroyed first.
        44 => Removed { actor: ActorId },
        /// An actor became dormant, so it no longer acts or takes up a cell.
        45 => WentDormant { actor: ActorId },
        /// A dormant actor came back onto a free cell.
        46 => Returned { actor: ActorId, at: Pos },

        /// A new item appeared, on the floor or in an actor's pack.
        50 => ItemMade { item: ItemId, kind: Id, place: Place, corpse_of: Option<Id> },
        /// An item came to another place, where it is neither equipped nor noticed.
        51 => ItemMoved { item: ItemId, to: Place },
        /// A carried item was put on or taken off.
        52 => EquippedSet { item: ItemId, equipped: bool },
        /// The player saw an item where it lies.
        53 => ItemNoticed { item: ItemId },
        /// An item left the run for good.
        54 => ItemDestroyed { item: ItemId },
        /// A stack now has this many in it.
        55 => CountSet { item: ItemId, count: u32 },

        /// An encounter joined the end of the queue of those that wait.
        60 => EncounterQueued(trigger: EncounterTrigger),
        /// The first encounter left the queue, whether or not it then starts.
        61 => EncounterDequeued,
        /// This is now the encounter that is open, and its step.
        62 => EncounterPageShown(open: Box<OpenEncounter>),
        /// The player chose an option of the open encounter, and answered its question if it has one.
        63 => Chose { option: Id, answer: Option<Input> },
        /// The player was told what came of a choice.
        64 => EncounterResultShown(result: Box<EncounterResult>),
        /// No encounter is open any more. This one `counts` as met unless it broke off.
        65 => EncounterEnded { encounter: Id, counts: bool },
        /// An option with `once` is not to be offered again.
        66 => OptionUsedUp { encounter: Id, step: Id, option: Id },

        /// These are now the run's mods and settings. The definitions among them replace or join those
        /// that the run has.
        67 => Redefined(changes: Box<Definitions>),
    }
}

record! {
    /// One call of a hook. With the world at that instant, this is enough to make the call again.
    pub struct Call {
        pub part: Id,
        pub hook: Id,
        pub owner: Owner,
        /// What the part's memory belongs to.
        pub scope: Scope,
        /// What the hook was asked about, if that cannot be worked out from the world.
        pub occasion: Option<Occasion>,
        /// How many calls just like it came before in its command. This is part of its dice's key.
        pub nth: u32,
        /// The brains that it wraps.
        pub wrapped: Vec<Id>,
        /// The brains that are waiting for its answer. The last one asked it directly.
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
    /// A level as it is when it is made. Each cell is an index into the palette.
    pub struct NewLevel {
        pub id: Id,
        pub depth: i32,
        pub start: Pos,
        pub palette: Vec<Cell>,
        pub cells: Grid<u16>,
        pub is_dark_scenario: bool,
    }
}

record! {
    /// An actor as it is when it appears.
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
