//! One call to a hook, as a transaction: its budget, its queries, and the check of its reply.
//!
//! Nothing here changes the world, so hooks can be called for previews and from within queries.

mod brains;
mod budget;
mod call_dice;
mod caller;
mod field_limits;
mod incident;
mod intercept;
mod page_check;
mod queries;
mod record_size;
mod repeat;
mod reply;
mod reply_check;
pub mod rulebook;
mod table_check;

pub use brains::{Brains, brains_of};
pub use budget::TurnBudget;
pub use caller::HookCaller;
pub use field_limits::{BYTES_PER_FIELD_CELL, MAX_FIELD_CELLS, field_cells};
pub use incident::Incident;
pub use intercept::{Interceptor, intercept_action, intercept_effect};
pub use repeat::{call_again, field_occasion};
pub use reply::AcceptedReply;
