//! Draws scenes in a browser: a server for playing, and a file for watching. It has no game logic.
//!
//! The browser's side is the JavaScript and CSS in `page/`, which `document` joins into one file.

mod address;
mod chunk;
mod connection;
mod document;
mod export;
mod http;
mod marks;
mod server;
mod theme_coverage;

pub use document::is_exported_replay;
pub use export::{ExportedPage, HtmlExport, VerifyResults};
pub use server::Server;
pub use theme_coverage::{STATE_CLASSES, StyledThing, ThemeCoverage};
