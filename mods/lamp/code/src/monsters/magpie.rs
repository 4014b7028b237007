//! The magpie, which asks: how much do you want it back?

use super::trail::Trail;
use shiver_sdk::prelude::*;

/// Steals one thing that is not being worn, and keeps away ever after.
#[derive(Default, Serialize, Deserialize)]
pub struct Magpie {
    trail: Trail,
    has_stolen: bool,
}

impl Monster for Magpie {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let prey = self.trail.look_for_prey(turn);
        if self.has_stolen {
            return keep_away(turn, prey);
        }
        let Some(prey) = prey else { return self.trail.follow(turn, "perching") };
        turn.think("eyeing your pack");
        let loot = loot_in_reach(turn, &prey);
        let Some(prize) = turn.dice().pick(&loot) else { return turn.attack_or_approach(prey) };
        turn.say(Message::new("{me} snatches {it}!").with("it", prize).if_seen(turn.pos()));
        turn.take(prize.id, turn.me().id);
        turn.think("fleeing with it");
        self.has_stolen = true;
        turn.step_away(prey.pos).unwrap_or(Action::Wait)
    }
}

/// What it could steal from `prey` on this turn.
fn loot_in_reach(turn: &Turn, prey: &Actor) -> Vec<Item> {
    if !turn.can_reach(prey) {
        return Vec::new();
    }
    let mut loot = turn.omniscient().inventory(prey.id);
    loot.retain(|item| !item.equipped);
    loot
}

fn keep_away(turn: &Turn, pursuer: Option<Actor>) -> Action {
    let Some(pursuer) = pursuer else {
        turn.think("perching");
        return Action::Wait;
    };
    let is_close = turn.pos().distance(pursuer.pos) <= 4;
    if is_close && let Some(step) = turn.step_away(pursuer.pos) {
        turn.think("fleeing with it");
        return step;
    }
    turn.think("gloating");
    Action::Wait
}
