//! The state of a run, and the events that alone can change it.

mod actor;
mod apply;
mod definitions;
mod derived;
mod digest;
mod encounters;
mod event;
mod facts;
mod fault;
mod item;
mod level;
mod log;
mod roster;
mod stored;

pub use actor::Actor;
pub use apply::{Impossible, Snapshot};
pub use definitions::{definitions_to_resume, definitions_to_verify};
pub use encounters::{EncounterResult, EncounterTrigger, Encounters, Holdings, OpenEncounter};
pub use event::{Call, Decision, NewActor, NewLevel, StateKey, WorldEvent};
pub use fault::{Cause, Fault, Strikes};
pub use item::Item;
pub use level::{Level, Terrain};
pub use log::{LogLine, Tone, Word};
pub use stored::Stored;

use crate::content::{Def, Definitions, GameDef};
use roster::Roster;
use shiver_sdk::{ActorId, Id, ItemId, Scope, Signal, Text};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// How a run stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// It goes on.
    #[default]
    Playing,
    /// It ended in victory.
    Won,
    /// It ended in the player's death.
    Dead,
}

/// How an outcome is written. This is not a method, because `Outcome` is public and this is not.
pub fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Playing => "playing",
        Outcome::Won => "won",
        Outcome::Dead => "dead",
    }
}

/// Everything about a run. Others read it through `&World`; it changes only in [`World::apply`].
#[derive(Debug, Clone)]
pub struct World(State);

/// The facts of a [`World`], which hands them out only to be read.
#[derive(Debug, Clone)]
pub struct State {
    pub seed: u64,
    pub game_id: Id,
    pub game: Arc<Def<GameDef>>,
    pub defs: Arc<Definitions>,
    /// How many turns are finished.
    pub turn: u32,
    /// When the player next acts. Everyone due before then acts in this turn.
    pub clock: u64,
    pub outcome: Outcome,
    pub last_words: Text,
    pub next_id: u32,
    /// The player's level, which alone runs.
    pub here: Level,
    pub elsewhere: BTreeMap<Id, Level>,
    pub stored: Stored,
    /// Actors and items that went this turn. Their state lasts until its end, for those who react.
    pub departed: Vec<Scope>,
    pub flags: BTreeMap<Id, i32>,
    /// Signals by the turn at whose end they are sent.
    pub timers: BTreeMap<u32, Vec<Signal>>,
    pub encounters: Encounters,
    pub strikes: BTreeMap<Id, Strikes>,
    /// All of the run's, in order.
    pub faults: Vec<Fault>,
    pub log: VecDeque<LogLine>,
}

impl std::ops::Deref for World {
    type Target = State;

    fn deref(&self) -> &State {
        &self.0
    }
}

impl World {
    /// A run of `game` with nothing in it yet.
    pub fn new(seed: u64, game_id: Id, defs: Definitions) -> Result<Self, Impossible> {
        Ok(Self(State {
            seed,
            game: defs
                .games
                .get_even_if_absent(&game_id)
                .ok_or(Impossible("its game is not defined"))?
                .clone(),
            game_id,
            defs: Arc::new(defs),
            turn: 0,
            clock: 0,
            outcome: Outcome::Playing,
            last_words: Text::default(),
            next_id: ActorId::PLAYER.0,
            here: Level::default(),
            elsewhere: BTreeMap::new(),
            stored: Stored::default(),
            departed: Vec::new(),
            flags: BTreeMap::new(),
            timers: BTreeMap::new(),
            encounters: Encounters::default(),
            strikes: BTreeMap::new(),
            faults: Vec::new(),
            log: VecDeque::new(),
        }))
    }

    /// Fails unless the world is as a whole command leaves it.
    pub fn check_whole(&self) -> Result<(), Impossible> {
        self.actor(ActorId::PLAYER)
            .map(|_| ())
            .ok_or(Impossible("it leaves no player on the level"))
    }
}

impl State {
    /// The player, who is on the level between any two commands.
    pub fn player(&self) -> &Actor {
        &self.here.actors[&ActorId::PLAYER]
    }

    /// An actor that is on the current level and not dormant.
    pub fn actor(&self, id: ActorId) -> Option<&Actor> {
        self.here.actors.get(&id)
    }

    /// An item of the current level, unless it or its holder is dormant.
    pub fn item(&self, id: ItemId) -> Option<&Item> {
        let held_by_someone = |item: &Item| item.holder().is_none_or(|id| self.actor(id).is_some());
        self.here.items.get(&id).filter(|item| !item.def.about.absent && held_by_someone(item))
    }

    /// What `actor` carries, oldest first, without what is dormant.
    pub fn carried<'a>(&'a self, actor: &'a Actor) -> impl Iterator<Item = &'a Item> {
        actor.items.iter().filter_map(|&id| self.item(id))
    }

    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::Playing
    }

    /// Whether a brain or behaviour has faulted too often to be called.
    pub fn is_benched(&self, part: &Id) -> bool {
        self.strikes.get(part).is_some_and(Strikes::is_out)
    }

    /// Where `name`, a full id, is stored in `scope`.
    pub fn state_key(&self, scope: Scope, name: Id) -> StateKey {
        let level = matches!(scope, Scope::Level | Scope::Cell(_)).then(|| self.here.id.clone());
        StateKey { scope, level, name }
    }
}
