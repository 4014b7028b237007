//! The items that `core`'s draughts and flasks cannot make from data.

use shiver_sdk::prelude::*;

/// Turns into gold when the player picks it up. Deeper floors pay more.
#[derive(Default, Serialize, Deserialize)]
pub struct Coins;

impl Behaviour for Coins {
    const TOPICS: &[Topic] = &[Topic::ItemMoved];

    fn on_event(&mut self, cx: &mut Context, _: &Event) {
        if let Some(coins) = cx.own_item()
            && cx.own_actor() == Some(ActorId::PLAYER)
        {
            let worth = cx.dice().roll(3..=8) + 3 * cx.level().depth / 2;
            cx.say(Message::new("It comes to {worth} gold.").with("worth", worth));
            cx.change_stat(ActorId::PLAYER, "gold", worth);
            cx.destroy(coins);
        }
    }
}

/// Exposes and stuns everyone that it covers.
#[derive(Default, Serialize, Deserialize)]
pub struct Flare;

impl Behaviour for Flare {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        cx.say("The flare goes off like noon.");
        cx.show(usage.cells.clone(), '*', "light_red");
        for &actor in &usage.actors {
            cx.set_hidden(actor, false);
            cx.add_status(actor, "core:stunned", 2);
        }
        Verdict::Allow
    }
}

/// Teleports its user to a free cell, even out of a web.
#[derive(Default, Serialize, Deserialize)]
pub struct Blink;

impl Behaviour for Blink {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        if cx.free_cells(usage.target, 0).is_empty() {
            return Verdict::refuse("You could not stand there.");
        }
        cx.say("The pearl breaks, and you are elsewhere.");
        cx.remove_status(usage.user, "core:rooted");
        cx.teleport(usage.user, usage.target);
        Verdict::Allow
    }
}

/// Reveals the whole level.
#[derive(Default, Serialize, Deserialize)]
pub struct Chart;

impl Behaviour for Chart {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, _: &Usage) -> Verdict {
        cx.say("Somebody measured all this, once.");
        cx.reveal(cx.level().bounds.centre(), 1024);
        Verdict::Allow
    }
}
