//! A box with a prize in it. Its bug needs a full pack, from which the prize falls to the floor.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
pub struct PuzzleBox;

impl Behaviour for PuzzleBox {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        let prize = cx.give(usage.user, "lamp:pearl");
        cx.signal(Signal::new("solved").item(prize));
        Verdict::Allow
    }
}

/// Rewards whoever has solved a box.
#[derive(Default, Serialize, Deserialize)]
pub struct Fanfare;

impl Behaviour for Fanfare {
    const TOPICS: &[Topic] = &[Topic::Signal];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        if let Event::Signal { signal, .. } = event
            && signal.name.is("solved")
            && let Some(prize) = signal.item.and_then(|id| cx.omniscient().item(id))
        {
            if prize.holder.is_none() && cx.setting("fixed").is_true() {
                return;
            }
            cx.change_stat(prize.holder.unwrap(), "exp", 5);
        }
    }
}
