//! The world, the rules, the mods and the journal as one object. Everything above plays through it.

pub mod account;
mod library;
mod mod_warnings;
mod open;
mod running;
mod summary;

pub use library::Library;
pub use open::{Request, Setup, Start};
pub use running::{DamageTaken, Game, Played};
pub use summary::{
    ActorSummary, EncounterSummary, FaultSummary, ItemSummary, OptionSummary, PlayerSummary,
    Summary, summarize,
};
