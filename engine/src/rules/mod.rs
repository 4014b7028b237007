//! The rules: what one command does to the world. Mods' code is reached through [`Mods`] alone.
//!
//! No module here uses one from a row above its own.
//!
//! | Module | Its job | Its state |
//! |---|---|---|
//! | `commands`, `begin`, `reload`, `migration`, `preview` | What the rest of the engine calls | |
//! | `scheduler` | The order of a turn | `MonsterQueue` |
//! | `encounters`, `actions` | Playing an encounter; carrying out an action | `EncounterRunner` |
//! | `levels` | Making levels, and going between them | |
//! | `dispatcher` | Calling hooks, and making their replies happen | `Dispatcher` |
//! | `hooks` | One call to a hook, which changes nothing | `TurnBudget` |
//! | `effects` | What each effect may ask for, what it costs and what it does | |
//! | `changes`, `legality` | The basic changes to the world; which actions are allowed | `Changes` |
//! | `event_log`, `listeners` | The command's events; which behaviours hear what | `EventLog` |
//! | `mods`, `hook_target`, `dice` | The way to mods' code; who a hook is called on; keys for dice | |
//!
//! A function takes the smallest of these that it can work with. One that takes `&mut EventLog` can
//! record facts, one that takes `&mut Changes` can also queue events for behaviours, and only one
//! that takes `&mut Dispatcher` can run a mod's code.

mod actions;
mod begin;
mod changes;
mod commands;
mod dice;
mod dispatcher;
mod effects;
mod encounters;
mod event_log;
mod hook_target;
mod hooks;
mod legality;
mod levels;
mod listeners;
mod migration;
mod mods;
mod preview;
mod reload;
mod scheduler;

pub use begin::{Opening, begin};
pub use commands::{abandon, act, choose, conjure};
pub use dice::DiceKey;
pub use dispatcher::CommandResult;
pub use encounters::{chances, is_available};
pub use hooks::call_again;
pub use legality::{check, explain, is_eligible, is_stranded, splash, usage};
pub use levels::{VaultAttempt, VaultProblem, attempt_vaults};
pub use migration::migrate;
pub use mods::{
    CallFailure, CallOptions, CallResult, LogEntry, Mods, QueryHandler, QueryResult, TopicSet,
};
pub use preview::{Odds, foresee, odds};
pub use reload::{Reloaded, reload};
