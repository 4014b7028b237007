//! An item that hauls its user toward a cell. Its bug needs it to be aimed at the user's own cell.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
pub struct Grapnel;

impl Behaviour for Grapnel {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        let Some(user) = cx.omniscient().actor(usage.user) else { return Verdict::Allow };
        let dir = user.pos.direction_to(usage.target);
        if dir.is_none() && cx.setting("fixed").is_true() {
            return Verdict::refuse("You are there already.");
        }
        cx.push(user.id, dir.unwrap(), user.pos.distance(usage.target));
        Verdict::Allow
    }
}
