//! The code of The Drowned Lamp.

mod abilities;
mod encounters;
mod growth;
mod hazards;
mod items;
mod knock;
mod levels;
mod monsters;
mod tactician;
mod tide;
mod weapons;

use {
    abilities::*, encounters::*, growth::*, hazards::*, items::*, levels::*, monsters::*,
    tactician::*, tide::*, weapons::*,
};

shiver_sdk::export! {
    Bellringer, Boar, Bonecaller, Brute, Crab, Eel, Harpooner, Hound, Keeper, Lurcher, Magpie, Puffer,
    Spider, Wrecker, Gassy, LastLight, Split, Venom,
    Dash, Rally, Shove, Whirl, Growth, LevelUp,
    Blink, Chart, Coins, Flare, Deadeye, KnockBack, Lunge, Surprise, Sweep,
    Cavern, Cellar, Forge, Island, Landfall, Coals, Floundering, Tide, Vents, Web,
    Bones, Pedlar, Pilot, Relight, Strongbox, Wick,
    Tactician,
}
