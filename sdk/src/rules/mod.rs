//! What a game's [`Rules`](crate::Rules) are asked, and what they answer.

mod roll;
mod situations;
mod table;

pub use roll::Roll;
pub use situations::{Attack, Effort, Notice};
pub use table::{AttackRow, AttackTable};
