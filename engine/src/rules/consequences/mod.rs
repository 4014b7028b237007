//! What follows from an action or an effect and needs hooks to decide it: an attack, a death,
//! noticing, and the end of the run.

mod attack;
mod death;
mod ending;
mod noticing;
mod runner;
mod settle;

pub use attack::{DrawnAttack, damage_of};
pub use ending::end_run;
pub use noticing::glance;
pub use runner::HookRunner;
pub use settle::settle;
