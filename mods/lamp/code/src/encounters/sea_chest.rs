//! A chest that offers three things and gives one, which asks: who are you going to be?

use crate::builds::{BUILDS, draw_of_build, leading_build, unowned_gear};
use crate::fortune::{draw, fated_dice};
use crate::owner::encounter_cell;
use crate::words::capitalised;
use shiver_sdk::prelude::*;

const THINGS_OFFERED: usize = 3;

/// Its things are gear of three different builds. One is of the build that the player has begun.
#[derive(Default, Serialize, Deserialize)]
pub struct SeaChest;

#[derive(Serialize, Deserialize)]
pub enum Pick {
    Take(String),
    Leave,
}

impl Encounter for SeaChest {
    type Choice = Pick;

    fn on_start(&mut self, cx: &mut Context) -> Step<Pick> {
        let pos = encounter_cell(cx);
        let mut things: Vec<String> = cx.load(pos, "things");
        if things.is_empty() {
            things = choose_things(cx, pos);
            cx.store(pos, "things", &things);
        }
        let mut step = Step::new(
            "Three things lie on a spring tray. Lift one, and the others will drop into the sea.",
        );
        for kind in things {
            if let Some(item) = cx.definition(Category::Item, &kind) {
                step = step.option(Pick::Take(kind), capitalised(&item.name)).item(&item.id);
            }
        }
        step.option(Pick::Leave, "Think it over.")
    }

    fn on_choice(&mut self, cx: &mut Context, pick: Pick) -> Step<Pick> {
        let Pick::Take(kind) = pick else { return Step::end("") };
        cx.give(ActorId::PLAYER, kind);
        cx.forget(encounter_cell(cx), "things");
        cx.set_tile(encounter_cell(cx), Cell::of("core:floor").name("empty sea chest"));
        Step::end("Two splashes, a long way down.")
    }
}

fn choose_things(cx: &Context, pos: Pos) -> Vec<String> {
    let dice = fated_dice(cx, "chest", &[cx.level().depth, pos.x, pos.y]);
    let mut builds: Vec<Id> = BUILDS.into_iter().map(Id::from).collect();
    let mut next = leading_build(cx).map(Id::from);
    let mut gear = unowned_gear(cx);
    let mut things = Vec::new();
    for _ in 0..THINGS_OFFERED {
        let Some(build) = next.take().or_else(|| draw(&dice, &mut builds)) else { break };
        builds.retain(|other| *other != build);
        if let Some(kind) = draw_of_build(cx, &dice, &mut gear, &build) {
            things.push(kind.to_string());
        }
    }
    things
}
