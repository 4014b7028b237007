//! Healing with time.

use shiver_sdk::prelude::*;

/// Heals its actor by one hit point every `core:mending` turns.
#[derive(Default, Serialize, Deserialize)]
pub struct Mend;

impl Behaviour for Mend {
    const TOPICS: &[Topic] = &[Topic::TurnEnd];

    fn on_turn_end(&mut self, cx: &mut Context) {
        let Some(me) = cx.own_actor() else { return };
        let period = cx.stat(me, "mending").unwrap_or(0);
        if period > 0 && cx.turn_number().is_multiple_of(period as u32) {
            cx.heal(me, 1);
        }
    }
}
