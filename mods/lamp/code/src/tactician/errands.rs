//! Tactics for what is worth a walk: chests, puzzle rooms, the side branch and the pedlar.

use super::situation::Situation;
use shiver_sdk::prelude::*;

/// From this range a throw reaches a puzzle's target, and a flask does not splash the thrower.
const THROWING_RANGE: std::ops::RangeInclusive<i32> = 2..=5;
/// She stands within this range of the stairs.
const PITCH_RANGE: i32 = 6;

/// Opens whatever it has found and can open.
pub fn open_things(situation: &Situation) -> Option<Action> {
    if let Some(hone) = hone(situation) {
        return Some(hone);
    }
    let turn = situation.turn;
    turn.tiles(Find::tag("curious")).into_iter().find_map(|pos| match turn.tile(pos)?.kind.name() {
        "barricade" => throw_at_tile(situation, pos, "fire_flask"),
        "lever" => throw_at_tile(situation, pos, "cobble"),
        "sluice_wheel" => situation.find_carried("oil_flask").and_then(|_| visit(situation, pos)),
        _ => visit(situation, pos),
    })
}

/// It keeps a whetstone until it has something better than a dagger to spend it on.
fn hone(situation: &Situation) -> Option<Action> {
    situation.find_carried("whetstone")?;
    let is_worth_it = situation
        .inventory
        .iter()
        .any(|item| item.equipped && item.has_tag("honable") && !item.kind.is("dagger"));
    if is_worth_it { situation.use_item("whetstone", None) } else { None }
}

/// It takes the side branch if it has a tonic to take with it.
pub fn take_the_branch(situation: &Situation) -> Option<Action> {
    situation.find_carried("tonic")?;
    visit(situation, situation.turn.tiles(Find::tag("hatch")).pop()?)
}

pub fn shop(situation: &Situation) -> Option<Action> {
    let pedlar = situation.turn.actors().iter().find(|actor| actor.kind.is("pedlar"))?;
    let is_due = !pedlar.has_status("browsed")
        && situation.distance_to(pedlar) <= PITCH_RANGE
        && !situation.has_status("drowning");
    if is_due { situation.step_to(pedlar.pos) } else { None }
}

/// Walks onto a tile, for its encounter. From on the tile, it steps off so as to step on again.
fn visit(situation: &Situation, pos: Pos) -> Option<Action> {
    if pos == situation.turn.pos() {
        return situation.turn.free_directions().next().map(Action::Move);
    }
    situation.step_to(pos)
}

/// Goes to where `item` can be thrown at `target` along its row, and throws it.
fn throw_at_tile(situation: &Situation, target: Pos, item: &str) -> Option<Action> {
    let turn = situation.turn;
    let item = situation.find_carried(item)?;
    if turn.tile(target)?.hazard {
        return None;
    }
    for distance in THROWING_RANGE {
        for pos in [target.offset(-distance, 0), target.offset(distance, 0)] {
            if turn.line_of_fire(pos, target).last() != Some(&target) {
                continue;
            }
            if pos == turn.pos() {
                return situation.if_allowed(Action::Throw(item.id, target));
            }
            if let Some(step) = situation.step_to(pos) {
                return Some(step);
            }
        }
    }
    None
}
