//! The bonecaller, which asks: where did you leave the bodies?

use super::Trail;
use shiver_sdk::prelude::*;

/// Chants over a corpse for a turn and raises it. The risen leave no corpse, so each rises once.
#[derive(Default, Serialize, Deserialize)]
pub struct Bonecaller {
    trail: Trail,
    chosen: Option<ItemId>,
}

impl Monster for Bonecaller {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let (chosen, prey) = (self.chosen.take(), self.trail.prey(turn));
        let free =
            || turn.corpses().filter(|corpse| turn.omniscient().actor_at(corpse.pos).is_none());
        if let Some(corpse) = free().find(|corpse| Some(corpse.id) == chosen) {
            turn.say(Message::new("{it} gets up.").with("it", corpse).if_seen(corpse.pos));
            turn.show_missile(turn.line_of_fire(turn.pos(), corpse.pos), '*', "purple");
            turn.destroy(corpse.id);
            turn.spawn(Spawn::new("risen", corpse.pos).faction(turn.me().faction.clone()));
            turn.think("raising");
            return Action::Wait;
        }
        let Some(prey) = prey else { return self.trail.follow(turn, "muttering") };
        if let Some(corpse) = free().next() {
            self.chosen = Some(corpse.id);
            turn.say(Message::new("{me} chants over {it}.").with("it", corpse).if_seen(turn.pos()));
            turn.think("chanting");
            turn.mark(corpse.pos);
            return Action::Wait;
        }
        turn.think("waiting for a death");
        match turn.pos().distance(prey.pos) {
            1 => turn.attack_or_approach(prey),
            2 | 3 if turn.dice().chance(60) => turn.step_away(prey.pos).unwrap_or(Action::Wait),
            6.. => turn.attack_or_approach(prey),
            _ => Action::Wait,
        }
    }
}
