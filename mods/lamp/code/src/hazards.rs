//! Terrain that traps or hurts whoever is on it.

use crate::owner::bearer;
use shiver_sdk::prelude::*;

const TURNS_BETWEEN_VENTINGS: u32 = 14;
/// Vents further from the player than this give no gas.
const VENT_RANGE: i32 = 10;

/// Roots whoever walks into it, unless they spin webs, and is torn by that.
#[derive(Default, Serialize, Deserialize)]
pub struct Web;

impl Behaviour for Web {
    const TOPICS: &[Topic] = &[Topic::Moved];

    fn on_event(&mut self, cx: &mut Context, _: &Event) {
        let Some(caught) = bearer(cx) else { return };
        if caught.has_tag("spinner") {
            return;
        }
        cx.say(Message::new("{me} {me:are|is} caught in the web.").if_seen(caught.pos));
        cx.add_status(caught.id, "core:rooted", 3);
        cx.set_tile(caught.pos, Cell::of("shingle").name("torn web"));
    }
}

/// Sets alight whoever ends a turn on it, unless they fly or are wet.
#[derive(Default, Serialize, Deserialize)]
pub struct Coals;

impl Behaviour for Coals {
    const TOPICS: &[Topic] = &[Topic::TurnEnd];

    fn on_turn_end(&mut self, cx: &mut Context) {
        let Some(actor) = bearer(cx) else { return };
        if !actor.has_tag("flier") && !actor.has_status("core:wet") {
            cx.add_status(actor.id, "core:burning", 4);
        }
    }
}

/// The status of one who has been dragged into deep water.
#[derive(Default, Serialize, Deserialize)]
pub struct Floundering;

impl Behaviour for Floundering {
    const TOPICS: &[Topic] = &[Topic::TurnEnd];

    fn on_turn_end(&mut self, cx: &mut Context) {
        let Some(me) = bearer(cx) else { return };
        if cx.tile(me.pos).is_some_and(|tile| tile.has_tag("deep")) {
            cx.damage_by(me.id, 2, "drowning");
        } else {
            cx.remove_status(me.id, "floundering");
        }
    }
}

/// Makes the vents near the player give off gas now and then, on a level that has any.
#[derive(Default, Serialize, Deserialize)]
pub struct Vents {
    /// The turn that its timer is set for. A timer for any other turn was set on another level.
    wakes: u32,
}

impl Behaviour for Vents {
    const TOPICS: &[Topic] = &[Topic::Arrived, Topic::Signal];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let is_timer = matches!(event, Event::Signal { signal, .. } if signal.name.is("vents"));
        let is_due = is_timer && self.wakes == cx.turn_number();
        let has_arrived = matches!(event, Event::Arrived { .. });
        if !is_due && !has_arrived {
            return;
        }
        let vents = cx.tiles(Find::kind("vent"));
        let player = cx.omniscient().player();
        if !vents.is_empty() {
            self.wakes = cx.turn_number() + TURNS_BETWEEN_VENTINGS;
            cx.timer(TURNS_BETWEEN_VENTINGS, "vents");
        }
        if is_due {
            release_gas(cx, vents, player.pos);
        }
    }
}

/// Each vent near the player has an even chance of giving off gas.
fn release_gas(cx: &Context, mut vents: Vec<Pos>, player: Pos) {
    vents.retain(|vent| vent.within(player, VENT_RANGE) && cx.dice().chance(50));
    if !vents.is_empty() {
        cx.set_field("core:gas", vents, 7);
    }
}
