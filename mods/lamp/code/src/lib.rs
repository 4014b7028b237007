//! The code of The Drowned Lamp.

mod brute;
mod cellar;
mod hound;
mod tonic;

use {brute::Brute, cellar::Cellar, hound::Hound, tonic::Tonic};

shiver_sdk::export!(Brute, Cellar, Hound, Tonic);
