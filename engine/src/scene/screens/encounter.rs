//! Choosing among an encounter's options.

use super::Intent;
use crate::scene::bindings::Command;
use crate::scene::{Key, KeyMap};
use crate::world::{OpenEncounter, World};
use shiver_sdk::Dir;

/// How many lines of the text one key scrolls.
const PAGE: usize = 5;

#[derive(Debug, Clone)]
pub struct Choosing {
    pub selected: usize,
    /// How many lines down the text is scrolled.
    pub scroll: usize,
    /// The key that led here. Until another is pressed, it selects and does not choose.
    pub held: Option<Key>,
}

impl Choosing {
    pub fn new(meeting: &OpenEncounter) -> Self {
        let first = meeting.options.iter().position(|offer| offer.unavailable.is_none());
        Self { selected: first.unwrap_or(0), scroll: 0, held: None }
    }

    pub(super) fn press(&mut self, key: Key, world: &World, keys: &KeyMap) -> Intent {
        let Some(OpenEncounter { options, .. }) = &world.encounters.open else {
            return Intent::Pop;
        };
        self.held = self.held.filter(|&held| held == key);
        let choose = |n: usize| Intent::Choose(options[n].id.clone());
        match (key, key.direction().map(|(dir, _)| dir), keys.command(key)) {
            (Key::Char(digit @ '0'..='9'), ..) => {
                let n = (digit as usize).wrapping_sub('1' as usize);
                self.selected = if n < options.len() { n } else { return Intent::Nothing };
                return if self.held.is_some() { Intent::Nothing } else { choose(n) };
            }
            (Key::Entry(n), ..) if n < options.len() => return choose(n),
            (Key::Enter, ..) => return choose(self.selected.min(options.len() - 1)),
            (_, Some(Dir::North), _) => {
                self.selected = (self.selected + options.len() - 1) % options.len()
            }
            (_, Some(Dir::South), _) => self.selected = (self.selected + 1) % options.len(),
            (Key::Char(' '), ..) | (_, Some(Dir::East | Dir::SouthEast), _) => self.scroll += PAGE,
            (_, Some(Dir::West | Dir::NorthEast), _) => {
                self.scroll = self.scroll.saturating_sub(PAGE)
            }
            (
                ..,
                Some(
                    it @ (Command::Inventory
                    | Command::Look
                    | Command::History
                    | Command::Help
                    | Command::Report
                    | Command::Menu
                    | Command::Title
                    | Command::Exit),
                ),
            ) => {
                return Intent::Obey(it);
            }
            _ => {}
        }
        Intent::Nothing
    }
}
