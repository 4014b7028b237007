//! Plays an encounter that is written in data.

use super::page::{NextPage, PageRequest, encounter_as_owner};
use super::statements::effects_of;
use crate::content::expr::FormulaInputs;
use crate::content::{EncounterDef, OptionDef};
use crate::rules::dice::pick_by_weight;
use crate::rules::dispatcher::Dispatcher;
use crate::rules::legality::conditions::{encounter_dice_key, evaluate, holds};
use crate::rules::levels::finish_action;
use crate::world::{EncounterTrigger, World};
use shiver_sdk::abi::{Offer, Page};
use shiver_sdk::{Id, Text};

/// Applies the effects of the player's choice, and returns the page that follows. Returns `None` if
/// the encounter, its step or its option is no longer defined, or if no result can happen.
pub fn next_page(
    dispatcher: &mut Dispatcher,
    trigger: &EncounterTrigger,
    request: PageRequest,
) -> Option<NextPage> {
    let id = &trigger.encounter;
    let PageRequest::Answer { step, option } = request else {
        return page_of_step(dispatcher.world(), id, EncounterDef::FIRST_STEP);
    };
    let def = dispatcher.world().defs.encounters.get(id)?.clone();
    let option = def.step(step)?.options.iter().find(|defined| defined.id == option.id)?;

    let key = encounter_dice_key(dispatcher.world(), id, "result").and_text(&option.id);
    let (result, text) = evaluate(dispatcher.world(), key, |inputs| {
        let result = &option.results[pick_by_weight(&inputs.dice, &weights(option, inputs))?];
        Some((result, result.text.text(inputs)))
    })?;
    dispatcher.log().narrate(&text);
    dispatcher.changes.spares_player = !result.lethal;
    let owner = encounter_as_owner(trigger);
    for (index, statement) in result.effect.iter().enumerate() {
        for effect in effects_of(dispatcher.log(), statement, key.and(index as u64)) {
            dispatcher.request_effect(effect, &owner);
        }
    }
    // The next step's words and options must see all that comes of these effects.
    finish_action(dispatcher);

    let mut next = match &result.next {
        Some(step) => page_of_step(dispatcher.world(), id, step)?,
        None => NextPage::default(),
    };
    next.page.result = text;
    Some(next)
}

/// A step of the encounter `id` as it would be shown now, if there is such a step.
pub fn page_of_step(world: &World, id: &Id, step: &str) -> Option<NextPage> {
    let defined = world.defs.encounters.get(id)?.step(step)?;
    let key = encounter_dice_key(world, id, "page");

    let mut options = Vec::new();
    for option in defined.options {
        if let Some(offer) =
            evaluate(world, key.and_text(&option.id), |inputs| offer(option, inputs))
        {
            options.push(offer);
        }
    }
    if options.is_empty() {
        // A page with no options would read as the end, and the player would never be shown its
        // text.
        let unavailable = Some(Text::default());
        options.push(Offer { id: "leave".into(), unavailable, ..Offer::default() });
    }
    let text = evaluate(world, key, |inputs| defined.text.text(inputs));
    Some(NextPage { page: Page { text, options, ..Page::default() }, step: step.into() })
}

/// How an option is shown. One that cannot be chosen is hidden, unless it has an `unavailable`
/// text.
fn offer(option: &OptionDef, inputs: &FormulaInputs) -> Option<Offer> {
    let has_possible_result = weights(option, inputs).iter().any(|&weight| weight > 0);
    let mut unavailable = None;
    if !holds(&option.prereq, inputs) || !has_possible_result {
        unavailable = Some(option.unavailable.as_ref()?.text(inputs));
    }
    let text = option.text.text(inputs);
    Some(Offer { id: option.id.clone(), text, unavailable, ..Offer::default() })
}

/// One thing that can come of choosing an option.
pub struct PossibleResult {
    pub text: Text,
    /// From 0 to 1.
    pub chance: f64,
}

/// Each result of an option of the open encounter, with its exact chance. Returns `None` if the
/// encounter is in code.
pub fn chances(world: &World, option: &str) -> Option<Vec<PossibleResult>> {
    let open = world.encounters.open.as_ref()?;
    let id = &open.trigger.encounter;
    let options = world.defs.encounters.get(id)?.step(&open.step)?.options;
    let option = match options.iter().find(|defined| *defined.id == *option) {
        Some(option) if !open.is_stuck => option,
        // This is the option to leave, which the rules added.
        _ => return Some(vec![PossibleResult { text: Text::default(), chance: 1.0 }]),
    };

    evaluate(world, encounter_dice_key(world, id, "odds"), |inputs| {
        let weights = weights(option, inputs);
        let total: f64 = weights.iter().map(|&weight| f64::from(weight.max(0))).sum();
        let mut chances = Vec::new();
        for (result, weight) in option.results.iter().zip(weights) {
            let chance = f64::from(weight.max(0)) / total;
            chances.push(PossibleResult { text: result.text.text(inputs), chance });
        }
        Some(chances)
    })
}

fn weights(option: &OptionDef, inputs: &FormulaInputs) -> Vec<i32> {
    option.results.iter().map(|result| result.weight.value(inputs)).collect()
}
