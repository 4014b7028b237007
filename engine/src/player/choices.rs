//! Choices in an encounter as they are written, such as `leave` or `bet=5`, and as chance makes them.

use crate::journal::Command;
use crate::rules::{MAX_ANSWER_LENGTH, check_answer, direction_name, items_to_pick};
use crate::world::World;
use shiver_sdk::abi::Offer;
use shiver_sdk::facts::Facts;
use shiver_sdk::{Dice, Dir, Input, ItemId, Pos, Question, Rect, Text};

/// How far away a random answer looks for a cell, at most.
const MAX_RANDOM_RANGE: i32 = 8;

/// A written choice, taken apart.
pub struct WrittenChoice<'a> {
    pub option: &'a str,
    /// What follows the `=`.
    pub answer: Option<&'a str>,
}

impl<'a> WrittenChoice<'a> {
    /// An option whose own id has a `=` in it is meant as it is.
    pub fn new(world: &World, text: &'a str) -> Self {
        let mut offers = world.encounters.open.iter().flat_map(|open| &open.options);
        match text.split_once('=') {
            Some((option, answer)) if offers.all(|offer| *offer.id != *text) => {
                Self { option: option.trim(), answer: Some(answer.trim()) }
            }
            _ => Self { option: text, answer: None },
        }
    }

    /// The command that chooses `offer` with this answer. The error says why the answer does not fit.
    pub fn command_for(&self, world: &World, offer: &Offer) -> Result<Command, String> {
        let Some(text) = self.answer else { return Ok(Command::Choose(offer.id.clone())) };
        let question = offer.question.as_ref().ok_or(format!("`{}` asks no question", offer.id))?;
        let answer = parse_answer(world, question, text)?;
        check_answer(world, question, &answer)
            .map_err(|why| format!("`{text}` does not answer `{}`. {why}", offer.id))?;
        Ok(Command::Answer(offer.id.clone(), answer))
    }
}

/// What stands for the answer to `question` where its form is explained.
pub fn answer_placeholder(question: &Question) -> &'static str {
    match question {
        Question::Item(_) => "ITEM",
        Question::Cell(_) => "X,Y",
        Question::Direction => "DIRECTION",
        Question::Number(..) => "NUMBER",
        _ => "TEXT",
    }
}

fn parse_answer(world: &World, question: &Question, text: &str) -> Result<Input, String> {
    let parsed = match question {
        Question::Item(among) => return find_item(world, among, text).map(Input::Item),
        Question::Cell(_) => parse_cell(text).map(Input::Cell).ok_or("a cell, such as `3,4`"),
        Question::Direction => {
            let dir = Dir::ALL.into_iter().find(|&dir| direction_name(dir) == text);
            dir.map(Input::Direction).ok_or("a direction, such as `northeast`")
        }
        Question::Number(..) => text.parse().map(Input::Number).map_err(|_| "a whole number"),
        _ => Ok(Input::Text(Text::clipped(text))),
    };
    parsed.map_err(|wanted| format!("`{text}` is not {wanted}"))
}

fn parse_cell(text: &str) -> Option<Pos> {
    let (x, y) = text.split_once(',')?;
    let coordinate = |text: &str| text.trim().parse::<u16>().ok().map(i32::from);
    Some(Pos::new(coordinate(x)?, coordinate(y)?))
}

/// An item is named by its kind, or by `#` and its id.
fn find_item(world: &World, among: &[ItemId], name: &str) -> Result<ItemId, String> {
    let mut kinds = Vec::new();
    for item in items_to_pick(world, among) {
        if *item.kind == *name || item.kind.name() == name || item.id.to_string() == name {
            return Ok(item.id);
        }
        kinds.push(format!("`{}`", item.kind));
    }
    Err(format!("`{name}` is not among the items to choose from, which are {}", kinds.join(", ")))
}

/// `answer` as it is written after an option and a `=`.
pub fn written_answer(world: &World, answer: &Input) -> String {
    match answer {
        Input::Item(id) => world.item(*id).map_or(id.to_string(), |item| item.kind.to_string()),
        Input::Cell(pos) => format!("{},{}", pos.x, pos.y),
        Input::Direction(dir) => direction_name(*dir),
        Input::Number(number) => number.to_string(),
        Input::Text(text) => text.to_string(),
        _ => String::new(),
    }
}

/// Chooses `offer`, with a random answer if it has a question. The ends of a range come up often,
/// since that is where code goes wrong.
pub fn choose_at_random(world: &World, offer: &Offer, dice: &Dice) -> Command {
    let Some(question) = &offer.question else { return Command::Choose(offer.id.clone()) };
    let mut answers: Vec<Input> = match question {
        Question::Item(among) => among.iter().map(|&item| Input::Item(item)).collect(),
        Question::Cell(range) => {
            let near = Rect::around(world.player().pos, MAX_RANDOM_RANGE.min(*range));
            near.cells().map(Input::Cell).collect()
        }
        Question::Direction => {
            world.steps().directions().iter().map(|&dir| Input::Direction(dir)).collect()
        }
        Question::Number(least, most) => {
            [*least, *most, dice.roll(*least..=*most)].map(Input::Number).into()
        }
        Question::Text(length) => {
            let longest = "é".repeat(*length.min(&MAX_ANSWER_LENGTH) as usize);
            ["", "a", "{me} 0", &longest].map(|text| Input::Text(text.into())).into()
        }
        _ => Vec::new(),
    };
    answers.retain(|answer| check_answer(world, question, answer).is_ok());
    match dice.pick(&answers) {
        Some(answer) => Command::Answer(offer.id.clone(), answer.clone()),
        None => Command::Choose(offer.id.clone()),
    }
}
