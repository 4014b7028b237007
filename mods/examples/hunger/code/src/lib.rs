//! Hunger. Shows a stat with a meter, a command with a key, a setting, a property and a flag.

use shiver_sdk::prelude::*;

const PLAYER: ActorId = ActorId::PLAYER;

/// Uses up the player's food. Once that is gone, it takes hit points instead.
#[derive(Default, Serialize, Deserialize)]
struct Appetite;

impl Behaviour for Appetite {
    const TOPICS: &[Topic] = &[Topic::TurnEnd];

    fn on_turn_end(&mut self, cx: &mut Context) {
        if !cx.turn_number().is_multiple_of(cx.setting("pace").number() as u32) {
            return;
        }
        match cx.stat(PLAYER, "food") {
            Some(0) => cx.damage_by(PLAYER, 2, "hunger"),
            Some(1) => {
                cx.say("You are starving!");
                cx.add_status(PLAYER, "starving", None);
            }
            Some(20) => cx.say("Your stomach growls."),
            _ => {}
        }
        cx.change_stat(PLAYER, "food", -1);
    }
}

/// Eats the first thing carried that has any nutrition.
#[derive(Default, Serialize, Deserialize)]
struct Eat;

impl Behaviour for Eat {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        let Some(Meal { item, nutrition }) = find_meal(cx, usage.user) else {
            return Verdict::refuse("You have nothing to eat.");
        };
        cx.say(Message::new("{me} {me:eat|eats} {item}.").with("item", &item));
        cx.destroy(item.id);
        cx.change_stat(usage.user, "food", nutrition);
        cx.remove_status(usage.user, "starving");
        cx.set_flag("meals", cx.flag("meals") + 1);
        Verdict::Allow
    }
}

struct Meal {
    item: Item,
    nutrition: i32,
}

fn find_meal(cx: &Context, eater: ActorId) -> Option<Meal> {
    for item in cx.omniscient().inventory(eater) {
        let Some(definition) = cx.definition(Category::Item, &item.kind) else { continue };
        let nutrition = definition.property("nutrition").number();
        if nutrition > 0 {
            return Some(Meal { item, nutrition });
        }
    }
    None
}

shiver_sdk::export!(Appetite, Eat);
