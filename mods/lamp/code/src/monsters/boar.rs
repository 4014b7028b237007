//! The boar, which asks: what is behind you?

use super::habits::{might, standing_on};
use super::{Trail, Windup};
use crate::knock::{Ground, ground, plunge};
use shiver_sdk::prelude::*;

/// How far off it starts a charge, and how far it runs on past where its prey stood.
const RUN_UP: std::ops::RangeInclusive<i32> = 2..=6;
const OVERRUN: i32 = 3;
/// The turns after a charge in which it has no breath for another.
const WINDED: u32 = 3;

/// Lines up, marks its run, and then cannot stop.
#[derive(Default, Serialize, Deserialize)]
pub struct Boar {
    trail: Trail,
    run: Windup,
    winded_until: u32,
}

impl Monster for Boar {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        if self.run.is_early(turn) {
            return Action::Wait;
        }
        if let Some(cells) = self.run.release(turn) {
            charge(turn, &cells);
            self.winded_until = turn.turn_number() + WINDED;
            return Action::Wait;
        }
        let Some(prey) = self.trail.prey(turn) else {
            return self.trail.follow(turn, "rooting about");
        };
        if turn.turn_number() < self.winded_until {
            turn.think("winded");
            return turn.attack_or_approach(prey);
        }
        if let Some(cells) = run_at(turn, turn.pos(), prey.pos) {
            return self.run.announce(turn, cells, "{me} paws the ground.", "about to charge");
        }
        // Even from beside its prey, it sometimes backs off for another run.
        let wants_room = !turn.can_reach(&prey) || turn.dice().chance(35);
        let lined_up = turn
            .free_directions()
            .find(|&dir| wants_room && run_at(turn, turn.pos() + dir, prey.pos).is_some());
        turn.think(if lined_up.is_some() { "lining up" } else { "goring" });
        lined_up.map_or_else(|| turn.attack_or_approach(prey), Action::Move)
    }
}

/// The cells of a charge from `from` through `prey`, if that is straight and clear.
fn run_at(turn: &Turn, from: Pos, prey: Pos) -> Option<Vec<Pos>> {
    let (dir, distance) = (from.direction_to(prey)?, from.distance(prey));
    let (dx, dy) = dir.delta();
    if !RUN_UP.contains(&distance) || from.offset(dx * distance, dy * distance) != prey {
        return None;
    }
    let onward =
        |&pos: &Pos| (ground(turn, turn.me(), pos, dir) == Ground::Open).then_some(pos + dir);
    let cells: Vec<Pos> = std::iter::successors(Some(from), onward)
        .skip(1)
        .take((distance + OVERRUN) as usize)
        .collect();
    cells.contains(&prey).then_some(cells)
}

fn charge(turn: &Turn, cells: &[Pos]) {
    let me = turn.me();
    // Knocked off its line, it has nothing to run along.
    let (Some(dir), Some(&end), 1) =
        (me.pos.direction_to(cells[0]), cells.last(), me.pos.distance(cells[0]))
    else {
        return;
    };
    if me.has_status("core:rooted") {
        return;
    }
    turn.say(Message::new("{me} charges!").if_seen(me.pos));
    turn.show_missile(cells.to_vec(), '*', "orange");
    turn.think("charging");
    let victims = standing_on(turn, cells);
    victims.iter().filter(|it| it.id != me.id).for_each(|it| turn.damage(it.id, 3 * might(turn)));
    let stop = cells.iter().rfind(|&&pos| victims.iter().all(|it| it.pos != pos));
    stop.into_iter().for_each(|&pos| turn.teleport(me.id, pos));
    match ground(turn, me, end, dir) {
        _ if stop != Some(&end) => {}
        Ground::Wall => {
            turn.say(Message::new("{me} hits the wall head first.").if_seen(end));
            turn.add_status(me.id, "core:stunned", 3);
        }
        Ground::Drop => plunge(turn, me, end + dir),
        Ground::Open => {}
    }
}
