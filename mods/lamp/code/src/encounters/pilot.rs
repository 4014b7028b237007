//! A ghost who knows the floor, and asks: which of its dangers would you pay to be rid of?

use shiver_sdk::prelude::*;

const FAREWELL: &str = "She turns aside into the wall.";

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
fn toughest_enemy(cx: &Context) -> Option<Actor> {
    let enemies = cx.omniscient().actors(Find::all()).into_iter().filter(Actor::is_enemy);
    enemies.max_by_key(|enemy| enemy.hp)
}

/// How many of the player's most hit points she takes to drown `enemy`.
fn drowning_price(enemy: &Actor) -> i32 {
    1 + enemy.hp / 6
}

impl Encounter for Pilot {
    type Choice = Favour;

    fn is_available(&self, cx: &Context) -> bool {
        toughest_enemy(cx).is_some()
    }

    fn on_start(&mut self, cx: &mut Context) -> Step<Favour> {
        let text = "A woman in a pilot's coat falls into step beside you, leaving no footprints. \"I \
                    know every channel here. One favour, and I'll take a little of your warmth for it.\"";
        let mut step = Step::new(text)
            .option(Favour::Chart, "Learn this floor, and be slow with cold for 50 turns.");
        if let Some(enemy) = toughest_enemy(cx) {
            let name = cx.definition(Category::Monster, &enemy.kind).unwrap_or_default().name;
            let paces = enemy.pos.distance(cx.omniscient().player().pos);
            let label = format!(
                "Have her drown the {name} that is {paces} paces off, for {} of your most hit points.",
                drowning_price(&enemy)
            );
            step = step.option(Favour::Drown, label);
        }
        step.option(Favour::Refuse, "Find your own way.")
    }

    fn on_choice(&mut self, cx: &mut Context, favour: Favour) -> Step<Favour> {
        let enemy = toughest_enemy(cx);
        match favour {
            Favour::Chart => {
                cx.reveal(cx.level().bounds.centre(), 1024);
                cx.add_status(ActorId::PLAYER, "chilled", 49);
                Step::end("She lays a finger on your forehead, and you have always known the way.")
            }
            Favour::Drown => {
                let Some(enemy) = enemy else { return Step::end(FAREWELL) };
                cx.change_stat(ActorId::PLAYER, "max_hp", -drowning_price(&enemy));
                cx.remove(enemy.id);
                Step::end("Somewhere off in the dark there is a short struggle, and a long gurgle.")
            }
            Favour::Refuse => Step::end(FAREWELL),
        }
    }
}
