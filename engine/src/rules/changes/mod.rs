//! The basic changes to the world, from which actions and effects are built.
//!
//! A change emits its events at once, and queues whatever behaviours are to be told of it. It never
//! calls a hook, so nothing else can happen in the middle of one.

pub mod actors;
pub mod damage;
pub mod death;
pub mod footing;
pub mod items;
pub mod placement;
mod reactions;
pub mod run;
pub mod stacks;
mod state;
pub mod stats;
pub mod statuses;
pub mod terrain;

pub use state::{Changes, Checkpoint};
