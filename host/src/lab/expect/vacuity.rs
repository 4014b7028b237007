//! Tells from an `[[expect]]` table alone, with no mod loaded, whether a run could fail it.

use super::conditions::KEYS_ON_AN_ACTOR;
use super::expectation::{Timing, TimingKeys};
use super::values::ExpectedNumber;
use crate::content::{
    ACTORS_PER_LEVEL, BuiltinStat, DataReader, KnownIds, MAP_SIDE, TomlNode, keys_of,
};
use crate::world::ModState;
use serde::de::DeserializeOwned;
use std::ops::RangeInclusive;

/// Where a number has no bound of its own, a range that reaches this one is taken to have no end.
const AS_GOOD_AS_ENDLESS: i64 = 999_999;

/// What is known of a condition before the run.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Always,
    Sometimes,
    Never,
}

impl Holds {
    /// What is known of two conditions that must both hold.
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Never, _) | (_, Self::Never) => Self::Never,
            (Self::Always, Self::Always) => Self::Always,
            _ => Self::Sometimes,
        }
    }
}

/// Whether a run that is judged after each of `turns` could find the expectation `table` false.
/// A table with a mistake in it counts as one that could, since the run then reports the mistake.
pub fn can_fail(table: &TomlNode, turns: &RangeInclusive<u32>) -> bool {
    let mut conditions = table.clone();
    let timing_table = conditions.split_off(|key| keys_of::<TimingKeys>().contains(&key));
    if conditions.entries().is_empty() {
        return false;
    }
    let timing = read::<TimingKeys>(&timing_table).map(|keys| keys.timing(&table.location));
    match timing {
        Some(Ok(Timing::AtTurn(turn))) if !turns.contains(&turn) => false,
        Some(Ok(Timing::ByTurn(turn))) if turn < *turns.start() => false,
        Some(Ok(Timing::Never)) => all_conditions(&conditions) != Holds::Never,
        Some(Ok(_)) => all_conditions(&conditions) != Holds::Always,
        Some(Err(_)) | None => true,
    }
}

fn all_conditions(table: &TomlNode) -> Holds {
    let mut holds = conditions_on_actors(table);
    for (key, value) in table.entries() {
        holds = holds.and(match key.text() {
            key if KEYS_ON_AN_ACTOR.contains(&key) => Holds::Always,
            "actor" | "id" | "count" | "cell" => Holds::Always,
            "message" if value.text().is_empty() => Holds::Always,
            "faults" | "refusals" | "depth" => number(value, 0..=i64::MAX),
            "profile" if value.entries().is_empty() => Holds::Always,
            "met" => numbers(value, |_| 0..=i64::MAX),
            "stored" => numbers(value, |_| 0..=ModState::MAX_BYTES_PER_MOD as i64),
            "flags" => numbers(value, |_| i64::MIN..=i64::MAX),
            _ => Holds::Sometimes,
        });
    }
    holds
}

fn conditions_on_actors(table: &TomlNode) -> Holds {
    let names_an_actor = table.get("actor").is_some() || table.get("id").is_some();
    let is_the_player =
        table.get("actor").is_none() && table.get("id").is_none_or(|id| read(id) == Some(1_u32));

    let mut of_each = Holds::Always;
    for (key, value) in table.entries() {
        of_each = of_each.and(match key.text() {
            "distance" if is_the_player => number(value, 0..=0),
            "distance" => number(value, 0..=i64::from(MAP_SIDE) - 1),
            "hp" => number(value, values_of_stat("hp")),
            "stats" => numbers(value, values_of_stat),
            "items" => numbers(value, |_| 0..=i64::MAX),
            key if KEYS_ON_AN_ACTOR.contains(&key) => Holds::Sometimes,
            _ => Holds::Always,
        });
    }

    let most = if table.get("id").is_some() { 1 } else { ACTORS_PER_LEVEL as i64 };
    match table.get("count").filter(|_| names_an_actor) {
        Some(count) if of_each == Holds::Never => number(count, 0..=0),
        Some(count) if of_each == Holds::Always && is_the_player => number(count, 1..=1),
        Some(count) => number(count, 0..=most),
        None if is_the_player => of_each,
        None => of_each.and(Holds::Sometimes),
    }
}

fn values_of_stat(name: &str) -> RangeInclusive<i64> {
    match BuiltinStat::named(name) {
        Some(BuiltinStat::Hp | BuiltinStat::Gold | BuiltinStat::Exp) => 0..=i64::MAX,
        Some(stat) => i64::from(stat.def().min.0)..=i64::from(stat.def().max.0),
        None => i64::MIN..=i64::MAX,
    }
}

/// What is known of a table of expected numbers. `possible` gives the values that each can have.
fn numbers(table: &TomlNode, possible: impl Fn(&str) -> RangeInclusive<i64>) -> Holds {
    let mut holds = Holds::Always;
    for (name, value) in table.entries() {
        holds = holds.and(number(value, possible(name.text())));
    }
    holds
}

/// What is known of an expected number, when the real one is among `possible`.
fn number(node: &TomlNode, possible: RangeInclusive<i64>) -> Holds {
    let Some(expected) = read::<ExpectedNumber>(node) else { return Holds::Sometimes };
    let (least, most) = expected.range().into_inner();
    let (lowest, highest) = possible.into_inner();
    let reaches_lowest = least <= if lowest == i64::MIN { -AS_GOOD_AS_ENDLESS } else { lowest };
    let reaches_highest = most >= if highest == i64::MAX { AS_GOOD_AS_ENDLESS } else { highest };
    if least.max(lowest) > most.min(highest) {
        Holds::Never
    } else if reaches_lowest && reaches_highest {
        Holds::Always
    } else {
        Holds::Sometimes
    }
}

fn read<T: DeserializeOwned>(node: &TomlNode) -> Option<T> {
    DataReader::new(&KnownIds::new([])).read(node)
}
