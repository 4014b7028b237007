//! Turns the game and the screens into the map cells and lines of text of a scene.
//!
//! `run` puts a whole scene together. Each of the other files paints one part of it, and the title
//! screen and the replay viewer use some of those parts too.

mod apparent_kinds;
mod encounter;
mod forecast;
mod gauges;
mod help;
pub mod key_line;
mod light;
pub mod log;
mod look;
pub mod map;
pub mod menu;
pub mod panel_box;
pub mod panels;
mod player_lines;
mod run;
pub mod sidebar;

pub use run::{paint_stack, run_scene};
