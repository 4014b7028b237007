//! Reads and writes the values that a player gives mods' settings, in a file, a scenario or a flag.

use super::read::{DataReader, KnownIds};
use super::registry::{Definitions, Settings};
use super::tree::TomlNode;
use super::values::Scalar;
use crate::diagnostic::{Diagnostic, Error, Result, Source};
use shiver_sdk::Id;
use std::sync::Arc;

/// The keys of the settings file. Only `settings` is read here. The screens read the others.
const SETTINGS_FILE_KEYS: [&str; 5] = ["settings", "preset", "keys", "hints", "mouse"];

/// Gives a value for every setting: the one under `[settings]` in the settings file, or else its
/// default. Values for mods that are not loaded are ignored.
pub fn parse_settings(
    source: &Arc<Source>,
    defs: &Definitions,
    names: &KnownIds,
) -> Result<Settings> {
    let root = TomlNode::parse(source)?;
    let reader = DataReader::new(names);
    for (key, _) in root.entries() {
        if !SETTINGS_FILE_KEYS.contains(&key.text()) {
            reader.report_unknown_key(key, SETTINGS_FILE_KEYS);
        }
    }

    let mut settings: Settings =
        defs.settings.iter().map(|(id, def)| (id.clone(), def.default.clone())).collect();
    if let Some(mut table) = root.get("settings").cloned() {
        table.split_off(|key| key.split_once(':').is_some_and(|(owner, _)| !defs.has_mod(owner)));
        settings.extend(settings_in(&table, defs, &reader));
    }

    Error::check(reader.finish().problems)?;
    Ok(settings)
}

/// The settings that `table` gives.
pub fn settings_in(table: &TomlNode, defs: &Definitions, reader: &DataReader) -> Settings {
    let mut settings = Settings::new();
    let example = "`[settings]`, with `\"mod:name\" = value` below";
    for (key, node) in reader.ok_or_report(table.expect_table(example)).unwrap_or_default() {
        let Some(id) = reader.ok_or_report(reader.resolve("setting", key)) else { continue };
        let Some(value) = reader.read(node) else { continue };
        let Some(def) = defs.settings.get_even_if_absent(&id) else { continue };
        match def.allows(&value) {
            Ok(()) => _ = settings.insert(id, value),
            Err(problem) => reader.report(problem.at(&node.location)),
        }
    }
    settings
}

/// The setting and the value that `--set NAME=VALUE` gives.
pub fn parse_set_flag(flag: &str, defs: &Definitions) -> Result<(Id, Scalar), Diagnostic> {
    parse_assignment(flag, defs).map_err(|problem| quote_source(&format!("--set {flag}"), &problem))
}

/// The setting and the value that a player has given it at a prompt.
pub fn parse_typed_setting(
    id: &Id,
    typed: &str,
    defs: &Definitions,
) -> Result<(Id, Scalar), Diagnostic> {
    let assignment = format!("{id}={typed}");
    parse_assignment(&assignment, defs).map_err(|problem| quote_source(&assignment, &problem))
}

/// `problem`, with what the user wrote in front of its message.
fn quote_source(written: &str, problem: &Diagnostic) -> Diagnostic {
    Diagnostic::error(format!("{written}: {}", problem.message())).hint(problem.hint_text())
}

fn parse_assignment(assignment: &str, defs: &Definitions) -> Result<(Id, Scalar), Diagnostic> {
    let no_value = || Diagnostic::error("there is no value").hint("write it as NAME=VALUE");
    let (name, written) = assignment.split_once('=').ok_or_else(no_value)?;
    let id = defs.names().resolve("setting", "", name)?;
    let def = defs.settings.get_even_if_absent(&id).ok_or_else(no_value)?;

    // What does not parse as the setting's type is taken as text, which `allows` then refuses.
    let parsed = match def.default {
        Scalar::Flag(_) => written.parse().ok().map(Scalar::Flag),
        Scalar::Number(_) => written.parse().ok().map(Scalar::Number),
        Scalar::Text(_) => None,
    };
    let value = parsed.unwrap_or_else(|| Scalar::Text(written.into()));
    def.allows(&value)?;
    Ok((id, value))
}

/// The text of the settings file with one setting given a value, and the rest as it was written.
pub fn text_with_setting(source: &Arc<Source>, id: &Id, value: &Scalar) -> Result<String> {
    let root = TomlNode::parse(source)?;
    let mut text = source.text.clone();
    // These values are written the same way in JSON and in TOML.
    let value = serde_json::json!(value).to_string();

    if let Some(table) = root.get("settings") {
        let heading = table.location.text();
        if let Some(old_value) = table.get(id).or(table.get(id.name())) {
            text.replace_range(old_value.location.span.clone(), &value);
        } else if heading.starts_with('[') {
            let heading_length = heading.find(']').map_or(0, |bracket| bracket + 1);
            let heading_end = table.location.span.start + heading_length;
            text.insert_str(heading_end, &format!("\n{id:?} = {value}"));
        } else {
            text.insert_str(0, &format!("settings.{id:?} = {value}\n"));
        }
    } else {
        text += &format!("\n[settings]\n{id:?} = {value}\n");
    }

    // An unusual layout, such as an inline table, can make the edited text invalid.
    TomlNode::parse(&Arc::new(Source { name: source.name.clone(), text: text.clone() }))?;
    Ok(text)
}
