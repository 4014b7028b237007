//! The brains and behaviours that every game can use.

mod fields;
mod hunter;
mod idle;
mod items;
mod mend;
mod skeleton;
mod statuses;

use fields::{Drift, Fire, Soak};
use items::{Draught, Shatter};
use statuses::{Burning, Poisoned, Rooted, Shielded};
use {hunter::Hunter, idle::Idle, mend::Mend, skeleton::Skeleton};

shiver_sdk::export!(
    Burning, Draught, Drift, Fire, Hunter, Idle, Mend, Poisoned, Rooted, Shatter, Shielded,
    Skeleton, Soak
);
