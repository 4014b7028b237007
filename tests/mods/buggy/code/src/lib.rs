//! The code of ten mods, each of which hides one bug that needs a rare situation.
//!
//! Each mod is a folder beside this crate, and uses only its own parts. They share one module, so
//! that there is only one to build. A mod's setting `fixed` switches its fix on.

mod appraiser;
mod fever;
mod grapnel;
mod lightning;
mod puzzle_box;
mod scavenger;
mod shadow;
mod skirmisher;
mod sniper;
mod tracker;

use appraiser::Appraiser;
use fever::{Bite, Chill, Fever};
use grapnel::Grapnel;
use lightning::Lightning;
use puzzle_box::{Fanfare, PuzzleBox};
use scavenger::Scavenger;
use shadow::Shadow;
use skirmisher::Skirmisher;
use sniper::Sniper;
use tracker::Tracker;

shiver_sdk::export!(
    Appraiser, Bite, Chill, Fanfare, Fever, Grapnel, Lightning, PuzzleBox, Scavenger, Shadow,
    Skirmisher, Sniper, Tracker,
);
