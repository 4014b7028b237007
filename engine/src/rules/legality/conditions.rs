//! Evaluates the conditions and formulas that encounters are written with.

use crate::content::expr::{Condition, FormulaInputs};
use crate::rules::dice::DiceKey;
use crate::world::World;

/// The key of an encounter's dice. It changes with each choice and each of the player's actions,
/// so that the same answer in the same place has the same result.
pub fn encounter_dice_key(world: &World, encounter: &str, purpose: &str) -> DiceKey {
    DiceKey::of(world, world.player(), purpose).and_text(encounter).and(world.encounters.choices)
}

/// Calls `job` with what an expression needs: a way to read `world`, and the dice of `key`.
pub fn evaluate<T>(world: &World, key: DiceKey, job: impl FnOnce(&FormulaInputs) -> T) -> T {
    job(&FormulaInputs { read: &|variable| world.read(variable), dice: key.dice() })
}

/// Whether a `prereq` holds. One that is not given does.
pub fn holds(prereq: &Option<Condition>, inputs: &FormulaInputs) -> bool {
    prereq.as_ref().is_none_or(|prereq| prereq.value(inputs) != 0)
}

/// Whether an encounter's `disabled`, `once`, `cooldown` and `prereq` let it start.
pub fn is_eligible(world: &World, id: &str) -> bool {
    let Some(def) = world.defs.encounters.get_enabled(id) else { return false };
    if let Some(last_met) = world.encounters.last_met(id)
        && (def.once || world.turn < last_met + def.cooldown.0 as u32)
    {
        return false;
    }
    evaluate(world, encounter_dice_key(world, id, "prereq"), |inputs| holds(&def.prereq, inputs))
}
