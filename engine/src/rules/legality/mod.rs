//! Which actions the rules allow, and which encounters may start. Nothing here changes the world or
//! calls a mod.

mod actions;
mod aiming;
pub mod conditions;
mod explain;
mod questions;
mod shapes;
mod stairs;

pub use actions::check;
pub use aiming::usage;
pub use conditions::is_eligible;
pub use explain::explain;
pub use questions::{MAX_ANSWER_LENGTH, check_answer, items_to_pick, usual_answer};
pub use shapes::splash;
pub use stairs::{StairsLead, is_stranded, where_stairs_lead};
