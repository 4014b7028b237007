//! The encounters that need code. The rest are in `data/`.
//!
//! Each has an enum of its choices. The names of the variants become the ids of the options, which
//! recordings and bots use.

mod bones;
mod gold;
mod grudge;
mod hatch;
mod pedlar;
mod pilot;
mod relight;
mod sea_chest;
mod strongbox;
mod wick;

pub use bones::Bones;
pub use grudge::Grudge;
pub use hatch::Hatch;
pub use pedlar::Pedlar;
pub use pilot::Pilot;
pub use relight::Relight;
pub use sea_chest::SeaChest;
pub use strongbox::Strongbox;
pub use wick::Wick;
