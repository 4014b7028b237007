//! The values that a player gives mods' settings: in a file, a scenario or a flag.

use super::{Definitions, Names, Node, Reading, Scalar};
use crate::diagnostic::{Diagnostic, Error, Result, Source};
use shiver_sdk::Id;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A value for each of some settings.
pub type Settings = BTreeMap<Id, Scalar>;

/// The keys of the settings file. All but the first are the interface's.
const KEYS: [&str; 5] = ["settings", "preset", "keys", "hints", "mouse"];

/// A value for every setting: the one under `[settings]` in the settings file, or else its
/// default. Values for mods that are not loaded are passed over.
pub fn parse_settings(source: &Arc<Source>, defs: &Definitions, names: &Names) -> Result<Settings> {
    let mut settings: Settings =
        defs.settings.iter().map(|(id, def)| (id.clone(), def.default.clone())).collect();
    let mut root = Node::parse(source)?;
    let reading = Reading::new(names);
    let known = root.split_off(|key| KEYS.contains(&key));
    root.entries().iter().for_each(|(key, _)| reading.unknown_field(key, KEYS));
    if let Some(mut table) = known.get("settings").cloned() {
        table.split_off(|key| key.split_once(':').is_some_and(|(owner, _)| !defs.has_mod(owner)));
        settings.extend(settings_in(&table, defs, &reading));
    }
    Error::check(reading.finish().0).map(|()| settings)
}

/// The settings that `table` gives.
pub fn settings_in(table: &Node, defs: &Definitions, reading: &Reading) -> Settings {
    let entries = reading.ok(table.expect_table("`[settings]`, with `\"mod:name\" = value` below"));
    let read = |(key, node): &(Node, Node)| {
        let (id, value) = (reading.ok(reading.resolve("setting", key))?, reading.read(node)?);
        reading.ok(defs
            .settings
            .get_even_if_absent(&id)?
            .allows(&value)
            .map_err(|it| it.at(&node.place)))?;
        Some((id, value))
    };
    entries.unwrap_or_default().iter().filter_map(read).collect()
}

/// The setting that `--set NAME=VALUE` gives.
pub fn set_from_flag(flag: &str, defs: &Definitions) -> Result<(Id, Scalar), Diagnostic> {
    let within = |problem: Diagnostic| {
        Diagnostic::error(format!("--set {flag}: {}", problem.message())).hint(problem.hint_text())
    };
    let no_value = || within(Diagnostic::error("there is no value").hint("write it as NAME=VALUE"));
    let (name, written) = flag.split_once('=').ok_or_else(no_value)?;
    let id = defs.names().resolve("setting", "", name).map_err(within)?;
    let def = defs.settings.get_even_if_absent(&id).ok_or_else(no_value)?;
    let value = match (&def.default, written.parse(), written.parse()) {
        (Scalar::Flag(_), Ok(flag), _) => Scalar::Flag(flag),
        (Scalar::Number(_), _, Ok(number)) => Scalar::Number(number),
        _ => Scalar::Text(written.into()),
    };
    def.allows(&value).map_err(within).map(|()| (id, value))
}

/// The text of the settings file with one setting given a value, and the rest as it was written.
pub fn text_with_setting(source: &Arc<Source>, id: &Id, value: &Scalar) -> Result<String> {
    let (root, mut text, value) =
        (Node::parse(source)?, source.text.clone(), serde_json::json!(value));
    let table = root.get("settings");
    let old = table.and_then(|table| table.get(id).or(table.get(id.name())));
    match (old, table.filter(|table| table.place.text().starts_with('['))) {
        (Some(old), _) => text.replace_range(old.place.span.clone(), &value.to_string()),
        (None, Some(heading)) => text.insert_str(
            heading.place.span.start + heading.place.text().find(']').map_or(0, |at| at + 1),
            &format!("\n{id:?} = {value}"),
        ),
        (None, None) if table.is_some() => {
            text.insert_str(0, &format!("settings.{id:?} = {value}\n"))
        }
        (None, None) => text += &format!("\n[settings]\n{id:?} = {value}\n"),
    }
    Node::parse(&Arc::new(Source { name: source.name.clone(), text: text.clone() }))?;
    Ok(text)
}
