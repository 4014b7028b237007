//! A wrapper for every brain. Shows asking the wrapped brain, and a memory apart from that one's.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct Coward {
    has_panicked: bool,
}

impl Monster for Coward {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let threat = turn.nearest_enemy().filter(|_| has_lost_its_nerve(turn));
        // A cornered coward has no step to take, and fights on as it would have.
        let Some(step) = threat.and_then(|threat| turn.step_away(threat.pos)) else {
            return turn.ask_wrapped();
        };
        if !std::mem::replace(&mut self.has_panicked, true) {
            turn.say(Message::new("{me} loses its nerve.").if_seen(turn.pos()));
        }
        turn.think("fleeing");
        step
    }
}

fn has_lost_its_nerve(turn: &Turn) -> bool {
    let kind = || turn.definition(Category::Monster, &turn.me().kind);
    turn.me().health_percent() < turn.setting("nerve").number()
        && kind().is_some_and(|kind| !kind.property("fearless").is_true())
}

shiver_sdk::export!(Coward);
