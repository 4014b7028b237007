//! Perception and the answers to queries.
//!
//! They are written once, over the trait [`Facts`], which both the host's world and the test kit's
//! map implement.

mod answer;
mod cache;
mod fuel;
mod gait;
mod light;
mod perceive;
mod reach;
mod routes;
mod search;
mod sight;
mod standing;
mod step;
mod world;

pub use answer::{QueryOrigin, answer_query};
pub use cache::DistanceMapCache;
pub use fuel::FuelSpent;
pub use gait::Gait;
pub use light::{FULL_LIGHT, Light, light_at, light_in};
pub use perceive::{perceive, perceive_briefly};
pub use reach::{line_of_fire, within_reach};
pub use sight::{sees, sees_cell, sight_of};
pub use standing::{free_cell_near, is_free};
pub use world::Facts;
