//! What behaviours are told about.

use crate::{Actor, ActorId, DamageSource, Id, Item, ItemId, Pos};

crate::choice! {
    /// Something that a [`Behaviour`](crate::Behaviour) can listen for, or a rule that a
    /// [`Rules`](crate::Rules) part replaces.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum Topic {
        /// [`on_turn_end`](crate::Behaviour::on_turn_end)
        1 => TurnEnd,
        /// [`before_action`](crate::Behaviour::before_action)
        2 => Action,
        /// [`before_effect`](crate::Behaviour::before_effect)
        3 => Effect,
        /// [`on_use`](crate::Behaviour::on_use)
        4 => Use,
        /// [`on_field_turn`](crate::Behaviour::on_field_turn)
        5 => Field,
        /// [`Event::Moved`]
        6 => Moved,
        /// [`Event::Attacked`]
        7 => Attacked,
        /// [`Event::Damaged`]
        8 => Damaged,
        /// [`Event::Died`]
        9 => Died,
        /// [`Event::Spawned`]
        10 => Spawned,
        /// [`Event::Arrived`]
        11 => Arrived,
        /// [`Event::ItemMoved`]
        12 => ItemMoved,
        /// [`Event::Equipped`]
        13 => Equipped,
        /// [`Event::Landed`]
        14 => Landed,
        /// [`Event::Status`]
        15 => Status,
        /// [`Event::StatChanged`]
        16 => StatChanged,
        /// [`Event::TileChanged`]
        17 => TileChanged,
        /// [`Event::Signal`]
        18 => Signal,
        /// [`Event::Used`]
        19 => Used,
        /// [`Event::Chose`]
        20 => Chose,
        /// [`before_effect`](crate::Behaviour::before_effect), for the damage that its actor deals
        21 => Dealing,
        /// [`Event::Died`], for the player alone. [`Topic::Died`] includes this.
        22 => PlayerDied,
        /// [`Event::Ended`]
        23 => Ended,
        /// [`before_death`](crate::Behaviour::before_death)
        24 => Death,
        /// [`on_look`](crate::Behaviour::on_look)
        25 => Look,
        /// [`attack_table`](crate::Rules::attack_table)
        26 => AttackTable,
        /// [`action_time`](crate::Rules::action_time)
        27 => ActionTime,
        /// [`notice_chance`](crate::Rules::notice_chance)
        28 => NoticeChance,
        /// [`on_kill`](crate::Rules::on_kill)
        29 => Kill,
        /// [`Event::Stranded`]
        30 => Stranded,
    }
}

crate::open_choice! {
    /// Something that has happened. The world may have moved on since, so check before relying on it.
    pub enum Event {
        /// An actor stepped, was pushed or was teleported.
        1 => Moved as moved {
            /// Who.
            actor: ActorId,
            /// From where.
            from: Pos,
            /// To where.
            to: Pos,
        },
        /// An actor struck a blow at another.
        2 => Attacked as attacked {
            /// Who.
            attacker: ActorId,
            /// At whom.
            target: ActorId,
            /// How the roll fell.
            strike: Strike,
        },
        /// An actor lost hit points.
        3 => Damaged as damaged {
            /// Who.
            target: ActorId,
            /// How many.
            amount: i32,
            /// The `[damage]` type, if it had one.
            kind: Option<Id>,
            /// Whose doing it was.
            by: Option<ActorId>,
            /// What it came from.
            source: DamageSource,
        },
        /// An actor died. If that is the player, the run ends once the behaviours have been told.
        4 => Died as died {
            /// As it last was.
            actor: Actor,
            /// Whose doing it was.
            by: Option<ActorId>,
            /// What it came from.
            source: DamageSource,
        },
        /// An actor was made, with its level or later.
        5 => Spawned as spawned {
            /// Who.
            actor: ActorId,
        },
        /// The player came to a level.
        6 => Arrived as arrived {
            /// Which.
            level: Id,
            /// Whether for the first time.
            first_visit: bool,
        },
        /// An item was picked up, dropped, given or taken.
        7 => ItemMoved as item_moved {
            /// As it now is.
            item: Item,
            /// Who held it before.
            from: Option<ActorId>,
        },
        /// An item was put on or taken off.
        8 => Equipped as equipped {
            /// By whom.
            actor: ActorId,
            /// Which.
            item: ItemId,
            /// Whether it is now on.
            on: bool,
        },
        /// A thrown item came down.
        9 => Landed as landed {
            /// As it now is.
            item: Item,
            /// Who threw it.
            by: ActorId,
            /// Whom it struck.
            hit: Option<ActorId>,
            /// The cells of its `splash`, nearest first; without one, the cell that it reached.
            cells: Vec<Pos>,
        },
        /// A status began or ended.
        10 => Status as status {
            /// On whom.
            actor: ActorId,
            /// Which.
            status: Id,
            /// Whether it began.
            gained: bool,
        },
        /// A stat's value before modifiers changed, other than by damage.
        11 => StatChanged as stat_changed {
            /// Whose.
            actor: ActorId,
            /// Which.
            stat: Id,
            /// What it was.
            from: i32,
            /// What it is.
            to: i32,
        },
        /// A cell's terrain changed.
        12 => TileChanged as tile_changed {
            /// Where.
            pos: Pos,
            /// The kind it was.
            from: Id,
            /// The kind it is.
            to: Id,
        },
        /// A mod sent a signal, or its timer ran out.
        13 => Signal as signal {
            /// What it said.
            signal: Signal,
        },
        /// An item or an ability was used.
        14 => Used as used {
            /// By whom and on what.
            usage: Usage,
        },
        /// The player chose an option of an encounter.
        15 => Chose as chose {
            /// Its `[encounter]` definition.
            encounter: Id,
            /// The option's id.
            option: Id,
        },
        /// The run is ending, and nothing can change that. What a behaviour says now is shown on the
        /// end screen.
        16 => Ended as ended {
            /// Whether the player won.
            won: bool,
        },
        /// An actor lost the way of moving by which it could be on its cell, as when a flight ends
        /// over a chasm.
        17 => Stranded as stranded {
            /// Who.
            actor: ActorId,
        },
    }
}

