//! The changes that a hook can ask for.

use crate::wire::Bytes;
use crate::{
    ActorId, Cell, DamageSource, Dir, GroupId, Id, ItemId, Message, Overrides, Place, Pos, Signal,
    Spawn, Subject, Text,
};

crate::open_choice! {
    with fields in effect_fields;
    /// A change that a hook asked for. [`Context`](crate::Context)'s methods make them, and
    /// [`Behaviour::before_effect`](crate::Behaviour::before_effect) can alter or stop one.
    ///
    /// An effect on an actor or item that is gone by the time it is applied does nothing.
    pub enum Effect {
        /// Take hit points.
        1 => Damage as damage {
            /// Who is hurt.
            target: ActorId,
            /// By how much, before resistance.
            amount: i32,
            /// Its `[damage]` type, if it has one.
            kind: Option<Id>,
            /// Who is answerable.
            by: Option<ActorId>,
            /// What it comes from. If the hook leaves this `Unknown`, the host fills it in.
            source: DamageSource,
        },
        /// Give back hit points, up to `max_hp`.
        2 => Heal as heal {
            /// Who is healed.
            target: ActorId,
            /// By how much.
            amount: i32,
        },
        /// Add to a stat, within its bounds.
        3 => ChangeStat as change_stat {
            /// Whose.
            target: ActorId,
            /// Which.
            stat: Id,
            /// How much; it may be negative.
            by: i32,
        },
        /// Set a stat, within its bounds.
        4 => SetStat as set_stat {
            /// Whose.
            target: ActorId,
            /// Which.
            stat: Id,
            /// Its value before modifiers.
            value: i32,
        },
        /// Give a status or a perk. If the actor has it, the longer duration stands.
        5 => AddStatus as add_status {
            /// To whom.
            target: ActorId,
            /// Which.
            status: Id,
            /// For how many turns after this one; `None` is permanent.
            turns: Option<u32>,
        },
        /// Take away a status or a perk.
        6 => RemoveStatus as remove_status {
            /// From whom.
            target: ActorId,
            /// Which.
            status: Id,
        },
        /// Shove an actor until something stops it.
        7 => Push as push {
            /// Whom.
            target: ActorId,
            /// Which way.
            dir: Dir,
            /// At most how many cells.
            distance: i32,
        },
        /// Put an actor on the free cell nearest to another.
        8 => Teleport as teleport {
            /// Whom.
            target: ActorId,
            /// Where.
            to: Pos,
        },
        /// Make a monster.
        9 => Spawn as spawn {
            /// The id that it will have.
            id: ActorId,
            /// What and where.
            spawn: Box<Spawn>,
        },
        /// Take a monster out of the game without killing it. What it carried falls.
        10 => Remove as remove {
            /// Whom.
            target: ActorId,
        },
        /// Turn an actor into another kind, with the same share of its hit points.
        11 => Transform as transform {
            /// Whom.
            target: ActorId,
            /// Its new `[monster]` definition.
            kind: Id,
        },
        /// Move an actor to another side.
        12 => SetFaction as set_faction {
            /// Whom.
            target: ActorId,
            /// Its new faction.
            faction: Id,
        },
        /// Give an actor another brain. The old one's memory is kept.
        13 => SetBrain as set_brain {
            /// Whom.
            target: ActorId,
            /// Its new brain.
            brain: Id,
        },
        /// Wake a monster or put it to sleep.
        14 => SetAsleep as set_asleep {
            /// Whom.
            target: ActorId,
            /// Whether it sleeps.
            asleep: bool,
        },
        /// Hide or expose an actor. Attacking or being hurt exposes it too.
        15 => SetHidden as set_hidden {
            /// Whom.
            target: ActorId,
            /// Whether it is hidden.
            hidden: bool,
        },
        /// Make an item.
        16 => Give as give {
            /// The id that it will have.
            id: ItemId,
            /// Its `[item]` definition.
            kind: Id,
            /// Where it goes.
            to: Place,
        },
        /// Move an item, or destroy it.
        17 => Take as take_item {
            /// Which.
            item: ItemId,
            /// Where it goes; `None` destroys it.
            to: Option<Place>,
        },
        /// Change a cell's terrain.
        18 => SetTile as set_tile {
            /// Where.
            pos: Pos,
            /// To what.
            cell: Box<Cell>,
        },
        /// Set a field's intensity on some cells; 0 clears it.
        19 => SetField as set_field {
            /// Which `[field]`.
            field: Id,
            /// Each cell and its new intensity.
            cells: Vec<(Pos, u8)>,
        },
        /// Add the terrain around a cell to what the player remembers.
        20 => Reveal as reveal {
            /// The middle.
            centre: Pos,
            /// How far out.
            radius: i32,
        },
        /// Mark cells as about to be struck.
        21 => Threaten as threaten {
            /// Which.
            cells: Vec<Pos>,
            /// For how many turns after this one.
            turns: u32,
        },
        /// Make a sound, which wakes the sleepers that hear it.
        22 => Noise as noise {
            /// Where.
            pos: Pos,
            /// How many cells it carries.
            range: i32,
            /// What it is, such as `howl`.
            label: Id,
        },
        /// Tell the behaviours that listen for signals, now or on a timer.
        23 => Signal as signal {
            /// What to tell.
            signal: Signal,
            /// At the end of how many turns after this one; `None` is at once.
            after: Option<u32>,
        },
        /// Send the player to a level when the current action is over.
        24 => Travel as travel {
            /// Its `[level]` definition, with `@DEPTH` for a lower floor of an endless one.
            level: Id,
        },
        /// Add a line to the log.
        25 => Say as say {
            /// The line.
            message: Message,
        },
        /// Show something for a moment. It changes nothing.
        26 => Show as show {
            /// What.
            flash: Flash,
        },
        /// End the run.
        27 => EndRun as end_run {
            /// Whether the player won; otherwise the player is dead.
            won: bool,
            /// The sentence that tells how it ended.
            text: Text,
        },
        /// Keep or forget a piece of the mod's own state. No behaviour sees this effect.
        28 => Store as store {
            /// What it belongs to.
            scope: Scope,
            /// Its name there.
            name: Id,
            /// The value as CBOR; empty to forget it.
            value: Bytes,
        },
        /// Set one of the mod's own flags, which every mod can read. No behaviour sees this effect.
        29 => SetFlag as set_flag {
            /// Which.
            flag: Id,
            /// Its value.
            value: i32,
        },
        /// Open an encounter when this turn, or the encounter that is open, is over. Nothing
        /// happens if it is then not available.
        30 => StartEncounter as start_encounter {
            /// Its `[encounter]` definition.
            encounter: Id,
        },
        /// Strike an actor by the game's [`Rules`](crate::Rules), whatever the distance.
        31 => Attack as attack {
            /// Who strikes.
            attacker: ActorId,
            /// At whom.
            target: ActorId,
            /// The damage that the rules start from. A blow has none.
            amount: i32,
            /// Its `[damage]` type, if it has one.
            kind: Option<Id>,
            /// What it comes from. If the hook leaves this `Unknown`, the host fills it in.
            source: DamageSource,
        },
        /// Kill an actor, whatever its hit points. A behaviour may still avert the death.
        32 => Kill as kill {
            /// Whom.
            target: ActorId,
            /// Who is answerable.
            by: Option<ActorId>,
            /// What it comes from.
            source: DamageSource,
        },
        /// Replace what is laid over an actor, an item or a kind.
        33 => Override as set_overrides {
            /// Over what.
            subject: Subject,
            /// The new overrides; empty ones lift the old.
            overrides: Box<Overrides>,
        },
        /// Put on or take off a carried item. It takes no time, and is no action.
        34 => SetEquipped as set_equipped {
            /// Which.
            item: ItemId,
            /// Whether it is to be on. Whatever is in its slot then comes off.
            on: bool,
        },
        /// Set how many there are in a stack; 0 destroys it.
        35 => SetCount as set_count {
            /// Which stack.
            item: ItemId,
            /// How many.
            count: u32,
        },
        /// Make some of a stack into an item of their own, in the same place.
        36 => Split as split {
            /// The id that the new item will have.
            id: ItemId,
            /// Which stack.
            from: ItemId,
            /// How many are taken from it.
            count: u32,
        },
        /// Add an entry to a list in the mod's profile. No behaviour sees this effect.
        37 => AddToProfile as add_to_profile {
            /// The list's name.
            name: Id,
            /// The entry as CBOR.
            entry: Bytes,
        },
        /// Mark cells as about to be struck by an actor, in place of any that it was aiming at. The
        /// marks count only while it is there and is not helpless.
        38 => Aim as aim {
            /// Who is to strike.
            attacker: ActorId,
            /// Which cells.
            cells: Vec<Pos>,
            /// For how many turns after this one.
            turns: u32,
        },
    }
}

