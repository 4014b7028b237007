//! The brute, which asks: can you be elsewhere in time?

use super::habits::{might, standing_on};
use super::{Trail, Windup};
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
        if self.swing.is_early(turn) {
            return Action::Wait;
        }
        if let Some(cells) = self.swing.release(turn) {
            self.is_winded = true;
            return smash(turn, cells);
        }
        if std::mem::take(&mut self.is_winded) {
            turn.think("recovering");
            return Action::Wait;
        }
        let Some(prey) = self.trail.prey(turn) else { return self.trail.follow(turn, "brooding") };
        if !turn.can_reach(&prey) {
            turn.think("lumbering");
            return turn.attack_or_approach(prey);
        }
        // The swing covers the target and the cell on each side of it.
        let is_swept =
            |pos: &Pos| pos.within(prey.pos, 1) && turn.tile(*pos).is_some_and(|tile| !tile.solid);
        let cells = turn.pos().neighbours().into_iter().filter(is_swept).collect();
        self.swing.announce(turn, cells, "{me} heaves its post into the air!", "about to smash")
    }
}

/// One enemy gets an ordinary attack, so that armour counts and look's odds are true.
fn smash(turn: &Turn, cells: Vec<Pos>) -> Action {
    let victims = standing_on(turn, &cells);
    if victims.is_empty() {
        turn.say(Message::new("{me} smashes the floor.").if_seen(turn.pos()));
    }
    turn.show(cells, '*', "orange");
    turn.noise(turn.pos(), 6, "crash");
    turn.think("winded");
    let first = victims.iter().find(|it| it.is_enemy() && turn.can_reach(it)).map(|it| it.id);
    victims.iter().filter(|it| Some(it.id) != first).for_each(|it| turn.damage(it.id, might(turn)));
    first.map_or(Action::Wait, Action::Attack)
}

#[cfg(test)]
mod tests {
    use super::*;
    use shiver_sdk::kit::Map;

    #[test]
    fn it_marks_three_cells_and_never_strikes_in_the_same_turn() {
        let (map, mut brute) = (Map::new("...\n.@B\n..."), Brute::default());
        let marked = [Pos::new(1, 1), Pos::new(1, 2), Pos::new(1, 0)];
        let first = map.decide('B', &mut brute);
        assert!(matches!(&first.effects[0], Effect::Threaten { cells, .. } if *cells == marked));
        let second = map.decide('B', &mut brute);
        assert_eq!((second.action, second.effects), (Action::Wait, vec![]));
    }
}
