//! The key map and the stack of screens, and what they show, as plain data.

mod keys;
mod paint;
mod picture;
mod screens;
mod stack;
mod typist;
mod viewer;

pub use keys::{Key, KeyMap};
pub use picture::{Cell, Line, Panel, Scene, Style};
pub use screens::Chore;
pub use stack::{Response, Stack};
pub use typist::Typist;
pub use viewer::{Leaving, Viewer};
