//! What opens the gate of a puzzle room: its lever, or its sluice.

use crate::monsters::actors_on;
use crate::owner::encounter_cell;
use crate::pack::{destroy_carried, find_carried};
use shiver_sdk::prelude::*;

/// No part of a puzzle room is further than this from any other.
const ROOM_RANGE: i32 = 8;

fn open_gates(cx: &Context, near: Pos) {
    for pos in cx.tiles(Find::tag("gate").near(near, ROOM_RANGE)) {
        cx.set_tile(pos, "core:floor");
    }
}

/// Opens the gates near it when it is stepped on, or when anything thrown lands on it.
#[derive(Default, Serialize, Deserialize)]
pub struct Lever;

impl Behaviour for Lever {
    const TOPICS: &[Topic] = &[Topic::Moved, Topic::Landed];

    fn on_event(&mut self, cx: &mut Context, _: &Event) {
        let Some(pos) = cx.own_cell() else { return };
        cx.say(
            Message::new("The lever goes over, a chain runs, and the way is open.").if_seen(pos),
        );
        cx.set_tile(pos, Cell::of("core:floor").name("thrown lever"));
        open_gates(cx, pos);
    }
}

/// The wheel that raises a portcullis. Turned all the way, it floods the lair behind first.
#[derive(Default, Serialize, Deserialize)]
pub struct Sluice;

#[derive(Serialize, Deserialize)]
pub enum Turning {
    Oil,
    Force,
    Leave,
}

impl Encounter for Sluice {
    type Choice = Turning;

    fn on_start(&mut self, cx: &mut Context) -> Step<Turning> {
        let has_oil = find_carried(cx, "oil_flask").is_some();
        Step::new(
            "Half a turn of this wheel would raise the portcullis. A whole turn would let the sea \
             through the pit behind it first, but the rust will not allow that.",
        )
        .option_if(
            has_oil,
            Turning::Oil,
            "Oil it, and give it a whole turn.",
            "there is an oil flask on this floor",
        )
        .option(Turning::Force, "Force it half a turn, which will wake them.")
        .option(Turning::Leave, "Leave it.")
    }

    fn on_choice(&mut self, cx: &mut Context, turning: Turning) -> Step<Turning> {
        let wheel = encounter_cell(cx);
        let result = match turning {
            Turning::Leave => return Step::end(""),
            Turning::Oil => {
                destroy_carried(cx, "oil_flask");
                flood_lair(cx, wheel);
                "The sea goes through the pit like a hand through a drawer, and the portcullis rises."
            }
            Turning::Force => {
                cx.noise(wheel, ROOM_RANGE, "crash");
                "The wheel shrieks, and the portcullis rises."
            }
        };
        cx.set_tile(wheel, Cell::of("core:floor").name("jammed wheel"));
        open_gates(cx, wheel);
        Step::end(result)
    }
}

fn flood_lair(cx: &Context, wheel: Pos) {
    let bed = cx.tiles(Find::tag("lair").near(wheel, ROOM_RANGE));
    for actor in actors_on(cx, &bed) {
        if !actor.has_tag("swimmer") && !actor.has_tag("flier") && !actor.is_player() {
            cx.kill(actor.id, DamageSource::Fall, Some(ActorId::PLAYER));
        }
    }
    for pos in bed {
        cx.set_tile(pos, "core:shallows");
    }
}
