//! Plays by typing keys at the same screens that a player has.

use super::stack::{Response, ScreenStack};
use crate::game::{Game, Played};
use crate::journal::Command;
use crate::player::{CommandSource, NextCommand};
use std::collections::VecDeque;

pub struct TypedKeys {
    stack: ScreenStack,
    /// The keys that have not been typed yet.
    keys: VecDeque<char>,
}

impl TypedKeys {
    pub fn new(game: &Game, keys: &str) -> Self {
        Self {
            stack: ScreenStack::for_script(game),
            keys: keys.replace("\r\n", "\n").chars().collect(),
        }
    }
}

impl CommandSource for TypedKeys {
    fn next(&mut self, game: &Game) -> NextCommand {
        let mut response = self.stack.continue_errand(game);
        loop {
            match response {
                Response::Play(command) => return NextCommand::Play(command),
                Response::Exit | Response::Open(_) => return NextCommand::Exit,
                // There is no session and no title screen here, so requests for them do nothing.
                Response::Draw
                | Response::Session(_)
                | Response::ShowMods
                | Response::ShowTitle
                | Response::ShowPastRuns => {}
            }
            let Some(key) = self.keys.pop_front() else { return NextCommand::Done };
            response = self.stack.press(key.into(), game);
        }
    }

    fn played(&mut self, game: &Game, command: &Command, played: &Played) {
        self.stack.after_command(game, command, played);
    }
}
