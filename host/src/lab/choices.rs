//! Finds the command that a written choice means, such as `leave`, `2` or `bet=5`.

use crate::diagnostic::{Diagnostic, suggest};
use crate::journal::Command;
use crate::player::{WrittenChoice, answer_placeholder};
use crate::world::World;
use shiver_sdk::abi::Offer;

/// The command for `text`, which names an option of the open encounter and answers its question.
pub fn find_choice(world: &World, text: &str) -> Result<Command, Diagnostic> {
    let choice = WrittenChoice::new(world, text);
    let offer = find_option(world, choice.option)?;
    if let Some(question) = &offer.question
        && choice.answer.is_none()
    {
        let hint = format!("write it as `{}={}`", offer.id, answer_placeholder(question));
        return Err(
            Diagnostic::error(format!("the option `{}` needs an answer", offer.id)).hint(hint)
        );
    }
    choice.command_for(world, offer).map_err(Diagnostic::error)
}

/// The available option of the open encounter whose id or number is `name`.
fn find_option<'a>(world: &'a World, name: &str) -> Result<&'a Offer, Diagnostic> {
    let Some(open) = &world.encounters.open else {
        let message = format!("`{name}` cannot be chosen: the encounter is over");
        return Err(Diagnostic::error(message).hint("leave it out"));
    };

    let mut found = open.options.iter().find(|option| *option.id == *name);
    if found.is_none()
        && let Ok(number @ 1..) = name.parse::<usize>()
    {
        found = open.options.get(number - 1);
    }

    let why = match found {
        Some(option) => match &option.unavailable {
            None => return Ok(option),
            Some(reason) => format!("is not available: {reason}"),
        },
        None => "is not on offer".into(),
    };
    let available: Vec<&str> = open.available().map(|option| &*option.id).collect();
    let message = format!("the option `{name}` of `{}` {why}", open.trigger.encounter);
    Err(Diagnostic::error(message).hint(suggest(name, available)))
}
