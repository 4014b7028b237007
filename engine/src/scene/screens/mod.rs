//! The screens that can lie over the map, and what a key does on each.
//!
//! A screen holds only its own state. It answers a key with an [`Intent`], which the stack applies.

mod commands;
mod console;
mod cursor;
mod encounter;
mod input;
mod inventory;
mod menu;
mod mods;
mod prompt;
mod question;
mod screen;
mod setting_scope;

pub use commands::{command_intent, fight, press_on_map, urgent_status};
pub use cursor::{Cursor, CursorPurpose};
pub use encounter::EncounterScreen;
pub use input::{lines_down, paste_into, press_on_screen};
pub use menu::{Menu, MenuEntry};
pub use mods::{mods_menu, scripted_mods_menu};
pub use prompt::Prompt;
pub use question::question_screen;
pub use screen::{Intent, Screen};
