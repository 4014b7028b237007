//! The values that a player gives mods' settings: in a file, a scenario or a flag.

use super::{Definitions, Node, Reading, Scalar, read_source};
use crate::diagnostic::{Diagnostic, Error, Result};
use shiver_sdk::Id;
use std::collections::BTreeMap;
use std::path::Path;

/// A value for each of some settings.
pub type Settings = BTreeMap<Id, Scalar>;

/// A value for every setting: the one under `[settings]` in the file at `path`, which need not
/// exist, or else its default. Values for mods that are not loaded are passed over.
pub fn read_settings(path: &Path, defs: &Definitions) -> Result<Settings> {
    let mut settings: Settings =
        defs.settings.iter().map(|(id, def)| (id.clone(), def.default.clone())).collect();
    if !path.exists() {
        return Ok(settings);
    }
    let mut root = Node::parse(&read_source(path)?)?;
    let names = defs.names();
    let reading = Reading::new(&names);
    let known = root.split_off(|key| key == "settings");
    root.entries().iter().for_each(|(key, _)| reading.unknown_field(key, ["settings"]));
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
        reading.ok(defs.settings.recorded(&id)?.allows(&value).map_err(|it| it.at(&node.place)))?;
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
    let def = defs.settings.recorded(&id).ok_or_else(no_value)?;
    let value = match (&def.default, written.parse(), written.parse()) {
        (Scalar::Flag(_), Ok(flag), _) => Scalar::Flag(flag),
        (Scalar::Number(_), _, Ok(number)) => Scalar::Number(number),
        _ => Scalar::Text(written.into()),
    };
    def.allows(&value).map_err(within).map(|()| (id, value))
}
