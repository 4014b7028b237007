//! The monsters, one to a file. Each asks the player a different question, which has an answer
//! other than trading blows.
//!
//! Many of them are built from the same three pieces: `trail` to find the player, `windup` to
//! announce an attack, and `area_attack` to land it.

mod area_attack;
mod bellringer;
mod boar;
mod bonecaller;
mod brute;
mod crab;
mod eel;
mod harpooner;
mod hound;
mod keeper;
mod magpie;
mod ooze;
mod puffer;
mod spider;
mod trail;
mod windup;
mod wrecker;

pub use bellringer::Bellringer;
pub use boar::Boar;
pub use bonecaller::Bonecaller;
pub use brute::Brute;
pub use crab::Crab;
pub use eel::Eel;
pub use harpooner::Harpooner;
pub use hound::Hound;
pub use keeper::{Keeper, LastLight};
pub use magpie::Magpie;
pub use ooze::{Lurcher, Split};
pub use puffer::{Gassy, Puffer};
pub use spider::{Spider, Venom};
pub use wrecker::Wrecker;
