//! A thief. Shows a brain as a state machine, moving items, and a path with costs of its own.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct Thief {
    /// Where he first stood.
    stash: Option<Pos>,
}

impl Monster for Thief {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let stash = *self.stash.get_or_insert(turn.pos());
        match (turn.inventory().pop(), turn.nearest_enemy()) {
            (Some(loot), _) if turn.pos() == stash => {
                turn.think("stashing");
                Action::Drop(loot.id)
            }
            (Some(_), pursuer) => flee(turn, stash, pursuer),
            (None, Some(mark)) => rob(turn, &mark),
            (None, None) => {
                turn.think("lurking");
                Action::Wait
            }
        }
    }
}

/// Takes something that `mark` is not wearing, or keeps away if there is nothing.
fn rob(turn: &Turn, mark: &Actor) -> Action {
    let mut pockets = turn.omniscient().inventory(mark.id);
    pockets.retain(|item| !item.equipped);
    let Some(loot) = turn.dice().pick(&pockets) else {
        turn.think("keeping away");
        return turn.step_away(mark.pos).unwrap_or(Action::Wait);
    };
    if !turn.can_reach(mark) {
        turn.think("sidling closer");
        return turn.step_toward(mark.pos).unwrap_or(Action::Wait);
    }
    let line = Message::new("{me} snatches {loot} from {mark}!");
    turn.say(line.with("loot", loot).with("mark", mark).if_seen(mark.pos));
    turn.take(loot.id, turn.me().id);
    turn.think("gloating");
    Action::Wait
}

/// Makes for the stash by a way that keeps out of the pursuer's reach.
fn flee(turn: &Turn, stash: Pos, pursuer: Option<Actor>) -> Action {
    turn.think("fleeing");
    turn.mark(stash);
    let danger = pursuer.iter().flat_map(|pursuer| pursuer.pos.neighbours());
    let route = Route::new(turn.pos(), stash).avoid_actors(2000);
    let path = turn.path(danger.fold(route, |route, pos| route.avoid(pos, 500)));
    let step = path.and_then(|path| turn.pos().direction_to(*path.first()?));
    step.map_or(Action::Wait, Action::Move)
}

shiver_sdk::export!(Thief);
