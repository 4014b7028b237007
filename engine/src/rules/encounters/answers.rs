//! The answers to the questions that options ask.

use crate::rules::legality::{check_answer, usual_answer};
use crate::world::World;
use shiver_sdk::abi::Offer;
use shiver_sdk::{Dir, Input, Question};

/// The answer with which `option` is chosen. The error is a sentence for the player.
pub fn checked_answer(
    world: &World,
    option: &Offer,
    given: Option<Input>,
) -> Result<Option<Input>, String> {
    match (&option.question, given) {
        (None, None) => Ok(None),
        (None, Some(_)) => Err("That option asks no question.".into()),
        (Some(question), None) => match usual_answer(world, question) {
            Some(answer) => Ok(Some(answer)),
            None => Err("That question has no answer now.".into()),
        },
        (Some(question), Some(answer)) => {
            check_answer(world, question, &answer)?;
            Ok(Some(answer))
        }
    }
}

/// Makes each option unavailable whose question has no possible answer.
pub fn disable_unanswerable(world: &World, options: &mut [Offer]) {
    for option in options {
        if let Some(question) = &option.question
            && option.unavailable.is_none()
            && usual_answer(world, question).is_none()
        {
            let is_for_item = matches!(question, Question::Item(_));
            option.unavailable =
                Some(if is_for_item { "you have nothing suitable" } else { "not now" }.into());
        }
    }
}

/// An answer as the player would put it.
pub fn answer_text(world: &World, answer: &Input) -> String {
    match answer {
        Input::Item(item) => match world.item(*item) {
            Some(item) => world.stack_name(item).to_string(),
            None => "an item".into(),
        },
        Input::Cell(pos) => pos.to_string(),
        Input::Direction(dir) => direction_name(*dir),
        Input::Number(number) => number.to_string(),
        Input::Text(text) => format!("“{text}”"),
        _ => "something".into(),
    }
}

/// Such as "northeast".
pub fn direction_name(dir: Dir) -> String {
    format!("{dir:?}").to_lowercase()
}
