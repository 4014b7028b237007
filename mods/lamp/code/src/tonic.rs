//! The healing draught.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
pub struct Tonic;

impl Behaviour for Tonic {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        let Some(user) = cx.omniscient().actor(usage.user).filter(|user| user.hp < user.max_hp)
        else {
            return Verdict::refuse("You are not hurt.");
        };
        cx.say(
            Message::new("{me} {me:drink|drinks} the tonic. It burns, and it helps.")
                .if_seen(user.pos),
        );
        cx.heal(user.id, 15);
        Verdict::Allow
    }
}
