//! The eel, which asks: how near the water are you?

use super::Windup;
use shiver_sdk::prelude::*;

/// For how many turns after a lunge it stays up, and only bites.
const SPENT: u32 = 4;

/// Swims up unseen, rears, and drags in whoever is still there.
#[derive(Default, Serialize, Deserialize)]
pub struct Eel {
    lunge: Windup,
    spent: u32,
}

impl Monster for Eel {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        if self.lunge.is_early(turn) {
            return Action::Wait;
        }
        let (me, prey) = (turn.me().clone(), turn.nearest_enemy());
        let in_reach = prey.as_ref().filter(|prey| turn.can_reach(prey));
        if let Some(cells) = self.lunge.release(turn) {
            self.spent = SPENT;
            turn.think("thrashing");
            return in_reach
                .filter(|prey| cells.contains(&prey.pos))
                .map_or(Action::Wait, |prey| drag(turn, prey));
        }
        if self.spent > 0 {
            self.spent -= 1;
            turn.think("thrashing");
            return in_reach.map_or(Action::Wait, |prey| Action::Attack(prey.id));
        }
        if let Some(prey) = in_reach {
            turn.set_hidden(me.id, false);
            return self.lunge.announce(
                turn,
                vec![prey.pos],
                "{me} rears out of the water!",
                "about to drag you in",
            );
        }
        if !me.hidden {
            turn.say(Message::new("{me} slips under.").if_seen(me.pos));
            turn.set_hidden(me.id, true);
        }
        let Some(prey) = prey else { return Action::Wait };
        let gap = |pos: Pos| pos.distance_squared(prey.pos);
        let nearer = turn
            .free_directions()
            .filter(|&dir| gap(me.pos + dir) < gap(me.pos))
            .min_by_key(|&dir| gap(me.pos + dir));
        nearer
            .inspect(|&dir| turn.show([me.pos + dir], '○', "cyan"))
            .map_or(Action::Wait, Action::Move)
    }
}

/// Backs away, and pulls `prey` to where it was.
fn drag(turn: &Turn, prey: &Actor) -> Action {
    let here = turn.pos();
    let is_deep = |pos| turn.tile(pos).is_some_and(|tile| tile.has_tag("deep"));
    let back = turn
        .free_directions()
        .map(|dir| here + dir)
        .max_by_key(|&pos| (is_deep(pos), pos.distance_squared(prey.pos)));
    if let Some(back) = back {
        turn.say(
            Message::new("{me} drags {prey} into the water!").with("prey", prey).if_seen(here),
        );
        turn.teleport(turn.me().id, back);
        if is_deep(here) {
            turn.add_status(prey.id, "floundering", None);
        }
        turn.teleport(prey.id, here);
    }
    Action::Attack(prey.id)
}