impl Event {
    /// The topic under which it is heard.
    pub fn topic(&self) -> Topic {
        match self {
            Self::Moved { .. } => Topic::Moved,
            Self::Attacked { .. } => Topic::Attacked,
            Self::Damaged { .. } => Topic::Damaged,
            Self::Died { actor, .. } if actor.is_player() => Topic::PlayerDied,
            Self::Died { .. } => Topic::Died,
            Self::Ended { .. } => Topic::Ended,
            Self::Stranded { .. } => Topic::Stranded,
            Self::Spawned { .. } => Topic::Spawned,
            Self::Arrived { .. } => Topic::Arrived,
            Self::ItemMoved { .. } => Topic::ItemMoved,
            Self::Equipped { .. } => Topic::Equipped,
            Self::Landed { .. } => Topic::Landed,
            Self::Status { .. } => Topic::Status,
            Self::StatChanged { .. } => Topic::StatChanged,
            Self::TileChanged { .. } => Topic::TileChanged,
            Self::Signal { .. } => Topic::Signal,
            Self::Used { .. } => Topic::Used,
            Self::Chose { .. } => Topic::Chose,
            Self::Unknown => Topic::Unknown,
        }
    }
}

crate::choice! {
    /// How an attack's roll fell.
    #[derive(Copy, Eq)]
    #[non_exhaustive]
    pub enum Strike {
        /// The attacker missed.
        1 => Miss,
        /// The target blocked it.
        2 => Block,
        /// It hit.
        3 => Hit,
        /// It hit, for a multiple of the most damage.
        4 => Critical,
    }
}

impl Strike {
    /// Whether it hit, critically or not.
    pub fn landed(self) -> bool {
        matches!(self, Self::Hit | Self::Critical)
    }
}

crate::record! {
    /// A message from one hook to the behaviours that listen. A name converts to it.
    #[non_exhaustive]
    pub struct Signal {
        /// What it means, as `mod:name`.
        pub name: Id,
        /// A number that goes with it.
        pub value: i32,
        /// An actor it concerns, whose own behaviours hear it too.
        pub actor: Option<ActorId>,
        /// A cell it concerns, whose tile's behaviours hear it too.
        pub pos: Option<Pos>,
        /// An item it concerns, whose own behaviours hear it too.
        pub item: Option<ItemId>,
    }
}

impl Signal {
    /// A signal with nothing but a name.
    pub fn new(name: impl Into<Id>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Adds a number.
    pub fn value(self, value: i32) -> Self {
        Self { value, ..self }
    }

    /// Makes it concern an actor.
    pub fn actor(self, actor: ActorId) -> Self {
        Self { actor: Some(actor), ..self }
    }

    /// Makes it concern a cell.
    pub fn at(self, pos: Pos) -> Self {
        Self { pos: Some(pos), ..self }
    }

    /// Makes it concern an item.
    pub fn item(self, item: ItemId) -> Self {
        Self { item: Some(item), ..self }
    }
}

impl From<&str> for Signal {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

crate::record! {
    /// One use of an item or an ability.
    #[non_exhaustive]
    pub struct Usage {
        /// Who uses it.
        pub user: ActorId,
        /// The item, if it is one.
        pub item: Option<ItemId>,
        /// The ability, if there is one.
        pub ability: Option<Id>,
        /// The cell aimed at; the user's own if it needs no target.
        pub target: Pos,
        /// The cells that its shape covers.
        pub cells: Vec<Pos>,
        /// The actors on those cells, in the cells' order.
        pub actors: Vec<ActorId>,
    }
}
