//! Commands that take many turns: running, resting, exploring and travelling.
//!
//! Each stops when something new appears, and says why.

use super::explore;
use super::knowledge::Knowledge;
use crate::content::BuiltinStat;
use crate::world::{Actor, Item, Tone, World};
use shiver_sdk::facts::Facts;
use shiver_sdk::{Action, ActorId, Dir, ItemId, Pos, Rect, Text, Way};

/// The most turns that one command takes.
const MAX_TURNS: u32 = 500;
/// Resting stops after this many turns without healing.
const MAX_TURNS_WITHOUT_HEALING: u32 = 20;

/// The message for a stop whose reason is plain from the screen.
const NO_MESSAGE: String = String::new();

/// What a command of many turns is to do.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Goal {
    Run(Dir),
    Rest,
    Explore,
    Stairs(Way),
    Cell(Pos),
}

/// Whether the cells to the left and the right of a running player are open.
#[derive(Debug, Clone, Copy, PartialEq)]
struct OpenSides {
    left: bool,
    right: bool,
}

/// A command of many turns that is under way.
#[derive(Debug)]
pub struct MultiTurnCommand {
    goal: Goal,
    first_turn: u32,
    /// The most hit points that the player has had since the command began.
    highest_hp: i32,
    /// The turn in which the player reached `highest_hp`.
    highest_hp_turn: u32,
    /// The `known_` fields hold what the player knew of at the start, which is no reason to stop.
    known_items: Vec<ItemId>,
    known_actors: Vec<ActorId>,
    known_landmarks: Vec<Pos>,
    /// The sides as they were on the last step of running.
    last_sides: Option<OpenSides>,
}

impl MultiTurnCommand {
    pub fn new(goal: Goal, world: &World) -> Self {
        let knowledge = Knowledge::of(world);
        Self {
            goal,
            first_turn: world.turn,
            highest_hp: world.player().hp,
            highest_hp_turn: world.turn,
            known_items: knowledge.items(world.bounds()).map(|(_, item)| item.id).collect(),
            known_actors: knowledge.actors().iter().map(|actor| actor.id).collect(),
            known_landmarks: landmarks(world, world.bounds()).map(|found| found.pos).collect(),
            last_sides: None,
        }
    }

    /// The next action, or the message that says why the command stops. The message is empty where
    /// the screen makes the reason plain.
    pub fn next(&mut self, world: &World) -> Result<Action, String> {
        let knowledge = Knowledge::of(world);
        let player = world.player();
        let is_first_turn = world.turn == self.first_turn;

        // The first step of running or travelling is an ordinary step, even with enemies about.
        if is_first_turn
            && let Goal::Run(dir) = self.goal
            && knowledge.danger(player.pos + dir).is_none()
        {
            return Ok(Action::Move(dir));
        }
        let is_first_step =
            is_first_turn && matches!(self.goal, Goal::Run(_) | Goal::Stairs(_) | Goal::Cell(_));
        if !is_first_step && let Some(message) = self.interruption(&knowledge) {
            return Err(message);
        }

        if player.hp > self.highest_hp {
            self.highest_hp = player.hp;
            self.highest_hp_turn = world.turn;
        }

        match self.goal {
            Goal::Run(dir) => self.keep_running(&knowledge, dir),
            Goal::Rest => self.keep_resting(world),
            Goal::Explore => self.keep_exploring(&knowledge),
            Goal::Stairs(way) => {
                travel(&knowledge, &knowledge.stairs(way), "You know no way to such stairs.")
            }
            Goal::Cell(pos) => travel(&knowledge, &[pos], "You know no way there."),
        }
    }

    /// Goes straight on, until the way is blocked, the sides change or something is underfoot.
    fn keep_running(&mut self, knowledge: &Knowledge, dir: Dir) -> Result<Action, String> {
        check_step_is_safe(knowledge, dir)?;
        let world = knowledge.world;
        let here = world.player().pos;
        let ahead = here + dir;

        let (dx, dy) = dir.delta();
        let sides = OpenSides {
            left: knowledge.cost(here.offset(dy, -dx)).is_some(),
            right: knowledge.cost(here.offset(-dy, dx)).is_some(),
        };
        let have_sides_changed = self.last_sides.is_some_and(|before| before != sides);
        self.last_sides = Some(sides);

        let tile_at = |pos| world.here.terrain(pos).map(|terrain| &terrain.cell.tile);
        let is_blocked = tile_at(ahead) != tile_at(here) || knowledge.actor_at(ahead).is_some();
        let is_item_underfoot = knowledge.items(Rect::around(here, 0)).next().is_some();
        if have_sides_changed || is_blocked || is_item_underfoot {
            return Err(NO_MESSAGE);
        }
        Ok(Action::Move(dir))
    }

    fn keep_resting(&self, world: &World) -> Result<Action, String> {
        let player = world.player();
        if player.hp >= player.builtin_stat(BuiltinStat::MaxHp) {
            return Err("You are fully rested.".into());
        }
        if world.turn - self.highest_hp_turn >= MAX_TURNS_WITHOUT_HEALING {
            return Err("Resting does you no good.".into());
        }
        Ok(Action::Wait)
    }

