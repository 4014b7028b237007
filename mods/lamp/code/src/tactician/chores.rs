//! Tactics for when there is nobody to fight: dressing, resting, exploring and going down.

use super::situation::Situation;
use shiver_sdk::prelude::*;

// For each slot, what the bot would rather have in it, the best first.
const WEAPONS: &[&str] = &["spear", "axe", "hammer", "cutlass", "boathook", "dagger"];
const ARMOUR: &[&str] = &["mail", "apron", "jerkin", "oilskin"];
const RINGS: &[&str] = &["signet", "coral_ring", "gull_ring"];

pub fn do_chores(situation: &Situation) -> Option<Action> {
    let is_calm = situation.threats(8).next().is_none();
    if is_calm && let Some(equip) = equip_best(situation) {
        return Some(equip);
    }
    let can_rest = is_calm && !situation.is_flooding();
    let health = situation.turn.me().health_percent();
    if can_rest && health < 80 {
        return Some(Action::Wait);
    }
    if situation.is_flooding()
        && let Some(action) = escape_flood(situation)
    {
        return Some(situation.wait_if_dangerous(action));
    }
    if let Some(action) = situation.turn.explore() {
        return Some(situation.wait_if_dangerous(action));
    }
    // With nothing left to explore, it heals fully before the next floor.
    if can_rest && health < 100 {
        return Some(Action::Wait);
    }
    let action = descend(situation)?;
    Some(situation.wait_if_dangerous(action))
}

fn equip_best(situation: &Situation) -> Option<Action> {
    for kinds in [WEAPONS, ARMOUR, RINGS] {
        if let Some(best) = situation.first_carried(kinds)
            && !best.equipped
        {
            return Some(Action::Equip(best.id));
        }
    }
    None
}

/// Makes for the stairs, or reads a chart to find them.
fn escape_flood(situation: &Situation) -> Option<Action> {
    descend(situation).or_else(|| situation.use_item("chart", None))
}

/// Takes the stairs down, or a step towards them.
fn descend(situation: &Situation) -> Option<Action> {
    if let Some(action) = situation.if_allowed(Action::Stairs(Way::Down)) {
        return Some(action);
    }
    let stairs = situation.turn.tiles(Find::kind("core:stairs_down")).pop()?;
    situation.step_to(stairs)
}
