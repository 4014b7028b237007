//! A cursed item. Shows refusing an action, an item's own memory, and signals.

use shiver_sdk::prelude::*;

/// Keeps its item on once it is worn. Any mod's item can list it, as `cursed:curse`.
#[derive(Default, Serialize, Deserialize)]
struct Curse {
    is_lifted: bool,
}

impl Behaviour for Curse {
    const TOPICS: &[Topic] = &[Topic::Action, Topic::Signal];

    fn before_action(&mut self, cx: &mut Context, _: ActorId, action: &mut Action) -> Verdict {
        let (Action::Unequip(item) | Action::Drop(item) | Action::Throw(item, _)) = *action else {
            return Verdict::Allow;
        };
        if cx.own_item() != Some(item) || self.is_lifted {
            return Verdict::Allow;
        }
        let is_worn = cx.omniscient().item(item).is_some_and(|item| item.equipped);
        if is_worn {
            return Verdict::refuse("It will not come off.");
        }
        Verdict::Allow
    }

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let Event::Signal { signal, .. } = event else { return };
        let Some(item) = cx.own_item() else { return };
        if signal.name.is("blessing") && !self.is_lifted {
            self.is_lifted = true;
            cx.say(Message::new("{item} loosens its grip.").with("item", item));
        }
    }
}

/// Blesses all that its user carries. It need not know which things are cursed.
#[derive(Default, Serialize, Deserialize)]
struct Salt;

impl Behaviour for Salt {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        cx.say("{me} {me:scatter|scatters} the salt.");
        for item in cx.omniscient().inventory(usage.user) {
            cx.signal(Signal::new("blessing").item(item.id));
        }
        Verdict::Allow
    }
}

shiver_sdk::export!(Curse, Salt);
