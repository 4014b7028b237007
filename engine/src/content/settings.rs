//! Reads the values that a scenario, a flag or a prompt gives mods' settings.

use super::read::DataReader;
use super::registry::{Definitions, Settings};
use super::tree::TomlNode;
use super::values::Scalar;
use crate::diagnostic::{Diagnostic, Result};
use shiver_sdk::Id;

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
