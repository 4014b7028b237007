//! Mod folders in, one checked registry out.

mod checks;
mod defs;
mod disk;
mod drawing;
pub mod expr;
mod files;
mod flow;
mod layers;
mod load;
mod manifest;
mod order;
mod pack;
mod read;
mod registry;
mod settings;
mod stats;
mod theme;
mod tree;
mod values;

pub use checks::check_stats;
pub use defs::*;
pub use disk::{entries, read_bytes, read_source, read_text};
pub use drawing::{Drawing, Legend};
pub use files::ModFiles;
pub use load::{Content, Module, hex, load};
pub use manifest::is_name;
pub use pack::EXTENSION;
pub use read::{Names, PartUse, Reading};
pub use registry::{About, Def, Definitions, ModInfo, Table};
pub use settings::{Settings, read_settings, set_from_flag, settings_in, write_setting};
pub use stats::{Builtin, Numbers};
pub use theme::{ThemeFiles, is_theme_file};
pub use tree::Node;
pub use values::{Behaviour, Brain, Color, Glyph, Num, Ref, Scalar, Span};

/// The widest and tallest map.
pub const MAP_SIDE: i32 = 1024;
/// The most actors on one level.
pub const ACTORS_PER_LEVEL: usize = 10_000;
