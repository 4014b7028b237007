//! What passes between the game and its page, whether the game runs in a server or in the page itself.

mod bundle;
mod input;
mod page_link;
pub mod scene_json;

pub use bundle::{Bundle, BundledPack, SOURCES_STAMP};
pub use input::BrowserInput;
pub use page_link::PageLink;
