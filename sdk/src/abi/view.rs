//! What the host gives a hook.

use super::{Layout, Role};
use crate::wire::{Bytes, Malformed, Reader};
use crate::{
    Action, Actor, ActorId, Attack, Death, Effect, Effort, Event, Id, Input, Item, ItemId,
    LevelInfo, Noise, Notice, Pos, Question, Refusal, Scope, Topic, Usage,
};

crate::record! {
    /// A hook's one argument.
    pub struct View {
        /// The part being called, as `mod:name`.
        pub part: Id,
        /// The turn being played, from 1; 0 while the game is set up.
        pub turn: u32,
        /// The key of this call's dice.
        pub dice: u64,
        /// The first id free for spawns and items.
        pub next_id: u32,
        /// What the part last stored, as CBOR; empty at first.
        pub memory: Bytes,
        /// Which hook is called, and that hook's arguments.
        pub occasion: Occasion,
        /// The actor, item or cell that the part belongs to.
        pub owner: Owner,
    }
}

crate::choice! {
    /// Why a hook is called.
    pub enum Occasion {
        /// A brain is to choose an action.
        1 => MonsterTurn(perception: Box<Perception>),
        /// A level is to be made or decorated.
        2 => Generate(brief: Box<Brief>),
        /// Everyone due has acted.
        3 => TurnEnd,
        /// Something happened.
        4 => Event(event: Box<Event>),
        /// An actor is about to act.
        5 => Action(actor: ActorId, action: Action),
        /// An effect is about to land.
        6 => Effect(effect: Box<Effect>),
        /// An item or ability is used.
        7 => Use(usage: Box<Usage>),
        /// A field, with these cells, is to be updated.
        8 => Field(cells: Vec<(Pos, u8)>),
        /// The view's memory is to go from this version to the next.
        9 => Migrate(version: u32, scope: Scope, name: Id),
        /// An encounter is to say whether it can start, by not refusing.
        10 => EncounterAvailable,
        /// An encounter is to give its first page.
        11 => EncounterStart,
        /// The player chose the [`Offer`](super::Offer) with this id and value, and answered its
        /// question if it has one.
        12 => EncounterChoice(option: Id, value: Bytes, answer: Option<Input>),
        /// A bot is to choose the player's action.
        13 => BotTurn(perception: Box<Perception>),
        /// A bot is to choose one of an encounter's options.
        14 => BotChoice(encounter: Id, options: Vec<Id>),
        /// A bot is to answer the question of the option that it chose.
        15 => BotAnswer(encounter: Id, option: Id, question: Question),
        /// An actor is about to die.
        16 => Death(death: Death),
        /// The player is looking at this cell.
        17 => Look(pos: Pos),
        /// The rules are to give an attack's table.
        18 => Attack(attack: Box<Attack>),
        /// The rules are to give an action's time.
        19 => Effort(effort: Box<Effort>),
        /// The rules are to give the chance of noticing.
        20 => Notice(notice: Box<Notice>),
        /// The rules are to reward a monster's death.
        21 => Kill(death: Death),
    }
}

impl View {
    /// Reads a view, but only the occasions whose tags are bits of `OCCASIONS`.
    #[inline]
    pub fn take_only<const OCCASIONS: u64>(input: &mut Reader) -> Result<Self, Malformed> {
        let mut frame = input.frame()?;
        Ok(Self {
            part: frame.field()?,
            turn: frame.field()?,
            dice: frame.field()?,
            next_id: frame.field()?,
            memory: frame.field()?,
            occasion: Occasion::take_only::<OCCASIONS>(&mut frame)?,
            owner: frame.field()?,
        })
    }
}

impl Occasion {
    /// The occasions on which a part in `role` is called, with a bit for each tag.
    pub(super) const fn tags_for(role: Role) -> u64 {
        const fn from_to(first: u32, last: u32) -> u64 {
            (2 << last) - (1 << first)
        }
        match role {
            Role::Brain => 1 << 1,
            Role::Generator => 1 << 2,
            Role::Behaviour => from_to(3, 8) | from_to(16, 17),
            Role::Migration => 1 << 9,
            Role::Encounter => from_to(10, 12),
            Role::Bot => from_to(13, 15),
            Role::Rules | Role::Unknown => u64::MAX,
        }
    }

