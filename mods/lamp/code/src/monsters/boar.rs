//! The boar, which asks: what is behind you?

use super::area_attack::{actors_on, announced_damage};
use super::trail::Trail;
use super::windup::Windup;
use crate::knockback::{Ground, ground_ahead, plunge};
use shiver_sdk::prelude::*;
use std::ops::RangeInclusive;

/// How far from its prey it will start a charge.
const CHARGE_RANGE: RangeInclusive<i32> = 2..=6;
/// How many cells it runs on past where its prey stood.
const OVERRUN_CELLS: i32 = 3;
/// For how many turns after a charge it has no breath for another.
const WINDED_TURNS: u32 = 3;

/// Lines up, marks its run, and then cannot stop.
#[derive(Default, Serialize, Deserialize)]
pub struct Boar {
    trail: Trail,
    run: Windup,
    winded_until: u32,
}

impl Monster for Boar {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        if self.run.must_wait(turn) {
            return Action::Wait;
        }
        if let Some(cells) = self.run.release(turn) {
            charge(turn, &cells);
            self.winded_until = turn.turn_number() + WINDED_TURNS;
            return Action::Wait;
        }
        let Some(prey) = self.trail.look_for_prey(turn) else {
            return self.trail.follow(turn, "rooting about");
        };
        if turn.turn_number() < self.winded_until {
            turn.think("winded");
            return turn.attack_or_approach(prey);
        }
        if let Some(cells) = plan_charge(turn, turn.pos(), prey.pos) {
            return self.run.announce(turn, cells, "{me} paws the ground.", "about to charge");
        }
        // Even from beside its prey, it sometimes backs off for another run.
        let wants_room = !turn.can_reach(&prey) || turn.dice().chance(35);
        if wants_room && let Some(dir) = step_to_line_up(turn, prey.pos) {
            turn.think("lining up");
            return Action::Move(dir);
        }
        turn.think("goring");
        turn.attack_or_approach(prey)
    }
}

/// A step to a cell from which it could charge at `prey`.
fn step_to_line_up(turn: &Turn, prey: Pos) -> Option<Dir> {
    turn.free_directions().find(|&dir| plan_charge(turn, turn.pos() + dir, prey).is_some())
}

/// The cells of a charge from `from` through `prey`, if that is straight and clear.
fn plan_charge(turn: &Turn, from: Pos, prey: Pos) -> Option<Vec<Pos>> {
    let dir = from.direction_to(prey)?;
    let distance = from.distance(prey);
    let (dx, dy) = dir.delta();
    let is_straight = from.offset(dx * distance, dy * distance) == prey;
    if !CHARGE_RANGE.contains(&distance) || !is_straight {
        return None;
    }
    let max_cells = (distance + OVERRUN_CELLS) as usize;
    let mut cells = Vec::new();
    let mut pos = from;
    while ground_ahead(turn, turn.me(), pos, dir) == Ground::Open && cells.len() < max_cells {
        pos = pos + dir;
        cells.push(pos);
    }
    if cells.contains(&prey) { Some(cells) } else { None }
}

/// Runs along `cells`, tramples whoever is on them, and stops on the last one that is free.
fn charge(turn: &Turn, cells: &[Pos]) {
    let me = turn.me();
    let Some(&first) = cells.first() else { return };
    let Some(&last) = cells.last() else { return };
    let Some(dir) = me.pos.direction_to(first) else { return };
    let was_knocked_off_line = me.pos.distance(first) != 1;
    if was_knocked_off_line || me.has_status("core:rooted") {
        return;
    }
    turn.say(Message::new("{me} charges!").if_seen(me.pos));
    turn.show_missile(cells.to_vec(), '*', "orange");
    turn.think("charging");

    let victims = actors_on(turn, cells);
    for victim in &victims {
        if victim.id != me.id {
            turn.damage(victim.id, announced_damage(turn, me.id));
        }
    }
    let stop = cells.iter().copied().rfind(|&pos| victims.iter().all(|victim| victim.pos != pos));
    if let Some(stop) = stop {
        turn.teleport(me.id, stop);
    }
    let beyond = ground_ahead(turn, me, last, dir);
    if stop != Some(last) {
        // Somebody was standing at the end of the run, and stopped it short.
        return;
    }
    match beyond {
        Ground::Wall => {
            turn.say(Message::new("{me} hits the wall head first.").if_seen(last));
            turn.add_status(me.id, "core:stunned", 3);
        }
        Ground::Drop => plunge(turn, me, last + dir, None),
        Ground::Open => {}
    }
}
