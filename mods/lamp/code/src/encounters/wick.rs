//! A quest across three floors, which asks: will you keep a promise that keeps costing you?

use super::{PLAYER, carried};
use shiver_sdk::prelude::*;

/// The lampboy's wick dims the sight of whoever carries it. He gives it on the first floor, wants it
/// soaked on the second, and has it lit on the third.
#[derive(Default, Serialize, Deserialize)]
pub struct Wick {
    stage: Stage,
}

#[derive(Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Stage {
    #[default]
    Unasked,
    Dry,
    Soaked,
    Over,
}

#[derive(Serialize, Deserialize)]
pub enum Deed {
    Accept,
    Tonic,
    Blood,
    Return,
    Light,
    Keep,
    Later,
}

impl Encounter for Wick {
    type Choice = Deed;

    fn is_available(&self, cx: &Context) -> bool {
        match self.stage {
            Stage::Unasked => cx.level().depth <= 1,
            stage => stage != Stage::Over,
        }
    }

    fn on_start(&mut self, cx: &mut Context) -> Step<Deed> {
        let step = match (self.stage, cx.level().depth) {
            (Stage::Unasked, _) => Step::new(
                "\"I was to take this wick down, and I only got as far as the water. Will you? It's \
                 heavy on the eyes. You won't see so far while you have it.\"",
            )
            .option(Deed::Accept, "Take the wick."),
            _ if carried(cx, "wick").is_none() => return Step::end("\"Where is it? You've put it down!\""),
            (Stage::Dry, 2..) => Step::new("\"It has to be soaked in something with life in it.\"")
                .option_if(carried(cx, "tonic").is_some(), Deed::Tonic, "Use a tonic.", "you have none")
                .option(Deed::Blood, "Use your blood, and 4 of your most hit points.")
                .option(Deed::Return, "Give it back, and be done."),
            (Stage::Soaked, 3..) => Step::new("\"This is the place. But the dead will see it burn.\"")
                .option(Deed::Light, "Light it, and stand with him.")
                .option(Deed::Keep, "Strip the gold thread out of it instead."),
            _ => return Step::end("\"Not here. Further down.\""),
        };
        step.option(Deed::Later, "Not yet.")
    }

    fn on_choice(&mut self, cx: &mut Context, deed: Deed) -> Step<Deed> {
        let spend = |kind| carried(cx, kind).into_iter().for_each(|item| cx.destroy(item));
        let result;
        (self.stage, result) = match deed {
            Deed::Later => return Step::end("He goes on dripping."),
            Deed::Accept => {
                cx.give(PLAYER, "wick");
                (Stage::Dry, "The dark leans a little closer. \"I'll see you on the next floor.\"")
            }
            Deed::Tonic => {
                spend("tonic");
                (Stage::Soaked, "The wick drinks it all. \"One more floor.\"")
            }
            Deed::Blood => {
                cx.change_stat(PLAYER, "max_hp", -4);
                (Stage::Soaked, "The wick drinks more than you meant it to. \"One more floor.\"")
            }
            Deed::Return => {
                spend("wick");
                (Stage::Over, "\"That's as far as I got, too.\"")
            }
            Deed::Keep => {
                spend("wick");
                cx.change_stat(PLAYER, "gold", 60);
                (Stage::Over, "He watches you do it, and then he is not there.")
            }
            Deed::Light => {
                spend("wick");
                cx.add_status(PLAYER, "wickbearer", None);
                let here = cx.omniscient().player().pos;
                for &pos in cx.free_cells(here, 3).iter().rev().take(3) {
                    cx.spawn(Spawn::new("core:skeleton", pos));
                }
                (
                    Stage::Over,
                    "It catches, and so does something in you. He goes up with the smoke.",
                )
            }
        };
        cx.own_actor()
            .filter(|_| self.stage == Stage::Over)
            .into_iter()
            .for_each(|boy| cx.remove(boy));
        Step::end(result)
    }
}
