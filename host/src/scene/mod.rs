//! The key map and the stack of screens, and what they show, as plain data.

mod bindings;
mod clock;
mod hints;
mod keeper;
mod keys;
mod paint;
mod picture;
mod preferences;
mod screens;
mod sitting;
mod stack;
mod stills;
mod title;
mod typist;
mod viewer;

pub use bindings::KeyMap;
pub use keeper::{Chore, Keeper, Offered, Wanted};
pub use keys::Key;
pub use picture::{Cell, Line, Panel, Place, Role, Scene, Span, Style, Subject};
pub use preferences::Preferences;
pub use sitting::Sitting;
pub use stills::{Figure, Still, each_still};
pub use typist::Typist;
pub use viewer::{Leaving, Viewer};

use stack::{Response, Stack};
