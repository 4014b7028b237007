//! Reads and writes the player's settings file, which need not exist.

use super::read::read_source;
use super::write::write_through_links;
use crate::content::{self, Scalar, SettingsContext, StoredSettings, source_from_text};
use crate::diagnostic::{Result, Source};
use crate::scene::Preferences;
use shiver_sdk::Id;
use std::path::Path;
use std::sync::Arc;

/// What the file says about the mods' settings.
pub fn read_settings(path: &Path, context: &SettingsContext) -> Result<StoredSettings> {
    content::parse_settings(&read_or_empty(path)?, context)
}

/// What the file says about the interface.
pub fn read_preferences(path: &Path, context: &SettingsContext) -> Result<Preferences> {
    Preferences::parse(&read_or_empty(path)?, context)
}

/// Gives one setting a value, and leaves the rest of the file as it was written.
pub fn write_setting(
    path: &Path,
    context: &SettingsContext,
    id: &Id,
    value: &Scalar,
) -> Result<()> {
    let text = content::text_with_setting(&read_or_empty(path)?, context, id, value)?;
    Ok(write_through_links(path, text.as_bytes())?)
}

fn read_or_empty(path: &Path) -> Result<Arc<Source>> {
    if path.exists() { read_source(path) } else { Ok(source_from_text("", "")) }
}
