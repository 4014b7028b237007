//! The key map and the stack of screens, and what they show, as plain data.
//!
//! A key travels from [`App`] to the `stack`, which asks `screens` what the key means and answers
//! with what is to be done. `paint` then turns the game and the stack into a [`Scene`] for a front
//! end to draw. The `title` screen and the replay `viewer` have no stack, and take keys themselves.

mod app;
mod clock;
mod flashes;
mod frame;
mod hints;
mod key_commands;
mod key_map;
mod keyboard_layouts;
mod keys;
mod labels;
mod layout;
mod paint;
mod preferences;
mod presets;
mod requests;
mod screens;
mod session;
mod slow_turns;
mod stack;
mod text;
mod title;
mod turn_activity;
mod turn_scenes;
mod typed_keys;
mod viewer;
mod warnings;

pub use app::App;
pub use frame::{Area, MapCell, MapView, Panel, Region, Scene, ScreenKind, StyleRole, Subject};
pub use key_map::KeyMap;
pub use keys::Key;
pub use layout::PageSize;
pub use paint::paint_stack;
pub use preferences::{Background, Preferences};
pub use session::{
    InstalledMod, InstalledState, PlayableGame, RunChoice, SavedRun, Session, SessionRequest,
    seed_of_the_day,
};
pub use stack::{Response, ScreenStack};
pub use text::{Line, Style, TextSpan};
pub use turn_activity::{Landmark, LandmarkKind};
pub use turn_scenes::{ActorDetails, TurnScene, paint_each_turn};
pub use typed_keys::TypedKeys;
pub use viewer::{Viewer, ViewerOutcome};
