//! Which answers a question allows.

use crate::world::{Item, World};
use shiver_sdk::facts::{Facts, sees_cell};
use shiver_sdk::{ActorId, Dir, Input, ItemId, Question, Text};

/// The most characters in a typed answer.
pub const MAX_ANSWER_LENGTH: u32 = 200;

/// Fails, with a sentence for the player, unless `answer` fits `question`.
pub fn check_answer(world: &World, question: &Question, answer: &Input) -> Result<(), String> {
    let require = |fits: bool, otherwise: &str| if fits { Ok(()) } else { Err(otherwise.into()) };
    match (question, answer) {
        (Question::Item(among), Input::Item(item)) => {
            let is_offered = items_to_pick(world, among).any(|offered| offered.id == *item);
            require(is_offered, "That is not one of the items to choose from.")
        }
        (Question::Cell(range), Input::Cell(pos)) => {
            let player = world.player().pos;
            require(world.bounds().contains(*pos), "That is off the map.")?;
            let is_beside = *range > 0 && player.distance(*pos) == 1;
            require(is_beside || player.within(*pos, *range), "That is out of reach.")?;
            let is_seen = *pos == player || sees_cell(world, ActorId::PLAYER, *pos);
            require(is_seen, "You cannot see that place.")
        }
        (Question::Direction, Input::Direction(dir)) => require(
            world.steps().directions().contains(dir),
            "There are no diagonals in this game.",
        ),
        (Question::Number(least, most), Input::Number(number)) => require(
            (least..=most).contains(&number),
            &format!("Give a number from {least} to {most}."),
        ),
        (Question::Text(length), Input::Text(text)) => {
            let length = MAX_ANSWER_LENGTH.min(*length);
            let fits = text.chars().count() <= length as usize && !text.contains('\n');
            require(fits, &format!("Give one line of at most {length} characters."))
        }
        _ => Err("That is no answer to the question.".into()),
    }
}

/// The answer of a player who gives none, unless the question has no possible answer.
pub fn usual_answer(world: &World, question: &Question) -> Option<Input> {
    match question {
        Question::Item(among) => Some(Input::Item(items_to_pick(world, among).next()?.id)),
        Question::Cell(_) => Some(Input::Cell(world.player().pos)),
        Question::Direction => Some(Input::Direction(Dir::North)),
        Question::Number(least, most) if least <= most => Some(Input::Number(*least)),
        Question::Text(_) => Some(Input::Text(Text::default())),
        _ => None,
    }
}

/// Those of `among` that the player carries, or has noticed on the floor.
pub fn items_to_pick<'a>(world: &'a World, among: &[ItemId]) -> impl Iterator<Item = &'a Item> {
    let items = among.iter().filter_map(|&id| world.item(id));
    items.filter(|item| item.holder() == Some(ActorId::PLAYER) || item.noticed)
}
