//! Making levels, and going from one to another.

mod dormancy;
mod followers;
mod generate;
mod passages;
mod spawn_tables;
mod stairways;
mod survey;
mod travel;
mod vaults;
mod work_limit;

pub use dormancy::update_dormancy;
pub use generate::{VaultAttempt, attempt_vaults, generate_level};
pub use travel::{
    announce_arrival, arrive, finish_action, layout_if_new, make_level, new_level, populate,
};
pub use vaults::VaultProblem;
