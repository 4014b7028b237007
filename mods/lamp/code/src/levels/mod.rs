//! The level generators, one for each region, and what the player sees on arriving.

mod cavern;
mod cellar;
mod forge;
mod island;
mod landfall;
mod noise;
mod plan;

pub use cavern::Cavern;
pub use cellar::Cellar;
pub use forge::Forge;
pub use island::Island;
pub use landfall::Landfall;