    /// The names of the exported functions that take a view.
    pub const HOOKS: [&str; 21] = [
        "on_monster_turn",
        "on_generate_level",
        "on_turn_end",
        "on_event",
        "before_action",
        "before_effect",
        "on_use",
        "on_field_turn",
        "on_migrate",
        "is_encounter_available",
        "on_encounter_start",
        "on_encounter_choice",
        "on_bot_turn",
        "on_bot_choice",
        "on_bot_answer",
        "before_death",
        "on_look",
        "attack_table",
        "action_time",
        "notice_chance",
        "on_kill",
    ];

    /// The index of this occasion's hook in [`Self::HOOKS`].
    pub fn hook_index(&self) -> usize {
        match self {
            Self::MonsterTurn(_) => 0,
            Self::Generate(_) => 1,
            Self::TurnEnd => 2,
            Self::Event(_) | Self::Unknown => 3,
            Self::Action(..) => 4,
            Self::Effect(_) => 5,
            Self::Use(_) => 6,
            Self::Field(_) => 7,
            Self::Migrate(..) => 8,
            Self::EncounterAvailable => 9,
            Self::EncounterStart => 10,
            Self::EncounterChoice(..) => 11,
            Self::BotTurn(_) => 12,
            Self::BotChoice(..) => 13,
            Self::BotAnswer(..) => 14,
            Self::Death(_) => 15,
            Self::Look(_) => 16,
            Self::Attack(_) => 17,
            Self::Effort(_) => 18,
            Self::Notice(_) => 19,
            Self::Kill(_) => 20,
        }
    }

    /// The topic that a behaviour or a rules part must list to be called on this occasion. Parts in
    /// other roles need none.
    pub fn topic(&self) -> Option<Topic> {
        Some(match self {
            Self::TurnEnd => Topic::TurnEnd,
            Self::Event(event) => event.topic(),
            Self::Action(..) => Topic::Action,
            Self::Effect(_) => Topic::Effect,
            Self::Use(_) => Topic::Use,
            Self::Field(_) => Topic::Field,
            Self::Death(_) => Topic::Death,
            Self::Look(_) => Topic::Look,
            Self::Attack(_) => Topic::AttackTable,
            Self::Effort(_) => Topic::ActionTime,
            Self::Notice(_) => Topic::NoticeChance,
            Self::Kill(_) => Topic::Kill,
            Self::MonsterTurn(_)
            | Self::Generate(_)
            | Self::Migrate(..)
            | Self::EncounterAvailable
            | Self::EncounterStart
            | Self::EncounterChoice(..)
            | Self::BotTurn(_)
            | Self::BotChoice(..)
            | Self::BotAnswer(..)
            | Self::Unknown => return None,
        })
    }

    /// The name of the exported function that handles this occasion.
    pub fn hook(&self) -> &'static str {
        Self::HOOKS[self.hook_index()]
    }
}

crate::record! {
    /// The thing whose brain or behaviour is called. Every field is `None` for a behaviour of the
    /// whole world.
    #[derive(Eq, PartialOrd, Ord)]
    pub struct Owner {
        /// The monster, the status's bearer, the item's holder, the ability's user, or whoever is
        /// on the tile.
        pub actor: Option<ActorId>,
        /// The definition that names the behaviour.
        pub kind: Option<Id>,
        /// The item.
        pub item: Option<ItemId>,
        /// The tile's cell.
        pub cell: Option<Pos>,
    }
}

crate::record! {
    /// What a monster knows at the start of its turn.
    pub struct Perception {
        /// The monster itself.
        pub me: Actor,
        /// The actors it sees, nearest first.
        pub actors: Vec<Actor>,
        /// The items it sees on the floor, nearest first.
        pub items: Vec<Item>,
        /// What it has heard since it last acted.
        pub noises: Vec<Noise>,
        /// Bit `n` is set if it can step in direction `n`.
        pub free: u8,
        /// Bit `n` is set if a blow in direction `n` cuts no corner.
        pub reachable: u8,
        /// How many cells its blows reach.
        pub reach: i32,
        /// Its last action, as the rules interpreted it. This is `Unknown` before its first.
        pub last_action: Action,
        /// Why that was refused, if it was.
        pub refusal: Option<Refusal>,
        /// Whether `actors` has only its enemies, and `items` is empty. The queries `SeenActors` and
        /// `SeenItems` then give them whole.
        pub is_brief: bool,
    }
}

crate::record! {
    /// The level that a generator is to make.
    pub struct Brief {
        /// The level's id, depth and size.
        pub level: LevelInfo,
        /// Whether a level lies above it.
        pub has_way_up: bool,
        /// Whether a level lies below it.
        pub has_way_down: bool,
        /// The level as earlier generators left it. At first every cell holds the level's `fill`.
        pub layout: Layout,
    }
}
