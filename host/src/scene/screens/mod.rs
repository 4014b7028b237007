//! The screens that can lie over the map, and what a key does on each.

mod commands;
mod cursor;
mod encounter;
mod menu;

pub use commands::obey;
pub use cursor::{Cursor, Purpose};
pub use encounter::Choosing;
pub use menu::Menu;

use super::keys::{Command, Key, KeyMap};
use crate::game::{Game, Inside};
use crate::player::Goal;
use shiver_sdk::{Action, Id};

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
    /// A note for a report, as far as it has been typed.
    Note(String),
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
    Report(String),
    NewRun,
    Exit,
}

impl Screen {
    pub fn press(&mut self, key: Key, game: &Game, keys: &KeyMap) -> Intent {
        let downward = key.direction().map(|(dir, shifted)| {
            dir.delta().1 as isize * if shifted || dir.is_diagonal() { 10 } else { 1 }
        });
        match (self, downward, key) {
            (Self::Cursor(cursor), ..) => cursor.press(key, game.world()),
            (Self::Menu(menu), ..) => menu.press(key),
            (Self::Note(note), _, Key::Enter) => Intent::Report(note.clone()),
            (Self::Note(note), ..) => {
                key.edit(note, 200);
                Intent::Nothing
            }
            (Self::Encounter(choosing), ..) => choosing.press(key, game.world(), keys),
            (Self::Help(scroll) | Self::Aftermath(scroll), Some(lines), _) => {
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
            (Self::End, _, Key::Char('!')) => Intent::Push(Self::Note(String::new())),
            (Self::End, ..) => Intent::Nothing,
            _ => Intent::Pop,
        }
    }
}
