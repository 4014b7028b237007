//! The screens that can lie over the map, and what a key does on each.

mod commands;
mod cursor;
mod encounter;
mod menu;
pub mod mods;
mod prompt;

pub use commands::obey;
pub use cursor::{Cursor, Purpose};
pub use encounter::Choosing;
pub use menu::Menu;
pub use prompt::{Asking, Prompt};

use super::keys::{Command, Key, KeyMap};
use crate::content::Scalar;
use crate::game::{Game, Inside};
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
    /// A question, and what each key that answers yes does. Any other key declines.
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
    Aftermath(usize),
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
    Chore(Chore),
    NewRun,
    Exit,
}

/// Something for whoever keeps the files and the mods to do.
#[derive(Debug, Clone, PartialEq)]
pub enum Chore {
    /// Bookmark this turn with a note, and write a file to send.
    Report(String),
    /// Fork the run a turn back, and play that turn again.
    Redo,
    Enable(String, bool),
    Set(Id, Scalar),
}

impl Screen {
    pub fn press(&mut self, key: Key, game: &Game, keys: &KeyMap) -> Intent {
        let downward = key.direction().map(|(dir, shifted)| {
            dir.delta().1 as isize * if shifted || dir.is_diagonal() { 10 } else { 1 }
        });
        match (self, downward, key) {
            (Self::Cursor(cursor), ..) => cursor.press(key, game.world()),
            (Self::Menu(menu), ..) => menu.press(key),
            (Self::Prompt(prompt), ..) => prompt.press(key, game.world()),
            (Self::Encounter(choosing), ..) => choosing.press(key, game.world(), keys),
            (
                Self::Help(scroll) | Self::Aftermath(scroll) | Self::Trouble(_, scroll),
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
            (Self::End, _, Key::Enter) => Intent::NewRun,
            (Self::End, _, Key::Char('x')) => Intent::Exit,
            (Self::End, _, Key::Char('m')) => Intent::Push(Self::History(0)),
            (Self::End, _, Key::Char('!')) => Prompt::open(Asking::Note),
            (Self::End, _, key) if keys.command(key) == Some(Command::Redo) => {
                Intent::Chore(Chore::Redo)
            }
            (Self::End, ..) => Intent::Nothing,
            _ => Intent::Pop,
        }
    }
}
