//! Studies a recording: moves about in it, and makes its hooks' calls again to see what has
//! changed.

mod inspection;
mod map_text;
mod opening;
mod record_again;
mod state_text;
mod timeline;
pub mod verify;

pub use inspection::Inspection;
pub use map_text::map_text;
pub use record_again::{RecordedAgain, record_again};
pub use state_text::state_text;
pub use timeline::Timeline;
