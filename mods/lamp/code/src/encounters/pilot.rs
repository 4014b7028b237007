//! A ghost who knows the floor, and asks: which of its dangers would you pay to be rid of?

use super::PLAYER;
use shiver_sdk::prelude::*;

/// What she offers depends on what is really on the level.
#[derive(Default, Serialize, Deserialize)]
pub struct Pilot;

#[derive(Serialize, Deserialize)]
pub enum Favour {
    Chart,
    Drown,
    Refuse,
}

/// The enemy on the level with the most hit points.
fn worst(cx: &Context) -> Option<Actor> {
    let enemies = cx.omniscient().actors(Find::all()).into_iter().filter(Actor::is_enemy);
    enemies.max_by_key(|enemy| enemy.hp)
}

fn price(enemy: &Actor) -> i32 {
    1 + enemy.hp / 6
}

impl Encounter for Pilot {
    type Choice = Favour;

    fn is_available(&self, cx: &Context) -> bool {
        worst(cx).is_some()
    }

    fn on_start(&mut self, cx: &mut Context) -> Step<Favour> {
        let text = "A woman in a pilot's coat falls into step beside you, leaving no footprints. \"I \
                    know every channel here. One favour, and I'll take a little of your warmth for it.\"";
        let mut step = Step::new(text)
            .option(Favour::Chart, "Learn this floor, and be slow with cold for 50 turns.");
        if let Some(enemy) = worst(cx) {
            let name = cx.definition(Category::Monster, &enemy.kind).unwrap_or_default().name;
            let paces = enemy.pos.distance(cx.omniscient().player().pos);
            let words = format!(
                "Have her drown the {name} that is {paces} paces off, for {} of your most hit points.",
                price(&enemy)
            );
            step = step.option(Favour::Drown, words);
        }
        step.option(Favour::Refuse, "Find your own way.")
    }

    fn on_choice(&mut self, cx: &mut Context, favour: Favour) -> Step<Favour> {
        match (favour, worst(cx)) {
            (Favour::Chart, _) => {
                cx.reveal(cx.level().bounds.centre(), 1024);
                cx.add_status(PLAYER, "chilled", 49);
                Step::end("She lays a finger on your forehead, and you have always known the way.")
            }
            (Favour::Drown, Some(enemy)) => {
                cx.change_stat(PLAYER, "max_hp", -price(&enemy));
                cx.remove(enemy.id);
                Step::end("Somewhere off in the dark there is a short struggle, and a long gurgle.")
            }
            _ => Step::end("She turns aside into the wall."),
        }
    }
}