impl Effect {
    /// The actor that it is aimed at, if there is one.
    pub fn target(&self) -> Option<ActorId> {
        match *self {
            Self::Damage { target, .. }
            | Self::Heal { target, .. }
            | Self::ChangeStat { target, .. }
            | Self::SetStat { target, .. }
            | Self::AddStatus { target, .. }
            | Self::RemoveStatus { target, .. }
            | Self::Push { target, .. }
            | Self::Teleport { target, .. }
            | Self::Remove { target }
            | Self::Transform { target, .. }
            | Self::SetFaction { target, .. }
            | Self::SetBrain { target, .. }
            | Self::SetAsleep { target, .. }
            | Self::SetHidden { target, .. }
            | Self::Attack { target, .. }
            | Self::Kill { target, .. }
            | Self::Override { subject: Subject::Actor(target), .. }
            | Self::Give { to: Place::Carried(target), .. } => Some(target),
            Self::Spawn { .. }
            | Self::Give { .. }
            | Self::Take { .. }
            | Self::SetTile { .. }
            | Self::SetField { .. }
            | Self::Reveal { .. }
            | Self::Threaten { .. }
            | Self::Aim { .. }
            | Self::Noise { .. }
            | Self::Signal { .. }
            | Self::Travel { .. }
            | Self::Say { .. }
            | Self::Show { .. }
            | Self::EndRun { .. }
            | Self::Store { .. }
            | Self::SetFlag { .. }
            | Self::StartEncounter { .. }
            | Self::Override { .. }
            | Self::SetEquipped { .. }
            | Self::SetCount { .. }
            | Self::Split { .. }
            | Self::AddToProfile { .. }
            | Self::Unknown => None,
        }
    }
}

