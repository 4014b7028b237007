//! Reads and writes the player's settings file, which need not exist.

use super::bundled::names_for_user_files;
use super::read::read_source;
use super::write::write_atomically;
use crate::content::{self, Definitions, Scalar, Settings, source_from_text};
use crate::diagnostic::{Result, Source};
use crate::scene::Preferences;
use shiver_sdk::Id;
use std::path::Path;
use std::sync::Arc;

/// A value for every mod's setting: the one in the file, or else its default.
pub fn read_settings(path: &Path, defs: &Definitions) -> Result<Settings> {
    content::parse_settings(&read_or_empty(path)?, defs, &names_for_user_files(defs))
}

/// What the file says about the interface.
pub fn read_preferences(path: &Path, defs: &Definitions) -> Result<Preferences> {
    Preferences::parse(&read_or_empty(path)?, defs, &names_for_user_files(defs))
}

/// Gives one setting a value, and leaves the rest of the file as it was written.
pub fn write_setting(path: &Path, id: &Id, value: &Scalar) -> Result<()> {
    let text = content::text_with_setting(&read_or_empty(path)?, id, value)?;
    Ok(write_atomically(path, text.as_bytes())?)
}

fn read_or_empty(path: &Path) -> Result<Arc<Source>> {
    if path.exists() { read_source(path) } else { Ok(source_from_text("", "")) }
}
