//! A quest across three floors, which asks: will you keep a promise that keeps costing you?

use crate::pack::{destroy_carried, find_carried};
use shiver_sdk::prelude::*;

const PLAYER: ActorId = ActorId::PLAYER;

/// The lampboy's wick dims the sight of whoever carries it. He gives it on the first floor, wants
/// it soaked on the second, and has it lit on the third.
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
            Stage::Dry | Stage::Soaked => true,
            Stage::Over => false,
        }
    }

    fn on_start(&mut self, cx: &mut Context) -> Step<Deed> {
        let depth = cx.level().depth;
        if self.stage != Stage::Unasked && find_carried(cx, "wick").is_none() {
            return Step::end("\"Where is it? You've put it down!\"");
        }
        let step = match self.stage {
            Stage::Unasked => ask_to_carry(),
            Stage::Dry if depth >= 2 => ask_to_soak(cx),
            Stage::Soaked if depth >= 3 => ask_to_light(),
            Stage::Dry | Stage::Soaked | Stage::Over => {
                return Step::end("\"Not here. Further down.\"");
            }
        };
        step.option(Deed::Later, "Not yet.")
    }

    fn on_choice(&mut self, cx: &mut Context, deed: Deed) -> Step<Deed> {
        match deed {
            Deed::Accept => {
                cx.give(PLAYER, "wick");
                self.stage = Stage::Dry;
                Step::end("The dark leans a little closer. \"I'll see you on the next floor.\"")
            }
            Deed::Tonic => {
                destroy_carried(cx, "tonic");
                self.stage = Stage::Soaked;
                Step::end("The wick drinks it all. \"One more floor.\"")
            }
            Deed::Blood => {
                cx.change_stat(PLAYER, "max_hp", -4);
                self.stage = Stage::Soaked;
                Step::end("The wick drinks more than you meant it to. \"One more floor.\"")
            }
            Deed::Return => {
                destroy_carried(cx, "wick");
                self.end_quest(cx);
                Step::end("\"That's as far as I got, too.\"")
            }
            Deed::Keep => {
                destroy_carried(cx, "wick");
                cx.change_stat(PLAYER, "gold", 60);
                self.end_quest(cx);
                Step::end("He watches you do it, and then he is not there.")
            }
            Deed::Light => {
                destroy_carried(cx, "wick");
                cx.add_status(PLAYER, "wickbearer", None);
                summon_skeletons(cx);
                self.end_quest(cx);
                Step::end("It catches, and so does something in you. He goes up with the smoke.")
            }
            Deed::Later => Step::end("He goes on dripping."),
        }
    }
}

impl Wick {
    /// However the quest ends, the lampboy goes.
    fn end_quest(&mut self, cx: &Context) {
        self.stage = Stage::Over;
        if let Some(lampboy) = cx.own_actor() {
            cx.remove(lampboy);
        }
    }
}

fn ask_to_carry() -> Step<Deed> {
    let text = "\"I was to take this wick down, and I only got as far as the water. Will you? It's \
                heavy on the eyes. You won't see so far while you have it.\"";
    Step::new(text).option(Deed::Accept, "Take the wick.")
}

fn ask_to_soak(cx: &Context) -> Step<Deed> {
    let has_tonic = find_carried(cx, "tonic").is_some();
    Step::new("\"It has to be soaked in something with life in it.\"")
        .option_if(has_tonic, Deed::Tonic, "Use a tonic.", "you have none")
        .option(Deed::Blood, "Use your blood, and 4 of your most hit points.")
        .option(Deed::Return, "Give it back, and be done.")
}

fn ask_to_light() -> Step<Deed> {
    Step::new("\"This is the place. But the dead will see it burn.\"")
        .option(Deed::Light, "Light it, and stand with him.")
        .option(Deed::Keep, "Strip the gold thread out of it instead.")
}

/// Free cells come nearest first, so reversing them puts the skeletons a few steps off.
fn summon_skeletons(cx: &Context) {
    let player = cx.omniscient().player();
    for &pos in cx.free_cells(player.pos, 3).iter().rev().take(3) {
        cx.spawn(Spawn::new("core:skeleton", pos));
    }
}
