//! The brains and behaviours that every game can use.

mod fields;
mod hunter;
mod idle;
mod items;
mod mend;
mod properties;
mod skeleton;
mod statuses;

use fields::{Drift, Fire, Soak};
use hunter::Hunter;
use idle::Idle;
use items::{Draught, Shatter};
use mend::Mend;
use skeleton::Skeleton;
use statuses::{Burning, Poisoned, Rooted, Shielded};

shiver_sdk::export!(
    Burning, Draught, Drift, Fire, Hunter, Idle, Mend, Poisoned, Rooted, Shatter, Shielded,
    Skeleton, Soak
);
