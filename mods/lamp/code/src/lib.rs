//! The code of The Drowned Lamp.
//!
//! Each struct in `export!` is a part that the mod's data can name, in snake case: `KnockBack` is
//! `knock_back`. A part's fields are its memory, and saves store them by name. To rename a field,
//! or change its shape, takes a `Migration`.

mod abilities;
mod corridor;
mod encounters;
mod growth;
mod hazards;
mod items;
mod knockback;
mod levels;
mod monsters;
mod tactician;
mod tide;
mod weapons;

use abilities::{Dash, Rally, Shove, Whirl};
use encounters::{Bones, Pedlar, Pilot, Relight, Strongbox, Wick};
use growth::{Growth, LevelUp};
use hazards::{Coals, Floundering, Vents, Web};
use items::{Blink, Chart, Coins, Flare};
use levels::{Cavern, Cellar, Forge, Island, Landfall};
use monsters::{
    Bellringer, Boar, Bonecaller, Brute, Crab, Eel, Gassy, Harpooner, Hound, Keeper, LastLight,
    Lurcher, Magpie, Puffer, Spider, Split, Venom, Wrecker,
};
use tactician::Tactician;
use tide::Tide;
use weapons::{Deadeye, KnockBack, Lunge, Surprise, Sweep};

shiver_sdk::export! {
    Bellringer, Boar, Bonecaller, Brute, Crab, Eel, Harpooner, Hound, Keeper, Lurcher, Magpie, Puffer,
    Spider, Wrecker, Gassy, LastLight, Split, Venom,
    Dash, Rally, Shove, Whirl, Growth, LevelUp,
    Blink, Chart, Coins, Flare, Deadeye, KnockBack, Lunge, Surprise, Sweep,
    Cavern, Cellar, Forge, Island, Landfall, Coals, Floundering, Tide, Vents, Web,
    Bones, Pedlar, Pilot, Relight, Strongbox, Wick,
    Tactician,
}
