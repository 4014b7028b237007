//! Reads mods' files into one set of checked definitions.

mod checks;
mod defs;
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
mod text;
mod theme;
mod tree;
mod values;

pub use checks::check_stats;
pub use defs::*;
pub use drawing::{Drawing, Legend};
pub use files::{DATA_FILE_LIMIT, MAX_FILES, MODULE_LIMIT, ModFiles, check_all_data};
pub use load::{Content, Module, hex, load};
pub use manifest::{ModIdentity, identify, is_name};
pub use pack::{EXTENSION, PACK_LIMIT, pack, unpack};
pub use read::{Names, PartUse, Reading};
pub use registry::{About, Def, Definitions, MergeTables, ModInfo, Table};
pub use settings::{Settings, parse_settings, set_from_flag, settings_in, text_with_setting};
pub use stats::{BuiltinStat, Numbers};
pub use text::{SizeLimit, decode_source, source_from_text};
pub use theme::{THEME_LIMIT, ThemeFiles, is_theme_file};
pub use tree::Node;
pub use values::{Behaviour, Brain, Color, Glyph, Num, NumberRange, Ref, Scalar};

/// The widest and tallest map.
pub const MAP_SIDE: i32 = 1024;
/// The most actors on one level.
pub const ACTORS_PER_LEVEL: usize = 10_000;
