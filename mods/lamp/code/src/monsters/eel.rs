//! The eel, which asks: how near the water are you?

use super::windup::Windup;
use shiver_sdk::prelude::*;

/// For how many turns after a lunge it stays up, and only bites.
const SPENT_TURNS: u32 = 4;

/// Swims up unseen, rears, and drags in whoever is still there.
#[derive(Default, Serialize, Deserialize)]
pub struct Eel {
    lunge: Windup,
    /// How many more turns it stays up.
    spent: u32,
}

impl Monster for Eel {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        if self.lunge.must_wait(turn) {
            return Action::Wait;
        }
        let prey = turn.nearest_enemy();
        let prey_in_reach = prey.as_ref().filter(|prey| turn.can_reach(prey));
        if let Some(cells) = self.lunge.release(turn) {
            self.spent = SPENT_TURNS;
            turn.think("thrashing");
            if let Some(prey) = prey_in_reach
                && cells.contains(&prey.pos)
            {
                drag_in(turn, prey);
                return Action::Attack(prey.id);
            }
            return Action::Wait;
        }
        if self.spent > 0 {
            self.spent -= 1;
            turn.think("thrashing");
            let Some(prey) = prey_in_reach else { return Action::Wait };
            return Action::Attack(prey.id);
        }
        if let Some(prey) = prey_in_reach {
            turn.set_hidden(turn.me().id, false);
            let warning = "{me} rears out of the water!";
            return self.lunge.announce(turn, vec![prey.pos], warning, "about to drag you in");
        }
        submerge(turn);
        let Some(prey) = prey else { return Action::Wait };
        swim_toward(turn, prey.pos)
    }
}

fn submerge(turn: &Turn) {
    let me = turn.me();
    if !me.hidden {
        turn.say(Message::new("{me} slips under.").if_seen(me.pos));
        turn.set_hidden(me.id, true);
    }
}

/// Takes the step that brings it nearest to `prey`, if any brings it nearer, and leaves a ripple.
fn swim_toward(turn: &Turn, prey: Pos) -> Action {
    let here = turn.pos();
    let gap_after = |dir: Dir| (here + dir).distance_squared(prey);
    if let Some(dir) = turn.free_directions().min_by_key(|&dir| gap_after(dir))
        && gap_after(dir) < here.distance_squared(prey)
    {
        turn.show([here + dir], '○', "cyan");
        return Action::Move(dir);
    }
    Action::Wait
}

/// Backs away, into deep water if it can, and pulls `prey` to where it was.
fn drag_in(turn: &Turn, prey: &Actor) {
    let here = turn.pos();
    let is_deep = |pos| turn.tile(pos).is_some_and(|tile| tile.has_tag("deep"));
    let retreat = turn
        .free_directions()
        .map(|dir| here + dir)
        .max_by_key(|&pos| (is_deep(pos), pos.distance_squared(prey.pos)));
    let Some(retreat) = retreat else { return };
    turn.say(Message::new("{me} drags {prey} into the water!").with("prey", prey).if_seen(here));
    turn.teleport(turn.me().id, retreat);
    if is_deep(here) {
        turn.add_status(prey.id, "floundering", None);
    }
    turn.teleport(prey.id, here);
}
