//! Tactics for when there is nobody to fight: dressing, resting, exploring and going down.

use super::errands::{open_things, shop, take_the_branch};
use super::situation::Situation;
use super::taste::SLOTS;
use shiver_sdk::prelude::*;

pub fn do_chores(situation: &Situation) -> Option<Action> {
    choose_chore(situation).map(|action| situation.wait_if_dangerous(action))
}

fn choose_chore(situation: &Situation) -> Option<Action> {
    let is_calm = situation.threats(8).next().is_none();
    if is_calm && let Some(equip) = equip_best(situation) {
        return Some(equip);
    }
    if situation.is_flooding() {
        return shop(situation)
            .or_else(|| leave_floor(situation))
            .or_else(|| situation.use_item("chart", None))
            .or_else(|| situation.turn.explore());
    }
    let health = situation.turn.me().health_percent();
    if is_calm && health < 80 {
        return Some(Action::Wait);
    }
    if let Some(action) = open_things(situation).or_else(|| situation.turn.explore()) {
        return Some(action);
    }
    // With nothing left to explore, it heals fully before the next floor.
    if is_calm && health < 100 {
        return Some(Action::Wait);
    }
    take_the_branch(situation).or_else(|| shop(situation)).or_else(|| leave_floor(situation))
}

pub fn equip_best(situation: &Situation) -> Option<Action> {
    // Weighing gear takes a query for each piece, so it is not done on every turn.
    let has_handled_gear = matches!(
        situation.turn.last_action(),
        Some(Action::PickUp(_) | Action::Equip(_) | Action::Talk(_))
    );
    if !has_handled_gear && !situation.turn.turn_number().is_multiple_of(10) {
        return None;
    }
    for slot in SLOTS {
        let has_spare = situation.inventory.iter().any(|item| item.has_tag(slot) && !item.equipped);
        if has_spare
            && let Some((best, _)) =
                situation.taste.best_tagged(situation.turn, &situation.inventory, slot)
            && !best.equipped
        {
            return situation.if_allowed(Action::Equip(best.id));
        }
    }
    None
}

/// Takes the stairs onward, or a step towards them. The way on from a side branch is up.
pub fn leave_floor(situation: &Situation) -> Option<Action> {
    let turn = situation.turn;
    let level = turn.definition(Category::Level, &turn.level().definition()).unwrap_or_default();
    let (way, tile) = if level.has_tag("branch") {
        (Way::Up, "core:stairs_up")
    } else {
        (Way::Down, "core:stairs_down")
    };
    if let Some(action) = situation.if_allowed(Action::Stairs(way)) {
        return Some(action);
    }
    situation.step_to(turn.tiles(Find::kind(tile)).pop()?)
}
