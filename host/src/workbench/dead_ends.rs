//! Looks for a player to whom a step of an encounter would offer nothing.

use crate::content::expr::{Condition, Formula, Op, Read, Scope};
use crate::content::{Definitions, EncounterDef, Node, OptionDef};
use crate::diagnostic::Diagnostic;
use shiver_sdk::{Dice, Id};
use std::collections::BTreeMap;

/// How many made-up players are tried on each step.
const PLAYERS_TRIED: u64 = 2_000;

/// A made-up player: a value for each thing that a step's expressions read.
type PlayerValues = BTreeMap<Read, i32>;

/// A warning for each such step of the encounter `id`, whose table is `node`.
pub(super) fn find_dead_ends(id: &Id, node: &Node, defs: &Definitions) -> Vec<Diagnostic> {
    let Some(encounter) = defs.encounters.get(id) else { return Vec::new() };
    let mut warnings = Vec::new();
    for name in encounter.step_names() {
        let Some((_, options)) = encounter.step(name) else { continue };
        // The encounter's own `prereq` is known to hold only at its first step.
        let entry = if name == EncounterDef::START { encounter.prereq.as_ref() } else { None };
        if let Some(player) = find_stuck_player(entry, options, defs) {
            warnings.push(dead_end_warning(&player).at(node.step(name).0));
        }
    }
    warnings
}

fn dead_end_warning(player: &PlayerValues) -> Diagnostic {
    let values: Vec<String> =
        player.iter().map(|(read, value)| format!("{read} = {value}")).collect();
    let message = format!("every option of this step is unavailable with {}", values.join(", "));
    Diagnostic::warning(message)
        .hint("the player could then only leave; add an option with no `prereq`")
}

/// A player who meets the condition `entry`, and has none of `options` available.
fn find_stuck_player(
    entry: Option<&Condition>,
    options: &[OptionDef],
    defs: &Definitions,
) -> Option<PlayerValues> {
    let ops = deciding_ops(entry, options);
    let candidates = candidate_values(&ops);
    for seed in 0..PLAYERS_TRIED {
        let dice = Dice::new(seed);
        let mut player = PlayerValues::new();
        for op in &ops {
            if let Op::Read(read) = op {
                let value = *dice.pick(&candidates)?;
                player.insert(read.clone(), nearest_possible(read, value, defs));
            }
        }
        let scope = Scope { read: &|read| player[read], dice };
        if holds(entry, &scope) && !options.iter().any(|option| is_available(option, &scope)) {
            return Some(player);
        }
    }
    None
}

/// The operations of every expression that decides whether an option is available.
fn deciding_ops<'a>(entry: Option<&'a Condition>, options: &'a [OptionDef]) -> Vec<&'a Op> {
    let mut formulas: Vec<&Formula> = Vec::new();
    for option in options {
        if let Some(prereq) = &option.prereq {
            formulas.push(prereq);
        }
    }
    if let Some(entry) = entry {
        formulas.push(entry);
    }
    for option in options {
        for result in &option.results {
            formulas.push(&result.weight);
        }
    }
    formulas.into_iter().flat_map(Formula::ops).collect()
}

/// A condition changes only near its own numbers, so those are the values that are tried.
fn candidate_values(ops: &[&Op]) -> Vec<i32> {
    let mut values = Vec::new();
    for op in ops {
        if let Op::Number(number) = op {
            values.extend([number - 1, *number, number.saturating_add(1)]);
        }
    }
    values.extend([0, 1, 2]);
    values
}

fn holds(prereq: Option<&Condition>, scope: &Scope) -> bool {
    prereq.is_none_or(|condition| condition.value(scope) != 0)
}

fn is_available(option: &OptionDef, scope: &Scope) -> bool {
    holds(option.prereq.as_ref(), scope)
        && option.results.iter().any(|result| result.weight.value(scope) > 0)
}

/// The nearest to `value` that `read` can give for a living player.
fn nearest_possible(read: &Read, value: i32, defs: &Definitions) -> i32 {
    match read {
        Read::Stat(stat) => match defs.stat(stat) {
            Some(def) => value.min(def.max.0).max(def.min.0),
            None => value,
        },
        Read::Status(_) => value.clamp(0, 1),
        Read::Flag(_) => value,
        Read::Depth | Read::Turn | Read::Has(_) | Read::Met(_) => value.max(0),
    }
}
