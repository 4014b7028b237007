//! Missiles on a line, which come back to the thrower.

use crate::whetstones::honing_of_own_item;
use shiver_sdk::prelude::*;

const COILING_TURNS: u32 = 2;
/// What each whetstone adds to a hit.
const HONED_DAMAGE: i32 = 2;

/// Hauls its item back as soon as it lands.
#[derive(Default, Serialize, Deserialize)]
pub struct Tether;

impl Behaviour for Tether {
    const TOPICS: &[Topic] = &[Topic::Landed];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let Event::Landed { item, by, hit, .. } = event else { return };
        if cx.own_item() != Some(item.id) {
            return;
        }
        if let Some(victim) = *hit
            && let honing @ 1.. = honing_of_own_item(cx)
        {
            cx.damage_from(victim, HONED_DAMAGE * honing, None, DamageSource::Ability, Some(*by));
        }
        cx.take(item.id, *by);
        cx.add_status(*by, "coiling", COILING_TURNS);
    }
}

/// The status of one who cannot throw anything on a line yet.
#[derive(Default, Serialize, Deserialize)]
pub struct Coiling;

impl Behaviour for Coiling {
    const TOPICS: &[Topic] = &[Topic::Action];

    fn before_action(&mut self, cx: &mut Context, _: ActorId, action: &mut Action) -> Verdict {
        if let Action::Throw(item, _) = *action
            && cx.omniscient().item(item).is_some_and(|item| item.has_tag("tethered"))
        {
            return Verdict::refuse("You are still coiling the line.");
        }
        Verdict::Allow
    }
}
