//! Plays an encounter that is written in data.

use super::page::{NextPage, PageRequest, encounter_as_owner};
use super::statements::effects_of;
use crate::content::expr::FormulaInputs;
use crate::content::{BorrowedStep, EncounterDef, OptionDef, ResultDef};
use crate::rules::consequences::HookRunner;
use crate::rules::dice::{DiceKey, pick_by_weight};
use crate::rules::dispatcher::Dispatcher;
use crate::rules::legality::conditions::{encounter_dice_key, evaluate, holds, shown_texts};
use crate::rules::levels::finish_action;
use crate::world::{EncounterTrigger, World, WorldEvent};
use shiver_sdk::abi::{Offer, Page};
use shiver_sdk::{Id, Text};

/// An encounter that takes more steps than this in a row with no choice cannot go on.
const MAX_STEPS_WITHOUT_CHOICE: u64 = 200;

/// Applies the effects of the player's choice and of any steps with no choice after it, and returns
/// the page that follows. Returns `None` if the encounter, its step or its option is no longer
/// defined, or if no result can happen.
pub fn next_page(
    dispatcher: &mut Dispatcher,
    trigger: &EncounterTrigger,
    request: PageRequest,
) -> Option<NextPage> {
    let id = &trigger.encounter;
    let def = dispatcher.world().defs.encounters.get(id)?.clone();
    let mut passage = Passage { trigger, told: Vec::new(), takes_turn: false };
    let mut next_step = Some(Id::from(EncounterDef::FIRST_STEP));

    if let PageRequest::Answer { step, option, .. } = request {
        let option = def.step(step)?.options.iter().find(|defined| defined.id == option.id)?;
        if option.once {
            let (step, option) = (step.clone(), option.id.clone());
            dispatcher.log().emit(WorldEvent::OptionUsedUp { encounter: id.clone(), step, option });
        }
        let key = encounter_dice_key(dispatcher.world(), id, "result").and_text(&option.id);
        next_step = passage.play_one_of(dispatcher, &option.results, key)?.next.clone();
    }

    for count in 0..=MAX_STEPS_WITHOUT_CHOICE {
        let Some(name) = next_step.filter(|_| !dispatcher.is_over()) else {
            return Some(passage.leading_to(NextPage::default()));
        };
        let step = def.step(&name)?;
        if step.results.is_empty() {
            return Some(passage.leading_to(page_of_step(dispatcher.world(), id, &name)?));
        }
        let key = encounter_dice_key(dispatcher.world(), id, "step").and_text(&name).and(count);
        let text =
            evaluate(dispatcher.world(), key.and_text("text"), |inputs| text_of(&step, inputs));
        passage.tell(dispatcher, text);
        next_step = passage.play_one_of(dispatcher, step.results, key)?.next.clone();
    }
    None
}

/// What happens between one page of an encounter and the next.
struct Passage<'a> {
    trigger: &'a EncounterTrigger,
    told: Vec<String>,
    takes_turn: bool,
}

impl Passage<'_> {
    /// Draws one of `results` with the dice of `key`, tells it and applies its effects.
    fn play_one_of<'r>(
        &mut self,
        dispatcher: &mut Dispatcher,
        results: &'r [ResultDef],
        key: DiceKey,
    ) -> Option<&'r ResultDef> {
        let (result, text) = evaluate(dispatcher.world(), key, |inputs| {
            let result = &results[pick_by_weight(&inputs.dice, &weights(results, inputs))?];
            Some((result, result.text.text(inputs)))
        })?;
        self.tell(dispatcher, text);
        self.takes_turn |= result.takes_turn;
        dispatcher.changes.spares_player = !result.lethal;
        let owner = encounter_as_owner(self.trigger);
        for (index, statement) in result.effect.iter().enumerate() {
            for effect in effects_of(dispatcher.log(), statement, key.and(index as u64)) {
                dispatcher.request_effect(effect, &owner);
            }
        }
        // The next step's words and options must see all that comes of these effects.
        finish_action(dispatcher);
        Some(result)
    }

    fn tell(&mut self, dispatcher: &mut Dispatcher, text: Text) {
        dispatcher.log().narrate(&text);
        if !text.is_empty() {
            self.told.push(text.to_string());
        }
    }

    fn leading_to(self, mut next: NextPage) -> NextPage {
        next.page.result = Text::clipped(&self.told.join("\n\n"));
        next.page.takes_turn = self.takes_turn;
        next
    }
}

/// A step's text, with those of its paragraphs whose conditions hold.
fn text_of(step: &BorrowedStep, inputs: &FormulaInputs) -> Text {
    let mut text = step.text.text(inputs);
    for paragraph in shown_texts(step.paragraphs, inputs) {
        text = Text::clipped(format!("{}\n\n{paragraph}", text.trim_end()).trim_start());
    }
    text
}

/// A step of the encounter `id` as it would be shown now, if there is such a step.
pub fn page_of_step(world: &World, id: &Id, step: &str) -> Option<NextPage> {
    let defined = world.defs.encounters.get(id)?.step(step)?;
    let key = encounter_dice_key(world, id, "page");

    let mut options = Vec::new();
    for option in defined.options {
        let used_up = &world.encounters.used_up_options;
        if option.once && used_up.contains(&(id.clone(), (step.into(), option.id.clone()))) {
            continue;
        }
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
    let text = evaluate(world, key, |inputs| text_of(&defined, inputs));
    Some(NextPage { page: Page { text, options, ..Page::default() }, step: step.into() })
}

/// How an option is shown. One that cannot be chosen is hidden, unless it has an `unavailable`
/// text.
fn offer(option: &OptionDef, inputs: &FormulaInputs) -> Option<Offer> {
    let has_possible_result = weights(&option.results, inputs).iter().any(|&weight| weight > 0);
    let mut unavailable = None;
    if !holds(&option.prereq, inputs) || !has_possible_result {
        unavailable = Some(option.unavailable.as_ref()?.text(inputs));
    }
    let text = option.text.text(inputs);
    let details = option.details.text(inputs);
    let price = option.price.text(inputs);
    let item = option.item.as_deref().cloned();
    Some(Offer {
        id: option.id.clone(),
        text,
        unavailable,
        details,
        price,
        item,
        ..Offer::default()
    })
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
        let weights = weights(&option.results, inputs);
        let total: f64 = weights.iter().map(|&weight| f64::from(weight.max(0))).sum();
        let mut chances = Vec::new();
        for (result, weight) in option.results.iter().zip(weights) {
            let chance = f64::from(weight.max(0)) / total;
            chances.push(PossibleResult { text: result.text.text(inputs), chance });
        }
        Some(chances)
    })
}

fn weights(results: &[ResultDef], inputs: &FormulaInputs) -> Vec<i32> {
    results.iter().map(|result| result.weight.value(inputs)).collect()
}
