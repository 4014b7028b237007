//! Reads mods' files into one set of checked definitions.
//!
//! [`load()`] takes these steps:
//!
//! 1. `tree` parses each file, and `manifest` reads what each mod says about itself.
//! 2. `order` sorts the mods by their dependencies.
//! 3. `layers` merges each definition's table with what it extends and with its patches.
//! 4. `read` turns each merged table into one of the types in `defs`, and resolves its names.
//! 5. `checks` compares the definitions with each other.
//!
//! The result is a [`Definitions`]. The same types in `defs` give the JSON Schemas in [`schema`].

mod builtin_stats;
mod checks;
mod def_reader;
mod defs;
mod dependencies;
mod encounter_checks;
pub mod expr;
mod files;
mod floors;
mod keys;
mod layers;
mod layout_checks;
mod limits;
mod load;
mod manifest;
mod mod_layout;
mod mod_summary;
mod name_rules;
mod order;
mod pack;
mod properties;
mod read;
mod registry;
mod renamed_mods;
pub mod schema;
mod settings;
mod settings_file;
mod subfolders;
mod syntax_hints;
mod text;
mod theme;
mod theme_address;
mod theme_classes;
mod theme_sprites;
mod tree;
mod values;
mod written;

pub use builtin_stats::{BuiltinStat, BuiltinStatValues};
pub use checks::check_stats;
pub use defs::*;
pub use dependencies::ModRange;
pub use files::{
    Code, DATA_FILE_LIMIT, MAX_FILES, MODULE_LIMIT, ModFiles, ModuleBytes, Scripts, check_all_data,
    hex,
};
pub use floors::Floor;
pub use keys::keys_of;
pub use layout_checks::check_legend;
pub use limits::{ACTORS_PER_LEVEL, ITEMS_PER_LEVEL, MAP_SIDE, MAX_FLAGS};
pub use load::{Content, Module, load, load_then};
pub use manifest::{ModIdentity, check_alone, identify, names_defined_in};
pub use mod_layout::{
    DATA_FOLDER, FileListing, MAIN_SCRIPT, MANIFEST_FILE, MAX_LISTED_FILES, SCRIPTS_FOLDER,
    THEME_FOLDER, is_clutter, not_a_mod,
};
pub use mod_summary::ModSummary;
pub use name_rules::is_name;
pub use pack::{PACK_EXTENSION, PACK_LIMIT, PackAuthor, PackPurpose, pack, pack_author, unpack};
pub use read::{DataReader, KnownIds, PartUse, PartialRead, ReadReport};
pub use registry::{Def, DefInfo, DefTable, Definitions, MergeTables, ModInfo, Settings};
pub use settings::{parse_set_flag, parse_typed_setting, settings_in};
pub use settings_file::{
    SettingsContext, StoredSettings, ignored_entry_warning, parse_settings, text_with_setting,
};
pub use syntax_hints::pasted_text_hint;
pub use text::{SizeLimit, decode_source, source_from_text};
pub use theme::{THEME_LIMIT, ThemeFiles};
pub use theme_classes::{classes_in_sheet, id_class};
pub use tree::{StepNode, TomlNode};
pub use values::{
    Behaviour, Behaviours, Brain, Color, Glyph, MAX_SHINE, Num, NumberRange, Ref, Referable, Scalar,
};
