//! The rules: what one command does to the world. Mods' code is reached through [`Mods`] alone.
//!
//! No module here uses one from a row above its own.
//!
//! | Module | Its job | Its state |
//! |---|---|---|
//! | `commands`, `begin`, `reload`, `migration`, `preview`, `odds` | What the rest of the engine calls | |
//! | `scheduler` | The order of a turn | `MonsterQueue` |
//! | `encounters`, `actions` | Playing an encounter; carrying out an action | `EncounterRunner` |
//! | `levels` | Making levels, and going between them | |
//! | `dispatcher` | Calling hooks, and making their replies happen | `Dispatcher` |
//! | `consequences` | Attacks, deaths, noticing and the end of the run, which hooks help to decide | |
//! | `hooks` | One call to a hook, which changes nothing; asking the game's rules | `TurnBudget` |
//! | `effects` | What each effect may ask for, what it costs and what it does | |
//! | `changes`, `legality`, `situations` | The basic changes to the world; which actions are allowed; what the game's rules are told | `Changes` |
//! | `event_log`, `listeners` | The command's events; which behaviours hear what | `EventLog` |
//! | `mods`, `hook_target`, `dice` | The way to mods' code; who a hook is called on; keys for dice | |
//!
//! A function takes the smallest of these that it can work with. One that takes `&mut EventLog` can
//! record facts, one that takes `&mut Changes` can also queue events for behaviours, and only one
//! that takes `&mut Dispatcher`, or its trait `HookRunner`, can run a mod's code.
//!
//! How an attack comes out, how long an action takes and who notices whom are not here. A game's own
//! part decides them, or else `shiver_sdk::standard`.

mod actions;
mod begin;
mod changes;
mod commands;
mod consequences;
mod console_expression;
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
mod odds;
mod preview;
mod reload;
mod scheduler;
mod situations;

pub use begin::{Opening, ProfileCopy, begin};
pub use commands::{abandon, act, choose, conjure, open};
pub use console_expression::evaluate_lua;
pub use dice::DiceKey;
pub use dispatcher::CommandResult;
pub use encounters::{answer_text, chances, checked_answer, direction_name, is_available};
pub use hooks::{BYTES_PER_FIELD_CELL, call_again, field_cells};
pub use legality::conditions::{evaluate, holds, shown_texts};
pub use legality::{
    MAX_ANSWER_LENGTH, StairsLead, check, check_answer, explain, is_eligible, is_stranded,
    items_to_pick, splash, usage, usual_answer, where_stairs_lead,
};
pub use levels::{VaultAttempt, VaultProblem, attempt_vaults};
pub use migration::migrate;
pub use mods::{
    CallFailure, CallOptions, CallResult, LogEntry, Mods, QueryHandler, QueryResult, TopicSet,
    WatchesMods,
};
pub use odds::{Odds, aimed_odds, odds};
pub use preview::{foresee, look_lines};
pub use reload::{Reloaded, reload};
