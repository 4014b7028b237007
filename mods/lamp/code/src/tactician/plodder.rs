//! A bot that takes no care, to show what ignoring the monsters' questions costs.

use super::choices::choose_perk;
use super::chores::{equip_best, leave_floor};
use super::positioning::is_minding_its_business;
use super::situation::Situation;
use super::taste::Taste;
use shiver_sdk::prelude::*;

/// Wears its best gear and takes perks. Otherwise it only fights the nearest, rests and explores.
pub struct Plodder;

impl Bot for Plodder {
    fn on_bot_turn(turn: &Turn) -> Action {
        let situation = Situation::new(turn, Taste(None));
        let tactics = [fight_nearest, equip_best, rest, explore, leave_floor];
        tactics.into_iter().find_map(|tactic| tactic(&situation)).unwrap_or(Action::Wait)
    }

    fn on_bot_choice(cx: &Context, encounter: &Id, options: &[Id]) -> Option<Id> {
        if encounter.is("level_up") { choose_perk(cx, Taste(None), options) } else { None }
    }
}

fn fight_nearest(situation: &Situation) -> Option<Action> {
    let nearest = situation.enemies.first()?;
    if situation.turn.can_reach(nearest) {
        return Some(Action::Attack(nearest.id));
    }
    if is_minding_its_business(situation.turn) { None } else { situation.step_to(nearest.pos) }
}

fn rest(situation: &Situation) -> Option<Action> {
    let is_hurt = situation.turn.me().health_percent() < 100;
    (is_hurt && situation.enemies.is_empty() && !situation.is_flooding()).then_some(Action::Wait)
}

fn explore(situation: &Situation) -> Option<Action> {
    if situation.is_flooding()
        && let Some(action) = leave_floor(situation)
    {
        return Some(action);
    }
    situation.turn.explore()
}
