//! A cursor on the map, for looking and for aiming.

use super::encounter::AskedQuestion;
use crate::content::AbilityTarget;
use crate::player::Knowledge;
use crate::world::World;
use shiver_sdk::facts::Facts;
use shiver_sdk::{Action, Dir, Id, Input, ItemId, Pos, Question};
use std::collections::BTreeSet;

#[derive(Debug, Clone)]
pub struct Cursor {
    pub pos: Pos,
    pub purpose: CursorPurpose,
    /// Whether the pointer put it there. The camera then stays still, or the map would slide away
    /// under the pointer.
    pub follows_pointer: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum CursorPurpose {
    Look,
    Throw(ItemId),
    Use(ItemId),
    Ability(Id),
    /// It answers a question that asks for a cell or a direction.
    Answer(AskedQuestion),
}

impl CursorPurpose {
    /// The action that it stands for with this aim. Looking has none, and a throw needs an aim.
    pub fn action(&self, aim: Option<Pos>) -> Option<Action> {
        match self {
            Self::Look | Self::Answer(_) => None,
            Self::Throw(item) => Some(Action::Throw(*item, aim?)),
            Self::Use(item) => Some(Action::Use(*item, aim)),
            Self::Ability(ability) => Some(Action::Ability(ability.clone(), aim)),
        }
    }
}

impl Cursor {
    /// A cursor on the nearest enemy, or failing that on anyone else or on the player.
    pub fn new(purpose: CursorPurpose, world: &World) -> Self {
        let mut cursor = Self { pos: world.player().pos, purpose, follows_pointer: false };
        let knowledge = Knowledge::of(world);
        if let Some(nearest) = knowledge.enemies().first().or(knowledge.actors().first()) {
            cursor.move_to(nearest.pos, world);
        }
        cursor
    }

    pub fn looking_at(pos: Pos) -> Self {
        Self { pos, purpose: CursorPurpose::Look, follows_pointer: false }
    }

    /// What confirming would do, if it is aiming.
    pub fn action(&self) -> Option<Action> {
        self.purpose.action(Some(self.pos))
    }

    /// What confirming would answer, if it is for a question.
    pub fn answer(&self, world: &World) -> Option<Input> {
        let CursorPurpose::Answer(asked) = &self.purpose else { return None };
        if asked.question == Question::Direction {
            return world.player().pos.direction_to(self.pos).map(Input::Direction);
        }
        Some(Input::Cell(self.pos))
    }

    /// Whether it is for an ability or a question that takes a direction. It then stays beside the player.
    pub fn picks_direction(&self, world: &World) -> bool {
        let ability = match &self.purpose {
            CursorPurpose::Answer(asked) => return asked.question == Question::Direction,
            CursorPurpose::Look | CursorPurpose::Throw(_) => None,
            CursorPurpose::Use(id) => world.item(*id).and_then(|item| item.def.ability.as_deref()),
            CursorPurpose::Ability(id) => Some(id),
        };
        let def = ability.and_then(|id| world.defs.abilities.get(id));
        def.is_some_and(|def| def.target == AbilityTarget::Direction)
    }

    pub fn point_at(&mut self, pos: Pos, world: &World) {
        self.move_to(pos, world);
        self.follows_pointer = true;
    }

    /// Stays where it is if `pos` is off the map.
    pub fn move_to(&mut self, mut pos: Pos, world: &World) {
        let here = world.player().pos;
        if self.picks_direction(world)
            && let Some(dir) = here.direction_to(pos)
        {
            pos = here + dir;
        }
        if world.bounds().contains(pos) {
            self.pos = pos;
        }
    }

    /// Moves this many cells, or as far as the edge of the map.
    pub fn step(&mut self, dir: Dir, steps: usize, world: &World) {
        for _ in 0..steps {
            if !world.bounds().contains(self.pos + dir) {
                break;
            }
            self.pos = self.pos + dir;
        }
    }

    /// Goes round the monsters in sight and, if it is looking, the items too. `with_remembered` adds
    /// the items and landmarks that are out of sight.
    pub fn move_to_next_target(&mut self, world: &World, with_remembered: bool) {
        let knowledge = Knowledge::of(world);
        let mut targets: Vec<Pos> = knowledge.actors().iter().map(|actor| actor.pos).collect();
        if self.purpose == CursorPurpose::Look {
            let items = knowledge.items(world.bounds());
            let (seen, remembered): (Vec<_>, Vec<_>) =
                items.partition(|&(pos, _)| knowledge.sees(pos));
            targets.extend(seen.iter().map(|&(pos, _)| pos));
            if with_remembered {
                targets.extend(knowledge.landmarks(world.bounds()).iter().map(|&(pos, _)| pos));
                let things = remembered.iter().filter(|(_, item)| item.corpse_of.is_none());
                targets.extend(things.map(|&(pos, _)| pos));
            }
        }
        let mut listed = BTreeSet::new();
        targets.retain(|&pos| listed.insert(pos));
        self.move_to_next_of(&targets, world);
    }

    /// Goes to the one of `cells` that follows the cursor's, or else to the first.
    pub fn move_to_next_of(&mut self, cells: &[Pos], world: &World) {
        let next = match cells.iter().position(|&pos| pos == self.pos) {
            Some(current) => (current + 1) % cells.len(),
            None => 0,
        };
        if let Some(&pos) = cells.get(next) {
            self.move_to(pos, world);
        }
    }
}
