//! Commands that take many turns. Each stops when something new appears, and says why.

use super::Knowledge;
use crate::content::BuiltinStat;
use crate::world::{Tone, World};
use shiver_sdk::facts::Facts;
use shiver_sdk::{Action, ActorId, Dir, ItemId, Pos, Rect, Text, Way};

/// The most turns that one errand takes.
const TURNS: u32 = 500;
/// How long resting goes on while it does no good.
const PATIENCE: u32 = 20;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Goal {
    Run(Dir),
    Rest,
    Explore,
    Stairs(Way),
    Cell(Pos),
}

#[derive(Debug)]
pub struct Errand {
    goal: Goal,
    first_turn: u32,
    /// The most hit points that the player has had on it, and the turn when.
    best: (i32, u32),
    known_items: Vec<ItemId>,
    known_actors: Vec<ActorId>,
    known_landmarks: Vec<Pos>,
    /// Which cells to the left and right were open on the last step of a run.
    sides: Option<[bool; 2]>,
}

impl Errand {
    pub fn new(goal: Goal, world: &World) -> Self {
        let knowledge = Knowledge::of(world);
        Self {
            goal,
            first_turn: world.turn,
            best: (world.player().hp, world.turn),
            known_items: knowledge.items(world.bounds()).map(|(_, item)| item.id).collect(),
            known_actors: knowledge.actors().iter().map(|actor| actor.id).collect(),
            known_landmarks: landmarks(world, world.bounds()).map(|(pos, _)| pos).collect(),
            sides: None,
        }
    }

    /// The next action, or why it stops. The reason is empty where the screen makes it plain.
    pub fn next(&mut self, world: &World) -> Result<Action, String> {
        let (knowledge, player) = (Knowledge::of(world), world.player());
        let is_first = world.turn == self.first_turn;
        // One step of a run or a journey is just a step, even with enemies about.
        match (self.goal, is_first) {
            (Goal::Run(dir), true) if knowledge.danger(player.pos + dir).is_none() => {
                return Ok(Action::Move(dir));
            }
            (Goal::Run(_) | Goal::Stairs(_) | Goal::Cell(_), true) => {}
            _ => self.interruption(&knowledge).map_or(Ok(()), Err)?,
        }
        if player.hp > self.best.0 {
            self.best = (player.hp, world.turn);
        }
        let safely = |action: Action| match action {
            Action::Move(dir) if knowledge.danger(player.pos).is_none() => knowledge
                .danger(player.pos + dir)
                .map_or(Ok(action), |it| Err(format!("The {it} bars the way."))),
            _ => Ok(action),
        };
        let walk = |goals: &[Pos], otherwise: &str| match knowledge.step_toward(goals) {
            Some(dir) => safely(Action::Move(dir)),
            None => Err(if goals.contains(&player.pos) { "" } else { otherwise }.to_owned()),
        };
        match self.goal {
            Goal::Run(dir) => safely(Action::Move(dir))
                .and_then(|_| self.run(&knowledge, dir).ok_or_else(String::new)),
            Goal::Rest if player.hp >= player.number(BuiltinStat::MaxHp) => {
                Err("You are fully rested.".into())
            }
            Goal::Rest if world.turn - self.best.1 >= PATIENCE => {
                Err("Resting does you no good.".into())
            }
            Goal::Rest => Ok(Action::Wait),
            Goal::Explore if !is_first && matches!(player.last_action, Action::PickUp(_)) => {
                Err(String::new())
            }
            Goal::Explore => {
                safely(knowledge.explore().ok_or("You have seen all that you can reach here.")?)
            }
            Goal::Stairs(way) => walk(&knowledge.stairs(way), "You know no way to such stairs."),
            Goal::Cell(pos) => walk(&[pos], "You know no way there."),
        }
    }

    fn interruption(&self, knowledge: &Knowledge) -> Option<String> {
        let world = knowledge.world;
        let stranger = || {
            knowledge.actors().into_iter().find(|actor| {
                !self.known_actors.contains(&actor.id)
                    && actor.derived.faction != world.player().derived.faction
            })
        };
        if let Some(actor) = knowledge.enemies().first().copied().or_else(stranger) {
            return Some(format!("You see the {}.", actor.def.about.name));
        }
        let is_fetched = |item| self.goal == Goal::Explore && knowledge.is_wanted(item);
        let mut items =
            knowledge.items(world.bounds()).map(|(_, item)| item).filter(|&item| !is_fetched(item));
        let item =
            items.find(|item| item.corpse_of.is_none() && !self.known_items.contains(&item.id));
        let in_view = Rect::around(world.player().pos, world.player().number(BuiltinStat::Sight));
        let landmark =
            || landmarks(world, in_view).find(|(pos, _)| !self.known_landmarks.contains(pos));
        if let Some(name) =
            item.map(|item| world.item_name(item)).or_else(|| Some(landmark()?.1.clone()))
        {
            return Some(format!("You notice the {name}."));
        }
        let news = world.log.iter().rev().take_while(|line| line.turn > self.first_turn);
        let is_news = news
            .into_iter()
            .any(|line| matches!(line.tone, Tone::Bad | Tone::Story | Tone::Notice));
        let is_hurt = world.player().hp < self.best.0;
        let why = if is_hurt {
            "Something is hurting you."
        } else if is_news {
            ""
        } else {
            "You pause for breath."
        };
        (is_news || is_hurt || world.turn - self.first_turn >= TURNS).then(|| why.into())
    }

    /// Straight on, until the way is blocked, the sides change or something is underfoot.
    fn run(&mut self, knowledge: &Knowledge, dir: Dir) -> Option<Action> {
        let (world, (dx, dy)) = (knowledge.world, dir.delta());
        let here = world.player().pos;
        let sides =
            [here.offset(dy, -dx), here.offset(-dy, dx)].map(|pos| knowledge.cost(pos).is_some());
        let is_alike = self.sides.replace(sides).is_none_or(|before| before == sides);
        let kind = |pos| world.here.terrain(pos).map(|terrain| &terrain.cell.tile);
        let is_clear = kind(here + dir) == kind(here) && knowledge.actor_at(here + dir).is_none();
        let is_bare = knowledge.items(Rect::around(here, 0)).next().is_none();
        (is_alike && is_clear && is_bare).then_some(Action::Move(dir))
    }
}

/// The remembered stairs in `area`, and the cells that start an encounter, each with its name.
fn landmarks(world: &World, area: Rect) -> impl Iterator<Item = (Pos, &Text)> {
    let cells = area.intersection(world.bounds()).cells();
    let known = cells.filter_map(|pos| Some((pos, world.here.remembered_terrain(pos)?)));
    known
        .filter(|(_, it)| it.def.stairs.is_some() || it.def.encounter.is_some())
        .map(|(pos, it)| (pos, it.name()))
}
