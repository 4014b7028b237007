//! Runs one hook of a part on an ASCII map, under plain `cargo test` and with no WebAssembly.
//!
//! ```
//! use shiver_sdk::{kit::Map, prelude::*};
//!
//! #[derive(Default, Serialize, Deserialize)]
//! struct Wolf;
//!
//! impl Monster for Wolf {
//!     fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
//!         turn.nearest_enemy().map_or(Action::Wait, |prey| turn.attack_or_approach(prey))
//!     }
//! }
//!
//! let map = Map::new("
//!     @...w
//!     .###.");
//! assert_eq!(map.decide('w', &mut Wolf).action, Action::Move(Dir::West));
//! ```
//!
//! The kit runs one hook and reports what it asked for. It applies no action or effect to the map.
//! To test anything that needs the rules, such as a fight or a definition, write a scenario.

mod facts;
mod hooks;
mod map;
mod results;
mod run;

pub use map::Map;
pub use results::{Decision, Reaction, Shown};
