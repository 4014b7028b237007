//! Works out the chance of each result of each option in one step of an encounter.

use super::tester::EncounterTester;
use crate::diagnostic::{Diagnostic, Result};
use crate::game::Game;
use crate::player::choose_at_random;
use crate::rules::chances;
use crate::world::World;
use serde::Serialize;
use shiver_sdk::{Dice, Id};

#[derive(Debug, Default, Serialize)]
pub struct EncounterOdds {
    /// Whether the chances were calculated, and not sampled.
    pub exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub samples: Option<u32>,
    pub options: Vec<OptionOdds>,
}

#[derive(Debug, Serialize)]
pub struct OptionOdds {
    pub id: Id,
    pub text: String,
    pub results: Vec<ResultChance>,
}

#[derive(Debug, Serialize)]
pub struct ResultChance {
    pub text: String,
    /// A number from 0 to 1. While samples are being taken, it holds their count.
    pub chance: f64,
}

/// The odds of each available option of the step that `choices` lead to. An encounter in code is
/// played on so many `samples` of seeds, from `first_seed` up.
pub fn find_odds(
    tester: &EncounterTester,
    encounter: &Id,
    choices: &[String],
    first_seed: u64,
    samples: u32,
) -> Result<EncounterOdds> {
    let seeds = (0..samples).map(|offset| first_seed.wrapping_add(offset.into()));
    // On some seeds the choices lead elsewhere, or end the encounter. Those seeds are passed over.
    let reach_step = |seed| -> Result<Game> {
        let game = tester.play(encounter, choices, seed)?;
        check_still_open(game.world())?;
        Ok(game)
    };
    let Some(first_game) = seeds.clone().find_map(|seed| reach_step(seed).ok()) else {
        // No seed reaches the step, so the first seed's reason is the one to report.
        reach_step(first_seed)?;
        return Ok(EncounterOdds::default());
    };

    let mut options = available_options(first_game.world());
    add_exact_chances(&mut options, first_game.world());
    if options.iter().all(|option| !option.results.is_empty()) {
        return Ok(EncounterOdds { exact: true, samples: None, options });
    }

    for seed in seeds {
        let offered = match reach_step(seed) {
            Ok(game) => available_options(game.world()),
            Err(_) => continue,
        };
        for option in offered {
            let mut game = reach_step(seed)?;
            choose(&mut game, &option.id, &Dice::new(seed))?;
            count_sample(&mut options, option, text_after_choice(game.world()));
        }
    }
    for option in &mut options {
        option.turn_counts_into_chances();
    }
    Ok(EncounterOdds { exact: false, samples: Some(samples), options })
}

/// Chooses `option`, with a random answer if it has a question.
fn choose(game: &mut Game, option: &Id, dice: &Dice) -> Result<()> {
    let mut offers = game.world().encounters.open.iter().flat_map(|open| &open.options);
    if let Some(offer) = offers.find(|offer| offer.id == *option) {
        game.execute(choose_at_random(game.world(), offer, dice))?;
    }
    Ok(())
}

fn check_still_open(world: &World) -> Result<(), Diagnostic> {
    if world.encounters.open.is_some() {
        return Ok(());
    }
    match world.faults.last() {
        Some(fault) => Err(Diagnostic::error(format!("{fault}: {}", fault.detail))),
        None => Err(Diagnostic::error("there is nothing left to choose")),
    }
}

/// The options that can be chosen now, each with no results yet.
fn available_options(world: &World) -> Vec<OptionOdds> {
    let Some(open) = &world.encounters.open else { return Vec::new() };
    let mut options = Vec::new();
    for option in open.available() {
        let text = option.text.to_string();
        options.push(OptionOdds { id: option.id.clone(), text, results: Vec::new() });
    }
    options
}

/// Fills in the results of an encounter that is written as data. It adds none for one in code.
fn add_exact_chances(options: &mut [OptionOdds], world: &World) {
    for option in options {
        let Some(results) = chances(world, &option.id) else { return };
        for result in results {
            option
                .results
                .push(ResultChance { text: result.text.to_string(), chance: result.chance });
        }
    }
}

/// The text that the player saw after the last choice.
fn text_after_choice(world: &World) -> String {
    if let Some(result) = &world.encounters.last_result
        && !result.text.is_empty()
    {
        return result.text.to_string();
    }
    match &world.encounters.open {
        Some(next_step) => next_step.text.to_string(),
        None => world.last_words.to_string(),
    }
}

/// Counts one time that choosing `chosen` led to `text`.
fn count_sample(options: &mut Vec<OptionOdds>, mut chosen: OptionOdds, text: String) {
    match options.iter_mut().find(|known| known.id == chosen.id) {
        Some(known) => known.count_result(text),
        None => {
            chosen.count_result(text);
            options.push(chosen);
        }
    }
}

impl OptionOdds {
    fn count_result(&mut self, text: String) {
        match self.results.iter_mut().find(|result| result.text == text) {
            Some(result) => result.chance += 1.0,
            None => self.results.push(ResultChance { text, chance: 1.0 }),
        }
    }

    /// Also puts the likeliest result first.
    fn turn_counts_into_chances(&mut self) {
        let total: f64 = self.results.iter().map(|result| result.chance).sum();
        for result in &mut self.results {
            result.chance /= total;
        }
        self.results
            .sort_by(|a, b| b.chance.total_cmp(&a.chance).then_with(|| a.text.cmp(&b.text)));
    }
}
