//! What the user sees of work that takes long, and how it is cut short.
//!
//! There is one terminal and one Ctrl-C, so what is kept here belongs to the whole process.

pub mod interrupt;
pub mod progress;
pub mod waiting;
