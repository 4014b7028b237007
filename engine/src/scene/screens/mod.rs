//! The screens that can lie over the map, and what a key does on each.

mod commands;
mod cursor;
mod encounter;
mod menu;
pub mod mods;
mod pack;
mod prompt;

pub use commands::{click, obey};
pub use cursor::{Cursor, Purpose};
pub use encounter::Choosing;
pub use menu::{Entry, Menu};
pub use prompt::{Asking, Prompt};

use super::bindings::Command;
use super::{Key, KeyMap, RunChoice, SessionRequest};
use crate::game::Game;
use crate::player::Goal;
use shiver_sdk::{Action, Effect, Id};

#[derive(Debug, Clone)]
pub enum Screen {
    Cursor(Cursor),
    Menu(Menu),
    /// How many lines down it is scrolled.
    Help(usize),
    /// How many lines up it is scrolled.
    History(usize),
    /// A question, the key that answers yes, and what follows. Any other key declines.
    Confirm {
        question: String,
        yes: Key,
        then: Box<Intent>,
    },
    Prompt(Prompt),
    /// An error, and how many lines down it is scrolled.
    Trouble(String, usize),
    Encounter(Choosing),
    /// What came of an encounter, and how many lines down it is scrolled.
    EncounterResult(usize),
    /// The game's opening, and how many lines down it is scrolled.
    Scroll(usize),
    End,
}

/// What a key asks of the stack.
#[derive(Debug, Clone)]
pub enum Intent {
    Nothing,
    Pop,
    Push(Screen),
    /// Back to the map, with a word of explanation.
    Tell(String),
    Obey(Command),
    Act(Action),
    Choose(Id),
    Start(Goal),
    Conjure(Effect),
    Session(SessionRequest),
    Abandon,
    Open(RunChoice),
    PastRuns,
    Exit,
}

impl Screen {
    pub fn press(&mut self, key: Key, game: &Game, keys: &KeyMap) -> Intent {
        let downward = key.direction().map(|(dir, shifted)| {
            dir.delta().1 as isize * if shifted || dir.is_diagonal() { 10 } else { 1 }
        });
        match (self, downward, key) {
            (Self::Cursor(cursor), ..) => cursor.press(key, game.world(), keys),
            (Self::Menu(menu), ..) => menu.press(key),
            (Self::Prompt(prompt), ..) => prompt.press(key, game.world()),
            (Self::Encounter(choosing), ..) => choosing.press(key, game.world(), keys),
            (
                Self::Help(scroll)
                | Self::EncounterResult(scroll)
                | Self::Scroll(scroll)
                | Self::Trouble(_, scroll),
                Some(lines),
                _,
            ) => {
                *scroll = scroll.saturating_add_signed(lines);
                Intent::Nothing
            }
            (Self::History(scroll), Some(lines), _) => {
                *scroll = scroll.saturating_add_signed(-lines);
                Intent::Nothing
            }
            (Self::Confirm { yes, then, .. }, _, key) if key == *yes => (**then).clone(),
            (Self::End, _, Key::Enter) => {
                Intent::Open(RunChoice::New { game: game.world().game_id.clone(), seed: None })
            }
            (Self::End, _, Key::Char('R')) => Intent::Open(RunChoice::New {
                game: game.world().game_id.clone(),
                seed: Some(game.world().seed),
            }),
            (Self::End, _, Key::Char('P')) if keys.key("title").is_some() => Intent::PastRuns,
            (Self::End, _, key) => match keys.command(key) {
                Some(Command::Exit) => Intent::Exit,
                Some(Command::History) => Intent::Push(Self::History(0)),
                Some(Command::Report) => Prompt::open(Asking::Note),
                Some(Command::Redo) => Intent::Session(SessionRequest::RedoLastTurn),
                Some(Command::Title) => Intent::Obey(Command::Title),
                _ => Intent::Nothing,
            },
            _ => Intent::Pop,
        }
    }
}
