//! Plays by typing keys at the same screens that a player has.

use super::{Response, Stack};
use crate::game::{Game, Played};
use crate::journal::Command;
use crate::player::{Order, Pilot};

pub struct Typist {
    stack: Stack,
    keys: std::vec::IntoIter<char>,
}

impl Typist {
    pub fn new(game: &Game, keys: &str) -> Self {
        Self {
            stack: Stack::new(game, false, Vec::new()),
            keys: keys.replace("\r\n", "\n").chars().collect::<Vec<_>>().into_iter(),
        }
    }
}

impl Pilot for Typist {
    fn next(&mut self, game: &Game) -> Order {
        let mut response = self.stack.go_on(game);
        loop {
            response = match (response, self.keys.as_slice()) {
                (Response::Play(command), _) => return Order::Play(command),
                (Response::Exit | Response::Open(_), _) => return Order::Exit,
                (_, []) => return Order::Done,
                (_, &[key, ..]) => {
                    self.keys.next();
                    self.stack.press(key.into(), game)
                }
            };
        }
    }

    fn played(&mut self, game: &Game, command: &Command, played: &Played) {
        self.stack.played(game, command, played);
    }
}
