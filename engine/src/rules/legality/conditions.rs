//! Evaluates the conditions and formulas that encounters and a game's screens are written with.

use crate::content::ConditionalText;
use crate::content::expr::{Condition, FormulaInputs};
use crate::rules::dice::DiceKey;
use crate::world::World;
use shiver_sdk::Text;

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

/// Each of `texts` whose condition holds, with its values filled in.
pub fn shown_texts(texts: &[ConditionalText], inputs: &FormulaInputs) -> Vec<Text> {
    let shown = texts.iter().filter(|text| holds(&text.when, inputs));
    shown.map(|text| text.text.text(inputs)).collect()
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