    /// Goes on exploring, until it has picked something up or there is nothing left to see.
    fn keep_exploring(&self, knowledge: &Knowledge) -> Result<Action, String> {
        let world = knowledge.world;
        let is_first_turn = world.turn == self.first_turn;
        if !is_first_turn && matches!(world.player().last_action, Action::PickUp(_)) {
            return Err(NO_MESSAGE);
        }

        let Some(action) = explore::next_action(knowledge) else {
            return Err("You have seen all that you can reach here.".into());
        };
        if let Action::Move(dir) = action {
            check_step_is_safe(knowledge, dir)?;
        }
        Ok(action)
    }

    /// The message to stop with, if something has happened that stops a command of any goal.
    fn interruption(&self, knowledge: &Knowledge) -> Option<String> {
        let world = knowledge.world;

        if let Some(actor) = self.enemy_or_stranger(knowledge) {
            return Some(format!("You see the {}.", world.actor_name(actor)));
        }
        if let Some(item) = self.new_item(knowledge) {
            return Some(format!("You notice the {}.", world.stack_name(item)));
        }
        if let Some(landmark) = self.new_landmark(world) {
            return Some(format!("You notice the {}.", landmark.name));
        }
        if world.player().hp < self.highest_hp {
            return Some("Something is hurting you.".into());
        }
        if self.has_important_log_line(world) {
            return Some(NO_MESSAGE);
        }
        if world.turn - self.first_turn >= MAX_TURNS {
            return Some("You pause for breath.".into());
        }
        None
    }

    /// The nearest enemy in sight, or else the nearest newcomer who is not of the player's faction.
    fn enemy_or_stranger<'a>(&self, knowledge: &Knowledge<'a>) -> Option<&'a Actor> {
        let here = knowledge.world.player().pos;
        for enemy in knowledge.enemies() {
            // A player who sets off in sight of a sleeper means to leave it sleeping.
            let is_passed = enemy.asleep
                && self.known_actors.contains(&enemy.id)
                && enemy.pos.distance(here) > 1;
            if !is_passed {
                return Some(enemy);
            }
        }
        let player_faction = &knowledge.world.player().derived.faction;
        knowledge.actors().into_iter().find(|actor| {
            !self.known_actors.contains(&actor.id) && actor.derived.faction != *player_faction
        })
    }

    /// An item noticed since the start. Corpses do not count, nor what exploring will fetch anyway.
    fn new_item<'a>(&self, knowledge: &Knowledge<'a>) -> Option<&'a Item> {
        let world = knowledge.world;
        for (_, item) in knowledge.items(world.bounds()) {
            if item.corpse_of.is_some() || self.known_items.contains(&item.id) {
                continue;
            }
            let will_be_fetched = self.goal == Goal::Explore && explore::is_wanted(world, item);
            if !will_be_fetched {
                return Some(item);
            }
        }
        None
    }

    fn new_landmark<'a>(&self, world: &'a World) -> Option<NotableThing<'a>> {
        let player = world.player();
        let in_range = Rect::around(player.pos, player.builtin_stat(BuiltinStat::Sight));
        landmarks(world, in_range).find(|landmark| !self.known_landmarks.contains(&landmark.pos))
    }

    /// Whether the log has gained a line since the start that the player ought to read.
    fn has_important_log_line(&self, world: &World) -> bool {
        let mut new_lines = world.log.iter().rev().take_while(|line| line.turn > self.first_turn);
        new_lines.any(|line| matches!(line.tone, Tone::Bad | Tone::Story | Tone::Notice))
    }
}

/// Steps toward the nearest of `goals`, until the player is there or knows no route.
fn travel(knowledge: &Knowledge, goals: &[Pos], no_route_message: &str) -> Result<Action, String> {
    if goals.contains(&knowledge.world.player().pos) {
        return Err(NO_MESSAGE);
    }
    let Some(dir) = knowledge.step_toward(goals) else {
        return Err(no_route_message.into());
    };
    check_step_is_safe(knowledge, dir)?;
    Ok(Action::Move(dir))
}

/// Fails with a message if the step leads into danger. A player who is already in danger may take
/// any step, since that may be the only way out.
fn check_step_is_safe(knowledge: &Knowledge, dir: Dir) -> Result<(), String> {
    let here = knowledge.world.player().pos;
    if knowledge.danger(here).is_none()
        && let Some(danger) = knowledge.danger(here + dir)
    {
        return Err(format!("The {danger} bars the way."));
    }
    Ok(())
}

/// A remembered cell that has stairs or starts an encounter.
struct NotableThing<'a> {
    pos: Pos,
    name: &'a Text,
}

fn landmarks(world: &World, area: Rect) -> impl Iterator<Item = NotableThing<'_>> {
    area.intersection(world.bounds()).cells().filter_map(|pos| {
        let terrain = world.here.remembered_terrain(pos)?;
        let is_landmark = terrain.def.stairs.is_some() || terrain.def.encounter.is_some();
        if is_landmark { Some(NotableThing { pos, name: terrain.name() }) } else { None }
    })
}
