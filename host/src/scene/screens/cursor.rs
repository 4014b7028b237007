//! A cursor on the map, for looking and for aiming.

use super::{Intent, Screen};
use crate::player::{Goal, Knowledge};
use crate::scene::keys::Key;
use crate::world::World;
use shiver_sdk::facts::Facts;
use shiver_sdk::{Action, Id, ItemId, Pos};

#[derive(Debug, Clone)]
pub struct Cursor {
    pub pos: Pos,
    pub purpose: Purpose,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Purpose {
    Look,
    Throw(ItemId),
    Use(ItemId),
    Ability(Id),
}

impl Cursor {
    /// Opens a cursor on the nearest enemy, or failing that on anyone else or the player.
    pub fn open(purpose: Purpose, world: &World) -> Intent {
        let knowledge = Knowledge::of(world);
        let nearest =
            knowledge.enemies().first().or(knowledge.actors().first()).map(|actor| actor.pos);
        Intent::Push(Screen::Cursor(Self { pos: nearest.unwrap_or(world.player().pos), purpose }))
    }

    /// What confirming would do, if it is aiming.
    pub fn action(&self) -> Option<Action> {
        match &self.purpose {
            Purpose::Look => None,
            Purpose::Throw(item) => Some(Action::Throw(*item, self.pos)),
            Purpose::Use(item) => Some(Action::Use(*item, Some(self.pos))),
            Purpose::Ability(ability) => Some(Action::Ability(ability.clone(), Some(self.pos))),
        }
    }

    pub(super) fn press(&mut self, key: Key, world: &World) -> Intent {
        match (key, key.direction()) {
            (_, Some((dir, shifted))) => {
                let steps = std::iter::successors(Some(self.pos), |&pos| {
                    Some(pos + dir).filter(|&pos| world.bounds().contains(pos))
                });
                self.pos = steps.take(if shifted { 6 } else { 2 }).last().unwrap_or(self.pos);
            }
            (Key::Tab, _) => {
                let knowledge = Knowledge::of(world);
                let mut stops: Vec<Pos> =
                    knowledge.actors().iter().map(|actor| actor.pos).collect();
                let items = knowledge
                    .items(world.bounds())
                    .map(|(pos, _)| pos)
                    .filter(|_| self.purpose == Purpose::Look);
                for pos in items.filter(|&pos| knowledge.sees(pos)) {
                    stops.extend((!stops.contains(&pos)).then_some(pos));
                }
                let next = stops
                    .iter()
                    .position(|&pos| pos == self.pos)
                    .map_or(0, |at| (at + 1) % stops.len());
                self.pos = stops.get(next).copied().unwrap_or(self.pos);
            }
            (Key::Enter, _) => {
                return self.action().map_or(Intent::Start(Goal::Cell(self.pos)), Intent::Act);
            }
            (Key::Char('v' | 'x'), _) => return Intent::Pop,
            _ => {}
        }
        Intent::Nothing
    }
}
