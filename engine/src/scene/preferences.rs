//! What the settings file says about the interface: keys, hints, the mouse and the terminal.

use super::key_commands::builtin_names;
use super::key_map::Rebinding;
use super::keys::Key;
use super::presets::Preset;
use crate::content::{DataReader, SettingsContext, TomlNode, ignored_entry_warning};
use crate::diagnostic::{Diagnostic, Error, Result, Source, near_miss};
use serde::Deserialize;
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct Preferences {
    /// The preset's keys and then the player's own, to be applied in this order.
    pub rebindings: Vec<Rebinding>,
    pub hints: bool,
    pub mouse: bool,
    /// Whether a terminal is to be sent only ASCII. If this is not set, its locale decides.
    pub ascii: Option<bool>,
    /// If this is not set, the terminal is asked.
    pub background: Option<Background>,
    /// A warning for each entry under `[keys]` that has no effect with the loaded mods.
    pub warnings: Vec<Diagnostic>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Background {
    Dark,
    Light,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            rebindings: Vec::new(),
            hints: true,
            mouse: true,
            ascii: None,
            background: None,
            warnings: Vec::new(),
        }
    }
}

impl Preferences {
    /// Reads them from the settings file.
    pub fn parse(source: &Arc<Source>, context: &SettingsContext) -> Result<Self> {
        let root = TomlNode::parse(source)?;
        let reader = DataReader::new(&context.names);
        let read_switch = |key| root.get(key).and_then(|node| reader.read(node)).unwrap_or(true);
        let hints = read_switch("hints");
        let mouse = read_switch("mouse");
        let ascii = root.get("ascii").and_then(|node| reader.read(node));
        let background = root.get("background").and_then(|node| reader.read(node));

        let preset: Option<Preset> = root.get("preset").and_then(|node| reader.read(node));
        let mut rebindings = preset.map(Preset::rebindings).unwrap_or_default();
        let mut warnings = Vec::new();
        if let Some(table) = root.get("keys") {
            rebindings.extend(read_rebindings(table, context, &reader, &mut warnings));
        }

        Error::check(reader.finish().problems)?;
        Ok(Self { rebindings, hints, mouse, ascii, background, warnings })
    }
}

/// Reads the `[keys]` table. Mods come and go, so whatever involves one is at most a warning.
fn read_rebindings(
    table: &TomlNode,
    context: &SettingsContext,
    reader: &DataReader,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<Rebinding> {
    let entries = reader.ok_or_report(table.expect_table("`[keys]`, with `explore = \"o\"` below"));
    let mut rebindings: Vec<Rebinding> = Vec::new();
    for (name, value) in entries.unwrap_or_default() {
        let keys = read_keys(value, reader);
        let command = match resolve_command(name.text(), context) {
            Ok(command) => command,
            Err(_) if (context.is_of_unloaded_mod)("command", name.text()) => continue,
            Err(problem) => {
                warnings.push(ignored_entry_warning(name, &problem));
                continue;
            }
        };
        if let Some(index) = rebindings.iter().position(|earlier| earlier.command == command) {
            rebindings.remove(index);
            let message = format!("your settings give keys to `{command}` twice");
            warnings.push(Diagnostic::warning(message).at(&name.location).hint("these ones count"));
        }

        if let Some((key, holder)) = first_taken(&keys, &rebindings) {
            let problem =
                Diagnostic::error(format!("the key `{key}` is already given to `{holder}`"))
                    .at(&value.location)
                    .hint("give one of the two another");
            if is_builtin(&command) && is_builtin(holder) {
                reader.report(problem);
            } else {
                warnings.push(ignored_entry_warning(name, &problem));
            }
            continue;
        }
        rebindings.push(Rebinding { command, keys });
    }
    rebindings
}

fn is_builtin(command: &str) -> bool {
    builtin_names().any(|builtin| builtin == command)
}

/// The full name of a command.
fn resolve_command(name: &str, context: &SettingsContext) -> Result<String, Diagnostic> {
    if is_builtin(name) {
        return Ok(name.into());
    }
    let commands = &context.defs.commands;
    match context.resolve("command", commands, name) {
        Ok(id) => Ok(id.to_string()),
        // The name is ambiguous, and the problem says how to choose.
        Err(problem) if context.names.candidates("command", "", name).len() > 1 => Err(problem),
        Err(problem) => {
            let mut known: Vec<&str> = builtin_names().collect();
            known.extend(commands.iter().map(|(id, _)| &**id));
            Err(problem.hint(match near_miss(name, known) {
                Some(meant) => format!("its mod may have gone, or did you mean `{meant}`?"),
                None => "its mod may have gone".into(),
            }))
        }
    }
}

/// Reads the key or the list of keys in `value`.
fn read_keys(value: &TomlNode, reader: &DataReader) -> Vec<Key> {
    let is_list = value.location.text().starts_with('[') && value.entries().is_empty();
    let nodes = if is_list { value.items() } else { std::slice::from_ref(value) };
    let mut keys = Vec::new();
    for node in nodes {
        let Some(name) = reader.read::<String>(node) else { continue };
        match Key::named(&name) {
            Some(key) if let Some(purpose) = key.reserved_for() => reader.report(
                Diagnostic::error(format!("a terminal takes `{key}` for {purpose}"))
                    .at(&node.location)
                    .hint("choose another key"),
            ),
            Some(key) => keys.push(key),
            None => reader.report(
                Diagnostic::error(format!("unknown key `{name}`")).at(&node.location).hint(
                    format!(
                        "use one character, a letter as in Ctrl-L, or one of {}",
                        Key::names().join(", ")
                    ),
                ),
            ),
        }
    }
    keys
}

/// The first of `keys` that one of `rebindings` has, and that one's command.
fn first_taken<'a>(keys: &[Key], rebindings: &'a [Rebinding]) -> Option<(Key, &'a str)> {
    for rebinding in rebindings {
        if let Some(&key) = keys.iter().find(|key| rebinding.keys.contains(key)) {
            return Some((key, &rebinding.command));
        }
    }
    None
}
