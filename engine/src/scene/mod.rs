//! The key map and the stack of screens, and what they show, as plain data.

mod app;
mod bindings;
mod clock;
mod hints;
mod keys;
mod paint;
mod picture;
mod preferences;
mod screens;
mod session;
mod stack;
mod stills;
mod title;
mod typist;
mod viewer;

pub use app::App;
pub use bindings::KeyMap;
pub use keys::Key;
pub use picture::{Cell, Line, Panel, Place, Role, Scene, Span, Style, Subject};
pub use preferences::Preferences;
pub use session::{InstalledMod, PlayableGame, RunChoice, SavedRun, Session, SessionRequest};
pub use stills::{Figure, Still, each_still};
pub use typist::Typist;
pub use viewer::{Leaving, Viewer};

use stack::{Response, Stack};
