//! The code of The Drowned Lamp.

mod brute;
mod cellar;
mod coins;
mod encounters;
mod hound;
mod tonic;

use encounters::{Bones, Pedlar, Pilot, Strongbox, Wick};
use {brute::Brute, cellar::Cellar, coins::Coins, hound::Hound, tonic::Tonic};

shiver_sdk::export!(Bones, Brute, Cellar, Coins, Hound, Pedlar, Pilot, Strongbox, Tonic, Wick);
