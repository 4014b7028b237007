//! The ooze, which asks: is that the right weapon?

use super::trail::Trail;
use shiver_sdk::prelude::*;

const MIN_HP_TO_SPLIT: i32 = 4;

/// Walks straight at its prey and attacks. It is the brain of the ooze, the risen and the glass man.
#[derive(Default, Serialize, Deserialize)]
pub struct Lurcher {
    trail: Trail,
}

impl Monster for Lurcher {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(prey) = self.trail.look_for_prey(turn) else {
            // Those whom the Keeper raises know where to go.
            if turn.me().has_status("lamp_struck")
                && let Some(player) = turn.omniscient().actor(ActorId::PLAYER)
                && let Some(step) = turn.step_toward(player.pos)
            {
                turn.think("hunting");
                return step;
            }
            return self.trail.follow(turn, "still");
        };
        turn.think("hunting");
        turn.attack_or_approach(prey)
    }
}

/// Splits its monster in two when it is cut. The halves share its hit points.
#[derive(Default, Serialize, Deserialize)]
pub struct Split;

impl Behaviour for Split {
    const TOPICS: &[Topic] = &[Topic::Damaged];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let Event::Damaged { target, kind: Some(kind), .. } = event else { return };
        let Some(me) = cx.omniscient().actor(*target) else { return };
        if me.hp < MIN_HP_TO_SPLIT || !kind.is("core:cutting") {
            return;
        }
        cx.say(Message::new("{me} splits in two.").if_seen(me.pos));
        cx.change_stat(me.id, "hp", -me.hp / 2);
        cx.spawn(Spawn::new(me.kind, me.pos).hp(me.hp / 2).group(me.group).faction(me.faction));
    }
}
