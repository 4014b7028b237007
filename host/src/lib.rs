//! Shiver, a moddable roguelike, as a library: open a game, send a command, read the summary.
//!
//! ```
//! use shiver::{Action, Dir, Options};
//!
//! let mut game = Options::new().game("classic").seed(7).open()?;
//! game.play(Action::Move(Dir::East))?;
//! assert_eq!(game.summary().turn, 1);
//! # Ok::<(), shiver::Error>(())
//! ```
//!
//! To write a mod, use the `shiver-sdk` crate.

/// Makes the Rust in these pages of the manual doctests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/hooks.md")]
#[doc = include_str!("../../docs/encounters.md")]
#[doc = include_str!("../../docs/games.md")]
struct Manual;

mod api;
mod cli;
mod disk;
mod lab;
mod loader;
mod mod_selection;
mod patience;
mod sandbox;
mod session;
mod threads;
mod tui;
mod web;
mod word_diff;
mod workbench;

// This lets the engine's modules be named like this crate's own, as in `crate::world::World`.
use shiver_engine::{
    browser, content, diagnostic, game, journal, player, profile, replay, rules, scene, storage,
    words, world,
};

/// The inner modules, for tests, benchmarks and fuzzers. Nothing here is promised.
#[cfg(feature = "unstable")]
#[doc(hidden)]
pub mod unstable {
    pub use shiver_engine::*;

    macro_rules! expose {
        ($($module:ident)*) => {$(
            pub mod $module {
                pub use crate::$module::*;
            }
        )*};
    }

    expose!(disk lab loader sandbox tui web workbench);
}

pub use api::{Error, Game, Options, Played};
#[doc(hidden)]
pub use cli::main;
pub use game::{
    ActorSummary, EncounterSummary, FaultSummary, ItemSummary, OptionSummary, PlayerSummary,
    Summary,
};
pub use shiver_sdk::{Action, ActorId, Dir, Id, Input, ItemId, Pos, Refusal, Way};
pub use world::Outcome;
