//! Looks for a player to whom a step of an encounter would offer nothing.

use crate::content::expr::{Condition, Formula, Op, Read, Scope};
use crate::content::{Definitions, EncounterDef, Node, OptionDef};
use crate::diagnostic::Diagnostic;
use shiver_sdk::{Dice, Id};
use std::collections::BTreeMap;

/// How many made-up players are tried on each step.
const PLAYERS: u64 = 2_000;

/// A warning for each such step of the encounter `id`, whose table is `node`.
pub fn find(id: &Id, node: &Node, defs: &Definitions) -> Vec<Diagnostic> {
    let Some(def) = defs.encounters.get(id) else { return Vec::new() };
    let warn = |name: &str| {
        let entry = def.prereq.as_ref().filter(|_| name == EncounterDef::START);
        let player = stuck_player(entry, def.step(name)?.1, defs)?;
        let values: Vec<String> =
            player.iter().map(|(read, value)| format!("{read} = {value}")).collect();
        let message =
            format!("every option of this step is unavailable with {}", values.join(", "));
        let hint = "the player could then only leave; add an option with no `prereq`";
        Some(Diagnostic::warning(message).at(node.step(name).0).hint(hint))
    };
    def.step_names().filter_map(warn).collect()
}

/// A condition changes only near its own numbers, so those are the values that are tried.
fn stuck_player(
    entry: Option<&Condition>,
    options: &[OptionDef],
    defs: &Definitions,
) -> Option<BTreeMap<Read, i32>> {
    let conditions = options.iter().filter_map(|option| option.prereq.as_ref()).chain(entry);
    let weights = options
        .iter()
        .flat_map(|option| &option.results)
        .map(|result| -> &Formula { &result.weight });
    let ops: Vec<&Op> =
        conditions.map(|it| -> &Formula { it }).chain(weights).flat_map(Formula::ops).collect();
    let numbers =
        ops.iter().filter_map(|op| if let Op::Number(number) = op { Some(*number) } else { None });
    let values: Vec<i32> =
        numbers.chain([1]).flat_map(|n| [n - 1, n, n.saturating_add(1)]).collect();
    (0..PLAYERS).find_map(|seed| {
        let (dice, mut player) = (Dice::new(seed), BTreeMap::new());
        for op in &ops {
            if let Op::Read(read) = op {
                player.insert(read.clone(), possible(read, *dice.pick(&values)?, defs));
            }
        }
        let scope = Scope { read: &|read| player[read], dice };
        let holds = |prereq: Option<&Condition>| prereq.is_none_or(|it| it.value(&scope) != 0);
        let is_available = |option: &OptionDef| {
            holds(option.prereq.as_ref())
                && option.results.iter().any(|it| it.weight.value(&scope) > 0)
        };
        (holds(entry) && !options.iter().any(is_available)).then(|| player.clone())
    })
}

/// The nearest to `value` that `read` can give for a living player.
fn possible(read: &Read, value: i32, defs: &Definitions) -> i32 {
    match read {
        Read::Stat(stat) => {
            defs.stat(stat).map_or(value, |def| value.min(def.max.0).max(def.min.0))
        }
        Read::Status(_) => value.clamp(0, 1),
        Read::Flag(_) => value,
        _ => value.max(0),
    }
}
