//! Commands that take many turns: running, resting, exploring, gathering and travelling.
//!
//! Each stops when something new appears, and says why.

use super::explore;
use super::interruptions::Interruptions;
use super::knowledge::Knowledge;
use super::recollection::Recollection;
use crate::content::BuiltinStat;
use crate::world::World;
use shiver_sdk::{Action, Dir, Pos, Rect, Way};
use std::collections::BTreeMap;

/// The most turns that one command takes.
const MAX_TURNS: u32 = 500;
/// Resting stops after this many turns without healing.
const MAX_TURNS_WITHOUT_HEALING: u32 = 20;
/// A walk stops when it has stood on one cell more often than this without finding a new one.
const MAX_VISITS: u32 = 4;

/// The message for a stop whose reason is plain from the screen.
const NO_MESSAGE: String = String::new();
const ALL_SEEN: &str = "You have seen all that you can reach here.";

/// What a command of many turns is to do.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Goal {
    Run(Dir),
    Rest,
    Explore,
    /// As `Explore`, but it stops after each item of a pile, as keys from a script expect.
    ExploreItemByItem,
    /// As `Explore`, but it fetches nothing.
    Search,
    /// Pick up all that is underfoot, but for corpses.
    Gather,
    Stairs(Way),
    /// As `Stairs`, but only an enemy or a danger in the way stops it.
    Flee(Way),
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
    interruptions: Interruptions,
    /// For each cell that has been stood on, how often that was since the last new cell.
    visits: BTreeMap<Pos, u32>,
    /// The action that it gave last.
    last_action: Action,
    /// The sides as they were on the last step of running.
    last_sides: Option<OpenSides>,
}

impl MultiTurnCommand {
    pub fn new(goal: Goal, world: &World, recollection: &Recollection) -> Self {
        Self {
            goal,
            first_turn: world.turn,
            highest_hp: world.player().hp,
            highest_hp_turn: world.turn,
            interruptions: Interruptions::new(&Knowledge::of(world), recollection),
            visits: BTreeMap::new(),
            last_action: Action::Unknown,
            last_sides: None,
        }
    }

    /// The next action, or the message that says why the command stops. The message is empty where
    /// the screen makes the reason plain, which is never so before the first action.
    pub fn next(&mut self, world: &World, recollection: &Recollection) -> Result<Action, String> {
        let knowledge = recollection.knowledge(world);
        let player = world.player();
        let is_first_turn = world.turn == self.first_turn;

        // The first step of running or travelling is an ordinary step, even with enemies about.
        let is_ordinary = is_first_turn
            && !matches!(
                self.goal,
                Goal::Rest | Goal::Explore | Goal::ExploreItemByItem | Goal::Search
            );
        if !is_ordinary {
            self.check_for_interruption(&knowledge)?;
        }
        if player.hp > self.highest_hp {
            self.highest_hp = player.hp;
            self.highest_hp_turn = world.turn;
        }

        let action = match self.goal {
            Goal::Run(dir) if is_first_turn => Action::Move(dir),
            Goal::Run(dir) => self.keep_running(&knowledge, dir)?,
            Goal::Rest => self.keep_resting(world)?,
            Goal::Explore | Goal::ExploreItemByItem => self.keep_exploring(&knowledge)?,
            Goal::Search => Action::Move(explore::step_toward_unseen(&knowledge).ok_or(ALL_SEEN)?),
            Goal::Gather => keep_gathering(&knowledge)?,
            Goal::Stairs(way) | Goal::Flee(way) => {
                self.travel(&knowledge, &knowledge.stairs(way), "You know no way to such stairs.")?
            }
            Goal::Cell(pos) => self.travel(&knowledge, &[pos], "You know no way there.")?,
        };
        if let Action::Move(dir) = action {
            check_step_is_safe(&knowledge, dir)?;
            if !is_first_turn {
                self.interruptions.check_for_enemies(&knowledge, player.pos + dir)?;
            }
            self.count_visit(player.pos)?;
        }
        self.last_action = action.clone();
        Ok(action)
    }

