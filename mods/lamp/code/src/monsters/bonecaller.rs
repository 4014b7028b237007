//! The bonecaller, which asks: where did you leave the bodies?

use super::technique::hang_back;
use super::trail::Trail;
use shiver_sdk::prelude::*;

/// Chants over a corpse for a turn and raises it. The risen leave no corpse, so each rises once.
#[derive(Default, Serialize, Deserialize)]
pub struct Bonecaller {
    trail: Trail,
    /// The corpse that it chanted over last turn.
    chosen: Option<ItemId>,
}

impl Monster for Bonecaller {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let chosen = self.chosen.take();
        let prey = self.trail.look_for_prey(turn);
        if let Some(corpse) =
            turn.corpses().find(|corpse| is_uncovered(turn, corpse) && Some(corpse.id) == chosen)
        {
            raise(turn, corpse);
            return Action::Wait;
        }
        let Some(prey) = prey else { return self.trail.follow(turn, "muttering") };
        if let Some(corpse) = turn.corpses().find(|corpse| is_uncovered(turn, corpse)) {
            self.chosen = Some(corpse.id);
            turn.say(Message::new("{me} chants over {it}.").with("it", corpse).if_seen(turn.pos()));
            turn.think("chanting");
            turn.mark(corpse.pos);
            return Action::Wait;
        }
        hang_back(turn, &prey)
    }
}

/// A corpse cannot rise while somebody stands on it.
fn is_uncovered(turn: &Turn, corpse: &Item) -> bool {
    turn.omniscient().actor_at(corpse.pos).is_none()
}

fn raise(turn: &Turn, corpse: &Item) {
    turn.say(Message::new("{it} gets up.").with("it", corpse).if_seen(corpse.pos));
    turn.show_missile(turn.line_of_fire(turn.pos(), corpse.pos), '*', "purple");
    turn.destroy(corpse.id);
    turn.spawn(Spawn::new("risen", corpse.pos).faction(turn.me().faction.clone()));
    turn.think("raising");
}
