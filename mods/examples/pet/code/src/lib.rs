//! A pet to tame. Shows factions, changing a brain, state on an item, and asking another brain.

use shiver_sdk::prelude::*;

/// Notes that its item has been in the player's hands.
#[derive(Default, Serialize, Deserialize)]
struct Bait;

impl Behaviour for Bait {
    const TOPICS: &[Topic] = &[Topic::ItemMoved];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        if let Event::ItemMoved { item, from: Some(ActorId::PLAYER), .. } = event
            && cx.own_item() == Some(item.id)
        {
            cx.store(item.id, "is_a_gift", &true);
        }
    }
}

/// Wanders until it sees a herring that the player has left for it.
#[derive(Default, Serialize, Deserialize)]
struct Stray;

impl Monster for Stray {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(gift) = turn.items().iter().find(|item| turn.load(item.id, "is_a_gift")) else {
            turn.think("prowling");
            return turn.wander();
        };
        if turn.pos().distance(gift.pos) > 1 {
            turn.think("after the fish");
            return turn.step_toward(gift.pos).unwrap_or(Action::Wait);
        }
        turn.say("{me} bolts the herring, and decides that you will do.");
        turn.destroy(gift.id);
        turn.set_faction(turn.me().id, "player");
        turn.set_brain(turn.me().id, "companion");
        Action::Wait
    }
}

/// Fights and follows as `core:hunter` does for the player, but not to the death.
#[derive(Default, Serialize, Deserialize)]
struct Companion;

impl Monster for Companion {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        if let Some(enemy) = turn.nearest_enemy()
            && turn.me().health_percent() < 40
        {
            turn.think("slinking off");
            return turn.step_away(enemy.pos).unwrap_or(Action::Wait);
        }
        turn.think("with you");
        turn.ask("core:hunter")
    }
}

shiver_sdk::export!(Bait, Stray, Companion);
