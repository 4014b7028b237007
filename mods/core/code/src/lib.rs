//! The brains and behaviours that every game can use.

mod fall;
mod fields;
mod hunter;
mod idle;
mod items;
mod mend;
mod properties;
mod skeleton;
mod statuses;

use fall::Fall;
use fields::{Drift, Fire, Soak};
use hunter::Hunter;
use idle::Idle;
use items::{Draught, Shatter};
use mend::Mend;
use skeleton::Skeleton;
use statuses::{Burning, Poisoned, Rooted, Shielded};

shiver_sdk::export!(
    Burning, Draught, Drift, Fall, Fire, Hunter, Idle, Mend, Poisoned, Rooted, Shatter, Shielded,
    Skeleton, Soak
);
