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

/// Compiles the manual's Rust.
#[cfg(doctest)]
#[doc = include_str!("../../docs/encounters.md")]
struct Manual;

mod cli;
mod content;
mod diagnostic;
mod game;
mod home;
mod journal;
mod lab;
mod player;
mod rules;
mod sandbox;
mod scene;
mod tui;
mod web;
mod workbench;
mod world;

/// The inner modules, for tests, benchmarks and fuzzers. Nothing here is promised.
#[cfg(feature = "unstable")]
#[doc(hidden)]
pub mod unstable {
    macro_rules! open {
        ($($module:ident)*) => {$(
            pub mod $module {
                pub use crate::$module::*;
            }
        )*};
    }

    open!(content diagnostic game journal lab player rules sandbox scene tui workbench world);
}

#[doc(hidden)]
pub use cli::main;
pub use diagnostic::Error;
pub use game::{
    ActorSummary, EncounterSummary, FaultSummary, Game, OptionSummary, Options, Played,
    PlayerSummary, Summary,
};
pub use shiver_sdk::{Action, ActorId, Dir, Id, ItemId, Pos, Refusal, Way};
pub use world::Outcome;