crate::record! {
    /// Cells that light up for a moment.
    #[non_exhaustive]
    pub struct Flash {
        /// Which cells, in order.
        pub cells: Vec<Pos>,
        /// What is drawn on them.
        pub glyph: char,
        /// In what colour: a name or `#rrggbb`.
        pub color: Id,
        /// Whether it goes from cell to cell, as a missile does. Otherwise it spreads from the first.
        pub travels: bool,
    }
}

crate::choice! {
    /// What a piece of a mod's state belongs to. An actor's or an item's goes when that does.
    /// An [`ActorId`], a [`GroupId`], an [`ItemId`] and a [`Pos`] convert to it.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum Scope {
        /// The whole run.
        1 => Mod,
        /// The current level.
        2 => Level,
        /// A cell of the current level.
        3 => Cell(pos: Pos),
        /// An actor.
        4 => Actor(actor: ActorId),
        /// A group of actors.
        5 => Group(group: GroupId),
        /// An item.
        6 => Item(item: ItemId),
        /// The player's profile, which outlasts the run. A run reads the copy that it took when it
        /// began, with its own changes.
        7 => Profile,
    }
}

macro_rules! scopes {
    ($($variant:ident($type:ty)),*) => {$(
        impl From<$type> for Scope {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}

scopes!(Cell(Pos), Actor(ActorId), Group(GroupId), Item(ItemId));
