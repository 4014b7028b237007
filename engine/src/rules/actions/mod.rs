//! Carries out actions, which are the same for the player and for monsters.

mod items;
mod perform;
mod stairs;
mod terrain;
mod time;
mod using;

pub use items::throw_path;
pub use perform::take_action;
pub use time::TimeCost;
