//! The brains and behaviours that every game can use.

mod hunter;
mod idle;
mod mend;
mod skeleton;

use {hunter::Hunter, idle::Idle, mend::Mend, skeleton::Skeleton};

shiver_sdk::export!(Hunter, Idle, Mend, Skeleton);
