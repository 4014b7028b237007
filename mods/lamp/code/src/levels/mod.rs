//! The level generators, one for each zone, their decorators, and what happens on arriving.

mod cavern;
mod cellar;
mod forge;
mod island;
mod landfall;
mod noise;
mod pitch;
mod plan;
mod puzzle;
mod stranger;
mod survey;
mod variants;

pub use cavern::Cavern;
pub use cellar::Cellar;
pub use forge::Forge;
pub use island::Island;
pub use landfall::Landfall;
pub use pitch::PedlarsPitch;
pub use puzzle::Puzzle;
pub use stranger::TakeShape;
pub use variants::Variants;
