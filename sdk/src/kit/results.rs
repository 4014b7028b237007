//! What the kit reports of a hook's reply.

use crate::abi::{Choice, Page, Reply};
use crate::{Action, Effect, Question};

/// What a brain did with its turn, as [`Map::decide`](super::Map::decide) returns it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The action that it chose.
    pub action: Action,
    /// The effects that it requested, in order.
    pub effects: Vec<Effect>,
    /// What it passed to [`Turn::think`](crate::Turn::think), or nothing if it did not call that.
    pub thought: String,
}

/// What an encounter showed, as [`Map::start`](super::Map::start) and
/// [`Map::choose`](super::Map::choose) return it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Shown {
    /// The text that says what came of the last choice.
    pub result: String,
    /// The text that says what the player now faces.
    pub text: String,
    /// The ids of the options that can be chosen. There are none if the encounter is over.
    pub options: Vec<String>,
    /// The id and the question of each of those options that has one.
    pub questions: Vec<(String, Question)>,
    /// The effects that it requested, in order.
    pub effects: Vec<Effect>,
}

/// What a behaviour did when it was called.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Reaction {
    /// The reason that it gave, if it refused.
    pub refusal: Option<String>,
    /// The lines that it added to look.
    pub lines: Vec<String>,
    /// The effects that it requested, in order.
    pub effects: Vec<Effect>,
}

impl Decision {
    pub(super) fn of(reply: Reply) -> Self {
        let action =
            if let Some(Choice::Action(action)) = reply.choice { action } else { Action::Wait };
        let thought = reply.thought.unwrap_or_default().text.to_string();
        Self { action, effects: reply.effects, thought }
    }
}

impl Shown {
    pub(super) fn of(reply: Reply) -> Self {
        let page =
            if let Some(Choice::Page(page)) = reply.choice { *page } else { Page::default() };
        let mut options = Vec::new();
        let mut questions = Vec::new();
        for offer in page.options {
            if offer.unavailable.is_none() {
                options.push(offer.id.to_string());
                questions.extend(offer.question.map(|question| (offer.id.to_string(), question)));
            }
        }
        let result = page.result.to_string();
        Self { result, text: page.text.to_string(), options, questions, effects: reply.effects }
    }
}

impl Reaction {
    pub(super) fn of(reply: Reply) -> Self {
        let mut reaction = Self { refusal: None, lines: Vec::new(), effects: reply.effects };
        match reply.choice {
            Some(Choice::Refuse(reason)) => reaction.refusal = Some(reason.to_string()),
            Some(Choice::Lines(lines)) => {
                reaction.lines = lines.iter().map(ToString::to_string).collect();
            }
            _ => {}
        }
        reaction
    }
}
