//! Unidentified things. Shows overrides on a kind, and learning.

use shiver_sdk::prelude::*;

/// Each look is a word and a colour.
const LOOKS: [(&str, &str); 3] = [("murky", "brown"), ("pale", "white"), ("rosy", "pink")];

/// Gives each kind of phial its look for this run.
#[derive(Default, Serialize, Deserialize)]
struct Shuffle {
    is_done: bool,
}

impl Behaviour for Shuffle {
    const TOPICS: &[Topic] = &[Topic::Arrived];

    fn on_event(&mut self, cx: &mut Context, _: &Event) {
        if self.is_done {
            return;
        }
        self.is_done = true;
        let mut looks = LOOKS.to_vec();
        for kind in cx.definitions(Category::Item, Some("phial")) {
            if looks.is_empty() {
                break;
            }
            let index = cx.dice().roll(0..=looks.len() as i32 - 1);
            let (word, color) = looks.swap_remove(index as usize);
            let look = Overrides::new().name(format!("{word} phial")).color(color);
            cx.set_overrides(Subject::item_kind(kind), look.description("You have not tried one."));
        }
    }
}

/// Whoever drinks one knows them all.
#[derive(Default, Serialize, Deserialize)]
struct Taste;

impl Behaviour for Taste {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        if let Some(kind) = cx.own_kind().filter(|_| usage.user == ActorId::PLAYER) {
            cx.learn(Subject::item_kind(kind));
        }
        Verdict::Allow
    }
}

shiver_sdk::export!(Shuffle, Taste);
