//! Coins, which become gold in the player's hands.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
pub struct Coins;

impl Behaviour for Coins {
    const TOPICS: &[Topic] = &[Topic::ItemMoved];

    fn on_event(&mut self, cx: &mut Context, _: &Event) {
        if let (Some(coins), Some(ActorId::PLAYER)) = (cx.own_item(), cx.own_actor()) {
            let worth = cx.dice().roll(3..=8) + 2 * cx.level().depth;
            cx.say(Message::new("It comes to {worth} gold.").with("worth", worth));
            cx.change_stat(ActorId::PLAYER, "gold", worth);
            cx.destroy(coins);
        }
    }
}
