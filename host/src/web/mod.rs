//! Draws scenes in a browser: a server and a file for playing, and a file for watching. It has no game logic.
//!
//! The browser's side is the JavaScript and CSS in `page/`, which `document` joins into one file.

mod address;
mod chunk;
mod connection;
mod document;
mod export;
mod game_page;
mod http;
mod marks;
mod page_engine;
mod server;
mod theme_coverage;

pub use document::{is_exported_game, is_exported_replay};
pub use export::{ExportedPage, HtmlExport, VerifyResults};
pub use game_page::game_page;
pub use page_engine::PageEngine;
pub use server::Server;
pub use theme_coverage::{STATE_CLASSES, StyledThing, ThemeCoverage};
