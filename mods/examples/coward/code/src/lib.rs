//! A wrapper for every brain. Shows asking the wrapped brain, and a memory apart from that one's.

use shiver_sdk::prelude::*;

/// Runs away when it is badly hurt, and otherwise does what the brain that it wraps would do.
#[derive(Default, Serialize, Deserialize)]
struct Coward {
    has_panicked: bool,
}

impl Monster for Coward {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        // A cornered coward has no step to take, and fights on as it would have.
        if let Some(threat) = turn.nearest_enemy()
            && has_lost_its_nerve(turn)
            && let Some(step) = turn.step_away(threat.pos)
        {
            if !self.has_panicked {
                self.has_panicked = true;
                turn.say(Message::new("{me} loses its nerve.").if_seen(turn.pos()));
            }
            turn.think("fleeing");
            return step;
        }
        turn.ask_wrapped()
    }
}

fn has_lost_its_nerve(turn: &Turn) -> bool {
    if turn.me().health_percent() >= turn.setting("nerve").number() {
        return false;
    }
    let definition = turn.definition(Category::Monster, &turn.me().kind);
    definition.is_some_and(|definition| !definition.property("fearless").is_true())
}

shiver_sdk::export!(Coward);
