//! Draws scenes in a terminal, and reads its keys and mouse. It has no game logic.

mod ascii;
mod colors;
mod diff;
mod draw;
mod event_loop;
mod input;
mod light_background;
mod terminal;
mod wait_line;

#[cfg(feature = "unstable")]
pub use ascii::ascii_for;
pub use event_loop::Tui;
pub use terminal::{has_terminal, require_terminal};
