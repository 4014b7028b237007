//! Reads an expectation from an `[[expect]]` table.

use super::conditions::{Conditions, KEYS_ON_AN_ACTOR};
use crate::content::{DataReader, Num, PartialRead, TomlNode, keys_of};
use crate::diagnostic::{Diagnostic, Location};
use schemars::JsonSchema;
use serde::Deserialize;

/// Some conditions, and when they must hold.
pub struct Expectation {
    pub(super) timing: Timing,
    pub(super) conditions: Conditions,
    pub(super) location: Location,
    /// Whether it says anything of an actor besides which one is meant, and how many.
    pub(super) describes_an_actor: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Timing {
    AtTheEnd,
    AtTurn(u32),
    ByTurn(u32),
    Always,
    Never,
}

/// The keys that say when an expectation's conditions must hold. It can have one of them at most.
/// With none, the conditions must hold at the end of the run.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TimingKeys {
    /// The conditions must hold after this turn.
    at: Option<Num<0, 2_000_000_000>>,
    /// The conditions must hold after at least one of the turns up to this one.
    by: Option<Num<0, 2_000_000_000>>,
    /// If this is true, the conditions must hold at the start and after every turn.
    always: bool,
    /// If this is true, the conditions must not hold at the start or after any turn.
    never: bool,
}

impl Expectation {
    /// Reads every table of `list`. Those that have a mistake are reported and left out.
    pub(in crate::lab) fn read_all(list: &TomlNode, reader: &DataReader) -> Vec<Self> {
        if !list.entries().is_empty() || !list.text().is_empty() {
            let problem = Diagnostic::error("`expect` is a list of tables").at(&list.location);
            reader.report(problem.hint("write `[[expect]]`, with two brackets"));
        }
        list.items().iter().filter_map(|table| Self::read(table.clone(), reader)).collect()
    }

    fn read(mut table: TomlNode, reader: &DataReader) -> Option<Self> {
        let timing_key_names = keys_of::<TimingKeys>();
        let timing_table = table.split_off(|key| timing_key_names.contains(&key));
        let timing_keys: TimingKeys = reader.read(&timing_table)?;

        let PartialRead { value: conditions, unknown } =
            reader.read_known_keys::<Conditions>(&table);
        for (key, _) in &unknown.entries {
            reader.report_unknown_key(key, unknown.fields.iter().chain(timing_key_names).copied());
        }

        reader.ok_or_report(check_expects_something(&table))?;
        let timing = reader.ok_or_report(timing_keys.timing(&table.location))?;
        let describes_an_actor = KEYS_ON_AN_ACTOR.iter().any(|key| table.get(key).is_some());
        Some(Self { timing, conditions: conditions?, location: table.location, describes_an_actor })
    }
}

/// Refuses a table of conditions that would hold whatever happened.
fn check_expects_something(table: &TomlNode) -> Result<(), Diagnostic> {
    if table.entries().is_empty() {
        let problem = Diagnostic::error("this expects nothing").at(&table.location);
        return Err(problem.hint("add a condition, such as `hp = 8`"));
    }
    if table.get("cell").is_none()
        && let Some(key) = ["lit", "sees"].into_iter().find(|key| table.get(key).is_some())
    {
        let problem =
            Diagnostic::error(format!("`{key}` is about one cell")).at(table.location_of(key));
        return Err(problem.hint("add `cell = [x, y]`"));
    }
    if table.get("message").is_some_and(|message| message.text().is_empty()) {
        let problem = Diagnostic::error("every message has an empty one in it").at(&table.location);
        return Err(problem.hint("give some of the words to expect"));
    }
    Ok(())
}

impl TimingKeys {
    pub(super) fn timing(&self, location: &Location) -> Result<Timing, Diagnostic> {
        let mut given = Vec::new();
        if let Some(turn) = self.at {
            given.push(Timing::AtTurn(turn.0 as u32));
        }
        if let Some(turn) = self.by {
            given.push(Timing::ByTurn(turn.0 as u32));
        }
        if self.always {
            given.push(Timing::Always);
        }
        if self.never {
            given.push(Timing::Never);
        }

        match given[..] {
            [] => Ok(Timing::AtTheEnd),
            [timing] => Ok(timing),
            _ => Err(Diagnostic::error("this has more than one time")
                .at(location)
                .hint("keep one of `at`, `by`, `always` and `never`")),
        }
    }
}
