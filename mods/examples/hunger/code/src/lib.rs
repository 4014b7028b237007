//! Hunger. Shows a stat with a meter, a command with a key, a setting, a property and a flag.

use shiver_sdk::prelude::*;

const PLAYER: ActorId = ActorId::PLAYER;

/// Uses up the player's food, and then the player.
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
        let meal = cx.omniscient().inventory(usage.user).into_iter().find_map(|item| {
            let nutrition =
                cx.definition(Category::Item, &item.kind)?.property("nutrition").number();
            (nutrition > 0).then_some((item, nutrition))
        });
        let Some((item, nutrition)) = meal else {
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

shiver_sdk::export!(Appetite, Eat);
