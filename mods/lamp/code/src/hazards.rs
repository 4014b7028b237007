//! Terrain that does something.

use shiver_sdk::prelude::*;

/// How many turns lie between the vents' breaths.
const BREATH: u32 = 14;

fn occupant(cx: &Context) -> Option<Actor> {
    cx.omniscient().actor(cx.own_actor()?)
}

#[derive(Default, Serialize, Deserialize)]
pub struct Web;

impl Behaviour for Web {
    const TOPICS: &[Topic] = &[Topic::Moved];

    fn on_event(&mut self, cx: &mut Context, _: &Event) {
        let Some(caught) = occupant(cx).filter(|it| !it.has_tag("spinner")) else { return };
        cx.say(Message::new("{me} {me:are|is} caught in the web.").if_seen(caught.pos));
        cx.add_status(caught.id, "core:rooted", 3);
        cx.set_tile(caught.pos, Cell::of("shingle").name("torn web").glyph(','));
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Coals;

impl Behaviour for Coals {
    const TOPICS: &[Topic] = &[Topic::TurnEnd];

    fn on_turn_end(&mut self, cx: &mut Context) {
        let is_spared = |it: &Actor| it.has_tag("flier") || it.has_status("core:wet");
        occupant(cx)
            .filter(|it| !is_spared(it))
            .into_iter()
            .for_each(|it| cx.add_status(it.id, "core:burning", 4));
    }
}

/// The status of one who has been dragged into deep water.
#[derive(Default, Serialize, Deserialize)]
pub struct Floundering;

impl Behaviour for Floundering {
    const TOPICS: &[Topic] = &[Topic::TurnEnd];

    fn on_turn_end(&mut self, cx: &mut Context) {
        let Some(me) = occupant(cx) else { return };
        match cx.tile(me.pos).is_some_and(|tile| tile.has_tag("deep")) {
            true => cx.damage_by(me.id, 2, "drowning"),
            false => cx.remove_status(me.id, "floundering"),
        }
    }
}

/// Has the vents near the player breathe out gas, on a level that has any.
#[derive(Default, Serialize, Deserialize)]
pub struct Vents {
    wakes: u32,
}

impl Behaviour for Vents {
    const TOPICS: &[Topic] = &[Topic::Arrived, Topic::Signal];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let is_due = matches!(event, Event::Signal { signal, .. } if signal.name.is("vents") && self.wakes == cx.turn_number());
        if !is_due && !matches!(event, Event::Arrived { .. }) {
            return;
        }
        let (mut vents, player) = (cx.tiles(Find::kind("vent")), cx.omniscient().player().pos);
        if !vents.is_empty() {
            self.wakes = cx.turn_number() + BREATH;
            cx.timer(BREATH, "vents");
        }
        vents.retain(|vent| is_due && vent.within(player, 10) && cx.dice().chance(50));
        if !vents.is_empty() {
            cx.set_field("core:gas", vents, 7);
        }
    }
}
