//! A thief. Shows a brain as a state machine, moving items, and a path with costs of its own.

use shiver_sdk::prelude::*;

/// What a path pays on top for a cell with somebody on it, and for one beside the pursuer.
const OCCUPIED_CELL_COST: u16 = 2000;
const DANGEROUS_CELL_COST: u16 = 500;

/// Lurks until he sees someone, robs them, and carries the loot to his stash.
#[derive(Default, Serialize, Deserialize)]
struct Thief {
    /// Where he first stood.
    stash: Option<Pos>,
}

impl Monster for Thief {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let stash = *self.stash.get_or_insert(turn.pos());
        if let Some(loot) = turn.inventory().pop() {
            if turn.pos() != stash {
                return flee(turn, stash);
            }
            turn.think("stashing");
            return Action::Drop(loot.id);
        }
        if let Some(victim) = turn.nearest_enemy() {
            return rob(turn, &victim);
        }
        turn.think("lurking");
        Action::Wait
    }
}

/// Takes something that `victim` is not wearing, or keeps away if there is nothing.
fn rob(turn: &Turn, victim: &Actor) -> Action {
    let mut pockets = turn.omniscient().inventory(victim.id);
    pockets.retain(|item| !item.equipped);
    let Some(loot) = turn.dice().pick(&pockets) else {
        turn.think("keeping away");
        return turn.step_away(victim.pos).unwrap_or(Action::Wait);
    };
    if !turn.can_reach(victim) {
        turn.think("sidling closer");
        return turn.step_toward(victim.pos).unwrap_or(Action::Wait);
    }
    let line = Message::new("{me} snatches {loot} from {mark}!");
    turn.say(line.with("loot", loot).with("mark", victim).if_seen(victim.pos));
    turn.take(loot.id, turn.me().id);
    turn.think("gloating");
    Action::Wait
}

/// Makes for the stash by a way that keeps out of the pursuer's reach.
fn flee(turn: &Turn, stash: Pos) -> Action {
    turn.think("fleeing");
    turn.mark(stash);
    let mut route = Route::new(turn.pos(), stash).avoid_actors(OCCUPIED_CELL_COST);
    if let Some(pursuer) = turn.nearest_enemy() {
        for pos in pursuer.pos.neighbours() {
            route = route.avoid(pos, DANGEROUS_CELL_COST);
        }
    }
    if let Some(path) = turn.path(route)
        && let Some(&next) = path.first()
        && let Some(dir) = turn.pos().direction_to(next)
        // The path leads through others where there is no way around them.
        && turn.could(Action::Move(dir)).is_ok()
    {
        return Action::Move(dir);
    }
    Action::Wait
}

shiver_sdk::export!(Thief);
