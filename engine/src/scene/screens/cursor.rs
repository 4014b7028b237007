//! A cursor on the map, for looking and for aiming.

use super::{Intent, Screen};
use crate::content::Target;
use crate::player::{Goal, Knowledge};
use crate::rules::{check, explain};
use crate::scene::bindings::Command;
use crate::scene::{Key, KeyMap};
use crate::world::World;
use shiver_sdk::facts::Facts;
use shiver_sdk::{Action, ActorId, Id, ItemId, Pos, Refusal};

#[derive(Debug, Clone)]
pub struct Cursor {
    pub pos: Pos,
    pub purpose: Purpose,
    /// Whether the pointer put it there. The camera then stays, or it would run away from that.
    pub is_pointed: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Purpose {
    Look,
    Throw(ItemId),
    Use(ItemId),
    Ability(Id),
}

impl Purpose {
    /// What it is aimed at.
    pub fn target(&self, world: &World) -> Target {
        let ability = match self {
            Self::Look | Self::Throw(_) => return Target::Cell,
            Self::Use(item) => world.item(*item).and_then(|it| it.def.ability.as_deref()),
            Self::Ability(id) => Some(id),
        };
        ability.and_then(|id| world.defs.abilities.get(id)).map_or(Target::None, |def| def.target)
    }

    fn action(&self, aim: Option<Pos>) -> Option<Action> {
        match self {
            Self::Look => None,
            Self::Throw(item) => Some(Action::Throw(*item, aim?)),
            Self::Use(item) => Some(Action::Use(*item, aim)),
            Self::Ability(ability) => Some(Action::Ability(ability.clone(), aim)),
        }
    }
}

impl Cursor {
    pub fn looking_at(pos: Pos) -> Self {
        Self { pos, purpose: Purpose::Look, is_pointed: false }
    }

    /// Opens a cursor on the nearest enemy, or failing that on anyone else or the player. What needs
    /// no aiming is done at once, and what no aim would allow is refused at once.
    pub fn open(purpose: Purpose, world: &World) -> Intent {
        if let Some(unaimed) = purpose.action(None) {
            match check(world, ActorId::PLAYER, unaimed.clone()) {
                Ok(_) => return Intent::Act(unaimed),
                Err(Refusal::NeedsTarget) => {}
                Err(refusal) => return Intent::Tell(explain(world, &unaimed, &refusal)),
            }
        }
        let knowledge = Knowledge::of(world);
        let nearest =
            knowledge.enemies().first().or(knowledge.actors().first()).map(|actor| actor.pos);
        let mut cursor = Self { purpose, ..Self::looking_at(world.player().pos) };
        nearest.into_iter().for_each(|pos| cursor.move_to(pos, world));
        Intent::Push(Screen::Cursor(cursor))
    }

    pub fn point_at(&mut self, pos: Pos, world: &World) {
        self.move_to(pos, world);
        self.is_pointed = true;
    }

    fn move_to(&mut self, pos: Pos, world: &World) {
        let here = world.player().pos;
        let beside =
            here.direction_to(pos).filter(|_| self.purpose.target(world) == Target::Direction);
        self.pos = Some(beside.map_or(pos, |dir| here + dir))
            .filter(|&pos| world.bounds().contains(pos))
            .unwrap_or(self.pos);
    }

    /// What confirming would do, if it is aiming.
    pub fn action(&self) -> Option<Action> {
        self.purpose.action(Some(self.pos))
    }

    fn confirm(&self) -> Intent {
        self.action().map_or(Intent::Start(Goal::Cell(self.pos)), Intent::Act)
    }

    pub(super) fn press(&mut self, key: Key, world: &World, keys: &KeyMap) -> Intent {
        self.is_pointed = false;
        match (key, keys.command(key)) {
            (Key::Click(pos), _) => {
                self.point_at(pos, world);
                return self.confirm();
            }
            (_, Some(Command::Move(dir) | Command::Run(dir)))
                if self.purpose.target(world) == Target::Direction =>
            {
                self.move_to(world.player().pos + dir, world);
                return self.confirm();
            }
            (_, Some(command @ (Command::Move(dir) | Command::Run(dir)))) => {
                let shifted = command == Command::Run(dir);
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
                stops.get(next).into_iter().for_each(|&pos| self.move_to(pos, world));
            }
            (Key::Enter, _) => return self.confirm(),
            (_, Some(Command::Throw | Command::Abilities | Command::Ability(_)))
                if self.purpose != Purpose::Look =>
            {
                return self.confirm();
            }
            (_, Some(Command::Look | Command::Exit)) => return Intent::Pop,
            _ => {}
        }
        Intent::Nothing
    }
}
