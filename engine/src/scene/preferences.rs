//! What the settings file says about the interface: keys, hints and the mouse.

use super::key_commands::builtin_names;
use super::key_map::Rebinding;
use super::keys::Key;
use super::presets::Preset;
use crate::content::{DataReader, Definitions, KnownIds, TomlNode};
use crate::diagnostic::{Diagnostic, Error, Result, Source, suggest};
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct Preferences {
    /// The preset's keys and then the player's own, to be applied in this order.
    pub rebindings: Vec<Rebinding>,
    pub hints: bool,
    pub mouse: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { rebindings: Vec::new(), hints: true, mouse: true }
    }
}

impl Preferences {
    /// Reads them from the settings file.
    pub fn parse(source: &Arc<Source>, defs: &Definitions, names: &KnownIds) -> Result<Self> {
        let root = TomlNode::parse(source)?;
        let reader = DataReader::new(names);
        let read_switch = |key| root.get(key).and_then(|node| reader.read(node)).unwrap_or(true);
        let hints = read_switch("hints");
        let mouse = read_switch("mouse");

        let preset: Option<Preset> = root.get("preset").and_then(|node| reader.read(node));
        let mut rebindings = preset.map(Preset::rebindings).unwrap_or_default();
        if let Some(table) = root.get("keys") {
            rebindings.extend(read_rebindings(table, defs, names, &reader));
        }

        Error::check(reader.finish().problems)?;
        Ok(Self { rebindings, hints, mouse })
    }
}

/// Reads the `[keys]` table.
fn read_rebindings(
    table: &TomlNode,
    defs: &Definitions,
    names: &KnownIds,
    reader: &DataReader,
) -> Vec<Rebinding> {
    let entries = reader.ok_or_report(table.expect_table("`[keys]`, with `explore = \"o\"` below"));
    let mut rebindings = Vec::new();
    for (name, value) in entries.unwrap_or_default() {
        let keys = read_keys(value, &rebindings, reader);
        if let Some(command) = reader.ok_or_report(resolve_command(name, defs, names)) {
            rebindings.push(Rebinding { command, keys });
        }
    }
    rebindings
}

/// The full name of a command. One of a mod that is not loaded is let through, and does nothing.
fn resolve_command(
    node: &TomlNode,
    defs: &Definitions,
    names: &KnownIds,
) -> Result<String, Diagnostic> {
    let name = node.text();
    let is_builtin = builtin_names().any(|builtin| builtin == name);
    let is_of_missing_mod = name.split_once(':').is_some_and(|(owner, _)| !defs.has_mod(owner));
    if is_builtin || is_of_missing_mod {
        return Ok(name.into());
    }
    if let Ok(id) = names.resolve("command", "", name) {
        return Ok(id.to_string());
    }
    let mut known: Vec<&str> = builtin_names().collect();
    known.extend(defs.commands.iter().map(|(id, _)| &**id));
    Err(Diagnostic::error(format!("unknown command `{name}`"))
        .at(&node.location)
        .hint(suggest(name, known)))
}

/// Reads the key or the list of keys in `value`.
fn read_keys(value: &TomlNode, earlier: &[Rebinding], reader: &DataReader) -> Vec<Key> {
    let is_list = value.location.text().starts_with('[');
    let nodes = if is_list { value.items() } else { std::slice::from_ref(value) };
    let mut keys = Vec::new();
    for node in nodes {
        let Some(name) = reader.read::<String>(node) else { continue };
        let key = free_key(&name, earlier).map_err(|problem| problem.at(&node.location));
        if let Some(key) = reader.ok_or_report(key) {
            keys.push(key);
        }
    }
    keys
}

/// The key called `name`, which none of the `earlier` rebindings may have.
fn free_key(name: &str, earlier: &[Rebinding]) -> Result<Key, Diagnostic> {
    let Some(key) = Key::named(name) else {
        return Err(Diagnostic::error(format!("unknown key `{name}`"))
            .hint(format!("use one character, or one of {}", Key::names().join(", "))));
    };
    if let Some(holder) = earlier.iter().find(|rebinding| rebinding.keys.contains(&key)) {
        let message = format!("the key `{name}` is already given to `{}`", holder.command);
        return Err(Diagnostic::error(message).hint("give one of the two another"));
    }
    Ok(key)
}
