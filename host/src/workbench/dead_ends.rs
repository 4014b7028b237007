//! Looks for a player to whom a step of an encounter would offer nothing.

use crate::content::expr::{Condition, Formula, FormulaInputs, FormulaOp, Variable};
use crate::content::{Definitions, EncounterDef, OptionDef, TomlNode};
use crate::diagnostic::Diagnostic;
use shiver_sdk::{Dice, Id};
use std::collections::BTreeMap;

/// How many made-up players are tried on each step.
const PLAYERS_TRIED: u64 = 2_000;

/// A made-up player: a value for each thing that a step's expressions read.
type PlayerValues = BTreeMap<Variable, i32>;

/// A warning for each such step of the encounter `id`, whose table is `node`.
pub(super) fn find_dead_ends(id: &Id, node: &TomlNode, defs: &Definitions) -> Vec<Diagnostic> {
    let Some(encounter) = defs.encounters.get(id) else { return Vec::new() };
    let mut warnings = Vec::new();
    for name in encounter.step_names() {
        let Some(step) = encounter.step(name).filter(|step| step.results.is_empty()) else {
            continue;
        };
        // The encounter's own `prereq` is known to hold only at its first step.
        let entry = if name == EncounterDef::FIRST_STEP { encounter.prereq.as_ref() } else { None };
        if let Some(player) = find_stuck_player(entry, step.options, defs) {
            warnings.push(dead_end_warning(&player).at(node.encounter_step(name).location));
        }
    }
    warnings
}

fn dead_end_warning(player: &PlayerValues) -> Diagnostic {
    let values: Vec<String> =
        player.iter().map(|(variable, value)| format!("{variable} = {value}")).collect();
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
            if let FormulaOp::Read(variable) = op {
                let value = *dice.pick(&candidates)?;
                player.insert(variable.clone(), nearest_possible(variable, value, defs));
            }
        }
        let inputs = FormulaInputs { read: &|variable| player[variable], dice };
        if holds(entry, &inputs) && !options.iter().any(|option| is_available(option, &inputs)) {
            return Some(player);
        }
    }
    None
}

/// The operations of every expression that decides whether an option is available.
fn deciding_ops<'a>(entry: Option<&'a Condition>, options: &'a [OptionDef]) -> Vec<&'a FormulaOp> {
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
fn candidate_values(ops: &[&FormulaOp]) -> Vec<i32> {
    let mut values = Vec::new();
    for op in ops {
        if let FormulaOp::Number(number) = op {
            values.extend([number - 1, *number, number.saturating_add(1)]);
        }
    }
    values.extend([0, 1, 2]);
    values
}

fn holds(prereq: Option<&Condition>, inputs: &FormulaInputs) -> bool {
    prereq.is_none_or(|condition| condition.value(inputs) != 0)
}

fn is_available(option: &OptionDef, inputs: &FormulaInputs) -> bool {
    holds(option.prereq.as_ref(), inputs)
        && option.results.iter().any(|result| result.weight.value(inputs) > 0)
}

/// The nearest to `value` that `variable` can have for a living player.
fn nearest_possible(variable: &Variable, value: i32, defs: &Definitions) -> i32 {
    match variable {
        Variable::Stat(stat) => match defs.stat(stat) {
            Some(def) => value.min(def.max.0).max(def.min.0),
            None => value,
        },
        Variable::Status(_) => value.clamp(0, 1),
        Variable::Flag(_) => value,
        Variable::Depth | Variable::Turn | Variable::Has(_) | Variable::Met(_) => value.max(0),
    }
}
