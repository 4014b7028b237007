//! Each monster asks a different question, and has an answer other than trading blows.

mod bellringer;
mod boar;
mod bonecaller;
mod brute;
mod crab;
mod eel;
mod habits;
mod harpooner;
mod hound;
mod keeper;
mod magpie;
mod ooze;
mod puffer;
mod spider;
mod wrecker;

pub use {
    bellringer::*, boar::*, bonecaller::*, brute::*, crab::*, eel::*, harpooner::*, hound::*,
    keeper::*, magpie::*, ooze::*, puffer::*, spider::*, wrecker::*,
};

use habits::{Trail, Windup};
