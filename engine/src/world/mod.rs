//! The state of a run, and the events that alone can change it.
//!
//! A [`World`] wraps a [`WorldState`] and lends it out only to be read. Every change is a
//! [`WorldEvent`] that is passed to [`World::apply`].

mod actor;
mod appearance;
mod apply;
mod chronicle;
mod definitions;
mod digest;
mod dormant;
mod encounters;
mod error;
mod event;
mod facts;
mod fault;
mod id_map;
mod item;
mod level;
mod level_order;
mod lights;
mod log;
mod mod_state;
mod outcome;
mod pilot;
mod profile;
mod renames;
mod stat_words;
mod state;
mod stats;
mod terrain;

pub use actor::Actor;
pub use appearance::{Appearance, known_overrides};
pub use apply::{Snapshot, World, WorldCheckpoint};
pub use chronicle::Chronicle;
pub use definitions::definitions_to_resume;
pub use dormant::DormantThings;
pub use encounters::{
    EncounterResult, EncounterTrigger, Encounters, HeldItem, Holdings, MetRecord, OpenEncounter,
};
pub use error::WorldError;
pub use event::{Call, Decision, NewActor, NewLevel, WorldEvent};
pub use fault::{Cause, Fault, FaultCount};
pub use item::Item;
pub use level::Level;
pub use level_order::LevelOrder;
pub use log::{LogLine, Tone, Word};
pub use mod_state::{ModState, StateKey};
pub use outcome::{Outcome, outcome_name};
pub use pilot::Pilot;
pub use profile::{ProfileWrite, ProfileWrites, joined_lists, list_of_one};
pub use renames::{Renames, find_renames, game_once_called};
pub use state::WorldState;
pub use terrain::Terrain;
