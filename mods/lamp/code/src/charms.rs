//! Gives the player's charms their charge back, for exploring and not for waiting.

use shiver_sdk::prelude::*;

/// A floor is cut into squares this wide, and each gives charge once.
const STRETCH_SIZE: i32 = 6;

/// Every charm has this, and the first to hear of a step marks its stretch of ground as walked.
#[derive(Default, Serialize, Deserialize)]
pub struct Recharge;

impl Behaviour for Recharge {
    const TOPICS: &[Topic] = &[Topic::Moved, Topic::ItemMoved];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let stretch = |pos: Pos| Pos::new(pos.x / STRETCH_SIZE, pos.y / STRETCH_SIZE);
        match *event {
            Event::Moved { actor: ActorId::PLAYER, from, to, .. }
                if stretch(from) != stretch(to) =>
            {
                enter_stretch(cx, stretch(to));
            }
            // The sidebar shows the charge from then on.
            Event::ItemMoved { .. } if cx.own_actor() == Some(ActorId::PLAYER) => {
                cx.set_flag("has_charm", 1);
            }
            _ => {}
        }
    }
}

fn enter_stretch(cx: &Context, stretch: Pos) {
    let mut walked: Vec<Pos> = cx.load(Scope::Level, "walked");
    if !walked.contains(&stretch) {
        walked.push(stretch);
        cx.store(Scope::Level, "walked", &walked);
        cx.change_stat(
            ActorId::PLAYER,
            "charge",
            cx.stat(ActorId::PLAYER, "recharge").unwrap_or(0),
        );
    }
}
