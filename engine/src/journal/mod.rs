//! The recording, which is also the save: a header, then one record for each command.

mod damage;
mod frame;
mod index;
mod names;
mod recording;
mod records;
mod writer;

pub use recording::Recording;
pub use records::{Bookmark, Command, Header, Script, Step};
pub use writer::{Journal, OpenedJournal};
