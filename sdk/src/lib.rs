//! Write monsters, levels and rules for Shiver.
//!
//! A monster is a struct and one method. The struct is its memory: the host keeps it between
//! turns, in the save.
//!
//! ```
//! use shiver_sdk::prelude::*;
//!
//! #[derive(Default, Serialize, Deserialize)]
//! struct Hound {
//!     last_seen: Option<Pos>,
//! }
//!
//! impl Monster for Hound {
//!     fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
//!         if let Some(prey) = turn.nearest_enemy() {
//!             self.last_seen = Some(prey.pos);
//!             return turn.attack_or_approach(prey);
//!         }
//!         if let Some(pos) = self.last_seen
//!             && let Some(step) = turn.step_toward(pos)
//!         {
//!             return step;
//!         }
//!         turn.wander()
//!     }
//! }
//!
//! shiver_sdk::export!(Hound);
//! ```
//!
//! A mod's code is made of *parts*. Each is a type that implements one of these traits, and the
//! mod's data refers to it by the type's name in snake case:
//!
//! | Trait | Named in data by | Decides |
//! |---|---|---|
//! | [`Monster`] | `brain = "hound"` | what an actor does |
//! | [`Behaviour`] | `behaviours = ["cursed"]` | how an item, status, tile or the world reacts |
//! | [`Encounter`] | `code = "dice_game"` | what comes of the player's choices |
//! | [`Generator`] | `generator = "cellar"` | what a level looks like |
//! | [`Rules`] | `rules = "duel"` | how attacks, time and noticing work in a game |
//! | [`Migration`] | `state_version = 2` | how stored state follows a change of shape |
//! | [`Bot`] | the flag `--bot tactician` | what the player does in a measured run |
//!
//! Every hook is given a [`Context`], through which it asks questions and requests [`Effect`]s.
//! [`kit`] runs a brain on an ASCII map under plain `cargo test`.
//!
//! In the sandbox `println!` prints nothing (use [`log!`]), there is no clock or file, and a
//! `static` is reset every turn.
#![warn(missing_docs)]

#[doc(hidden)]
pub mod abi;
mod cbor;
mod dice;
#[doc(hidden)]
pub mod facts;
pub mod geometry;
mod hooks;
pub mod kit;
mod rules;
pub mod standard;
mod vocabulary;
#[doc(hidden)]
pub mod wire;

pub use dice::Dice;
pub use geometry::{Dir, Grid, Pos, Rect};
pub use hooks::*;
pub use rand;
pub use rules::*;
pub use vocabulary::*;

/// Everything a mod usually needs: `use shiver_sdk::prelude::*;`.
pub mod prelude {
    pub use crate::geometry::{Dir, Grid, Pos, Rect};
    pub use crate::hooks::*;
    pub use crate::rules::*;
    pub use crate::vocabulary::*;
    pub use crate::{Dice, log, standard};
    pub use rand::RngExt as _;
    pub use rand::seq::{IndexedRandom as _, SliceRandom as _};
    pub use serde::{Deserialize, Serialize};
}
