//! The brute, which asks: can you be elsewhere in time?

use super::area_attack::{actors_on, announced_damage};
use super::trail::Trail;
use super::windup::Windup;
use shiver_sdk::prelude::*;

/// Marks the cells that it will smash, smashes them a turn later, and needs a turn to recover.
#[derive(Default, Serialize, Deserialize)]
pub struct Brute {
    trail: Trail,
    swing: Windup,
    is_winded: bool,
}

impl Monster for Brute {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        if self.swing.must_wait(turn) {
            return Action::Wait;
        }
        if let Some(cells) = self.swing.release(turn) {
            self.is_winded = true;
            return smash(turn, cells);
        }
        if self.is_winded {
            self.is_winded = false;
            turn.think("recovering");
            return Action::Wait;
        }
        let Some(prey) = self.trail.look_for_prey(turn) else {
            return self.trail.follow(turn, "brooding");
        };
        if !turn.can_reach(&prey) {
            turn.think("lumbering");
            return turn.attack_or_approach(prey);
        }
        let cells = cells_of_swing(turn, prey.pos);
        self.swing.announce(turn, cells, "{me} heaves its post into the air!", "about to smash")
    }
}

/// A swing covers the target and the cell on each side of it.
pub fn cells_of_swing(turn: &Turn, target: Pos) -> Vec<Pos> {
    let mut cells = turn.pos().neighbours().to_vec();
    cells.retain(|&pos| pos.within(target, 1) && turn.tile(pos).is_some_and(|tile| !tile.solid));
    cells
}

/// Hurts everyone on `cells`. One enemy gets an ordinary attack, so that armour counts and the odds
/// on the look screen are true.
fn smash(turn: &Turn, cells: Vec<Pos>) -> Action {
    let victims = actors_on(turn, &cells);
    if victims.is_empty() {
        turn.say(Message::new("{me} smashes the floor.").if_seen(turn.pos()));
    }
    turn.show(cells, '*', "orange");
    turn.noise(turn.pos(), 6, "crash");
    turn.think("winded");
    let target = victims.iter().find(|victim| victim.is_enemy() && turn.can_reach(victim));
    let target_id = target.map(|target| target.id);
    for victim in &victims {
        if Some(victim.id) != target_id {
            turn.damage(victim.id, announced_damage(turn, turn.me().id));
        }
    }
    match target_id {
        Some(id) => Action::Attack(id),
        None => Action::Wait,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use shiver_sdk::kit::Map;

    #[test]
    fn it_marks_three_cells_and_never_strikes_in_the_same_turn() {
        let map = Map::new("...\n.@B\n...");
        let mut brute = Brute::default();
        let marked = [Pos::new(1, 1), Pos::new(1, 2), Pos::new(1, 0)];
        let first = map.decide('B', &mut brute);
        assert!(matches!(&first.effects[0], Effect::Aim { cells, .. } if *cells == marked));
        let second = map.decide('B', &mut brute);
        assert_eq!((second.action, second.effects), (Action::Wait, vec![]));
    }
}
