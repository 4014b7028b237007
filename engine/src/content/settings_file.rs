//! Reads and writes the values that the player's settings file gives mods' settings.
//!
//! The file outlives the mods that it names. So an entry that does not fit the loaded mods is never
//! an error: it has no effect, it is reported, and it stays in the file.

use super::read::{DataReader, KnownIds};
use super::registry::{DefTable, Definitions, ModInfo, Settings};
use super::tree::TomlNode;
use super::values::Scalar;
use crate::diagnostic::{Diagnostic, Error, Result, Source};
use shiver_sdk::Id;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The keys of the settings file. Only `settings` is read here. The screens read the others.
const SETTINGS_FILE_KEYS: [&str; 7] =
    ["settings", "preset", "keys", "hints", "mouse", "ascii", "background"];

/// What the names in the settings file can mean.
pub struct SettingsContext<'a> {
    pub defs: &'a Definitions,
    pub names: KnownIds,
    /// Given a table and a name, says whether a mod that is installed but not loaded defines that.
    /// Such a name is no mistake, so it is not reported.
    pub is_of_unloaded_mod: &'a dyn Fn(&str, &str) -> bool,
}

impl SettingsContext<'_> {
    /// The definition in `table` that `name` means, even if it or its mod has been renamed.
    pub fn resolve<T: Clone>(
        &self,
        table_name: &str,
        table: &DefTable<T>,
        name: &str,
    ) -> Result<Id, Diagnostic> {
        let unknown = match self.names.resolve(table_name, "", name) {
            Ok(id) => return Ok(id),
            Err(problem) => problem,
        };
        if !self.names.candidates(table_name, "", name).is_empty() {
            return Err(unknown);
        }

        let written = Id::from(name);
        let is_meant = |id: &Id| {
            let was_its_mod =
                |info: &ModInfo| info.was.iter().any(|old_id| **old_id == *written.owner());
            let has_same_owner = written.owner().is_empty()
                || written.owner() == id.owner()
                || self.defs.mod_info(id.owner()).is_some_and(was_its_mod);
            has_same_owner && id.name() == written.name()
        };
        for (id, def) in table.iter() {
            if is_meant(id) || def.about.was.iter().any(is_meant) {
                return Ok(id.clone());
            }
        }
        Err(unknown)
    }

    fn setting(&self, name: &str) -> Result<Id, Diagnostic> {
        self.resolve("setting", &self.defs.settings, name)
    }
}

/// The warning for an entry of the settings file that has no effect because of `problem`.
pub fn ignored_entry_warning(key: &TomlNode, problem: &Diagnostic) -> Diagnostic {
    let message = format!("`{}` in your settings has no effect: {}", key.text(), problem.message());
    let warning = Diagnostic::warning(message).at(problem.location().unwrap_or(&key.location));
    if problem.hint_text().is_empty() { warning } else { warning.hint(problem.hint_text()) }
}

#[derive(Default)]
pub struct StoredSettings {
    /// A value for every setting: the one in the file, or else its default.
    pub values: Settings,
    pub warnings: Vec<Diagnostic>,
}

/// Reads the `[settings]` table of the settings file.
pub fn parse_settings(source: &Arc<Source>, context: &SettingsContext) -> Result<StoredSettings> {
    let root = TomlNode::parse(source)?;
    let reader = DataReader::new(&context.names);
    for (key, _) in root.entries() {
        if !SETTINGS_FILE_KEYS.contains(&key.text()) {
            reader.report_unknown_key(key, SETTINGS_FILE_KEYS);
        }
    }
    Error::check(reader.finish().problems)?;

    let mut warnings = Vec::new();
    let entries = entries_by_setting(&root, context, &mut warnings)?;
    let mut values = Settings::new();
    for (id, def) in context.defs.settings.iter() {
        values.insert(id.clone(), def.default.clone());
        let Some((key, node)) = entries.get(id) else { continue };
        let reader = DataReader::new(&context.names);
        if let Some(value) = reader.read(node)
            && reader.ok_or_report(def.allows(&value)).is_some()
        {
            values.insert(id.clone(), value);
        }
        for problem in reader.finish().problems {
            warnings.push(ignored_entry_warning(key, &problem.at(&node.location)));
        }
    }
    Ok(StoredSettings { values, warnings })
}

/// The key and the value that count for each setting. Of several, that is the one with the full id,
/// or else the last.
fn entries_by_setting<'a>(
    root: &'a TomlNode,
    context: &SettingsContext,
    warnings: &mut Vec<Diagnostic>,
) -> Result<BTreeMap<Id, &'a (TomlNode, TomlNode)>> {
    let mut entries: BTreeMap<Id, &(TomlNode, TomlNode)> = BTreeMap::new();
    let Some(table) = root.get("settings") else { return Ok(entries) };
    for entry in table.expect_table("`[settings]`, with `\"mod:name\" = value` below")? {
        let (key, _) = entry;
        let id = match context.setting(key.text()) {
            Ok(id) => id,
            Err(_) if (context.is_of_unloaded_mod)("setting", key.text()) => continue,
            Err(problem) => {
                warnings.push(ignored_entry_warning(key, &problem));
                continue;
            }
        };
        let ignored = match entries.get(&id) {
            Some((earlier_key, _)) if *earlier_key.text() == *id => Some(entry),
            _ => entries.insert(id.clone(), entry),
        };
        if let Some((ignored_key, _)) = ignored {
            let problem = Diagnostic::error(format!("another line also sets `{id}`"));
            warnings.push(ignored_entry_warning(ignored_key, &problem.hint("remove one of them")));
        }
    }
    Ok(entries)
}

/// The text of the settings file with one setting given a value, and the rest as it was written.
pub fn text_with_setting(
    source: &Arc<Source>,
    context: &SettingsContext,
    id: &Id,
    value: &Scalar,
) -> Result<String> {
    let root = TomlNode::parse(source)?;
    let mut text = source.text.clone();
    // These values are written the same way in JSON and in TOML.
    let value = serde_json::json!(value).to_string();

    if let Some((_, old_value)) = entries_by_setting(&root, context, &mut Vec::new())?.get(id) {
        text.replace_range(old_value.location.span.clone(), &value);
    } else if let Some(table) = root.get("settings") {
        let heading = table.location.text();
        let start = table.location.span.start;
        if heading.starts_with('[') {
            // The new line goes after any comment on the heading's line.
            let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
            text.insert_str(line_end, &format!("\n{id:?} = {value}"));
        } else if heading.starts_with('{') {
            text.insert_str(start + 1, &format!(" {id:?} = {value},"));
        } else {
            text.insert_str(0, &format!("settings.{id:?} = {value}\n"));
        }
    } else {
        text += &format!("\n[settings]\n{id:?} = {value}\n");
    }

    // An unusual layout can make the edited text invalid.
    TomlNode::parse(&Arc::new(Source { name: source.name.clone(), text: text.clone() }))?;
    Ok(text)
}