    fn check_for_interruption(&self, knowledge: &Knowledge) -> Result<(), String> {
        let world = knowledge.world;
        let player = world.player();
        let is_exploring = matches!(self.goal, Goal::Explore | Goal::ExploreItemByItem);
        self.interruptions.check_for_enemies(knowledge, player.pos)?;
        if world.is_threatened(player.pos) {
            return Err("A blow is about to fall here.".into());
        }
        if matches!(self.last_action, Action::Move(_)) && player.last_action == Action::Wait {
            return Err("You cannot move.".into());
        }
        if world.turn - self.first_turn >= MAX_TURNS {
            return Err("You pause for breath.".into());
        }
        if matches!(self.goal, Goal::Flee(_)) {
            return Ok(());
        }
        self.interruptions.check_for_news(knowledge, is_exploring)?;
        if player.hp < self.highest_hp {
            return Err("Something is hurting you.".into());
        }
        if self.interruptions.has_important_log_line(knowledge) {
            return Err(NO_MESSAGE);
        }
        Ok(())
    }

    /// Fails if the walk is getting nowhere, as it may if something moves the player or the terrain.
    fn count_visit(&mut self, pos: Pos) -> Result<(), String> {
        if !self.visits.contains_key(&pos) {
            for count in self.visits.values_mut() {
                *count = 0;
            }
        }
        let count = self.visits.entry(pos).or_default();
        *count += 1;
        if *count > MAX_VISITS { Err("You are getting nowhere.".into()) } else { Ok(()) }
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

    /// Goes on exploring, until it has picked up what it wants of a pile or there is nothing left to see.
    fn keep_exploring(&self, knowledge: &Knowledge) -> Result<Action, String> {
        let mut action = explore::next_action(knowledge);
        // What was thrown in a fight is fetched before the next fight is looked for.
        if self.goal == Goal::Explore
            && let Some(dir) = explore::step_toward_wanted(knowledge)
        {
            action = Some(Action::Move(dir));
        }
        let has_more_to_take =
            self.goal == Goal::Explore && matches!(action, Some(Action::PickUp(_)));
        if matches!(self.last_action, Action::PickUp(_)) && !has_more_to_take {
            return Err(NO_MESSAGE);
        }
        action.ok_or_else(|| ALL_SEEN.into())
    }

    /// Steps toward the nearest of `goals`, until the player is there or knows no route.
    fn travel(
        &self,
        knowledge: &Knowledge,
        goals: &[Pos],
        if_no_route: &str,
    ) -> Result<Action, String> {
        if goals.contains(&knowledge.world.player().pos) {
            let has_moved = knowledge.world.turn > self.first_turn;
            return Err(if has_moved { NO_MESSAGE } else { "You are there already.".into() });
        }
        knowledge.step_toward(goals).map(Action::Move).ok_or_else(|| if_no_route.into())
    }
}

fn keep_gathering(knowledge: &Knowledge) -> Result<Action, String> {
    let mut underfoot = knowledge.items(Rect::around(knowledge.world.player().pos, 0));
    match underfoot.find(|(_, item)| item.corpse_of.is_none()) {
        Some((_, item)) => Ok(Action::PickUp(item.id)),
        None => Err(NO_MESSAGE),
    }
}

/// Fails with a message if the step leads into danger. A player who is already in danger may take
/// any step, since that may be the only way out.
fn check_step_is_safe(knowledge: &Knowledge, dir: Dir) -> Result<(), String> {
    let here = knowledge.world.player().pos;
    if knowledge.danger(here).is_none()
        && let Some(danger) = knowledge.danger(here + dir)
    {
        return Err(format!("{} the way.", danger.does("bars", "bar")));
    }
    Ok(())
}
