//! An ability that leaps from one actor to the next. Its bug needs a target in a ring of actors,
//! around which it leaps for ever.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
pub struct Lightning;

impl Behaviour for Lightning {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        let is_fixed = cx.setting("fixed").is_true();
        let mut struck = Vec::new();
        let mut next = cx.omniscient().actor_at(usage.target);
        while let Some(actor) = next {
            struck.push(actor.id);
            // It must not leap straight back to where it came from.
            let spared = if is_fixed { &struck } else { &struck[struck.len().saturating_sub(2)..] };
            let beside = cx.omniscient().actors(Find::all().near(actor.pos, 2));
            next = beside.into_iter().find(|other| {
                other.id != usage.user
                    && other.pos.distance(actor.pos) == 1
                    && !spared.contains(&other.id)
            });
        }
        for id in struck {
            cx.damage(id, 3);
        }
        Verdict::Allow
    }
}
