//! The tide, which floods a floor in the end, so that resting has a cost.

use crate::legacy::Height;
use crate::owner::number_of;
use shiver_sdk::prelude::*;

const PLAYER: ActorId = ActorId::PLAYER;
/// How many turns before the water comes the player is warned.
const WARNING_TURNS: u32 = 100;
/// How many turns after the water comes the floor is full.
const RISING_TURNS: u32 = 60;
const TURNS_PER_WORSENING: u32 = 30;
const MAX_FLOOD_RADIUS: u32 = 200;
const MAX_CELLS_FLOODED_PER_TURN: usize = 120;

/// A level's own tide, stored with that level. It runs from the first visit, whether or not the
/// player stays.
#[derive(Default, Serialize, Deserialize)]
struct Flood {
    /// The turn on which the water comes, or 0 if it never does.
    due: u32,
    /// The cell that the water spreads from.
    spring: Pos,
}

/// Runs the flood of the level that the player is on. It sleeps on a timer until there is something
/// to do.
#[derive(Default, Serialize, Deserialize)]
pub struct Tide {
    /// The turn that its timer is set for. A timer for any other turn was set on another level.
    wakes: u32,
}

impl Behaviour for Tide {
    const TOPICS: &[Topic] = &[Topic::Arrived, Topic::Signal];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let now = cx.turn_number();
        let mut flood: Flood = cx.load(Scope::Level, "flood");
        if let Event::Arrived { level, first_visit, .. } = event {
            cx.remove_status(PLAYER, "flood_warning");
            cx.remove_status(PLAYER, "water_rising");
            cx.remove_status(PLAYER, "drowning");
            let delay = turns_until_flood(cx, level);
            if *first_visit && delay > 0 {
                flood = Flood { due: now + delay as u32, spring: cx.omniscient().player().pos };
                cx.store(Scope::Level, "flood", &flood);
            }
            self.set_timer(cx, &flood);
        }
        if let Event::Signal { signal, .. } = event {
            if signal.name.is("surge") {
                // A surge brings the water in at once.
                flood.due = flood.due.min(now);
                cx.store(Scope::Level, "flood", &flood);
                self.set_timer(cx, &flood);
            } else if signal.name.is("tide") && self.wakes == now && flood.due > 0 {
                raise_water(cx, &flood);
                self.set_timer(cx, &flood);
            }
        }
    }
}

impl Tide {
    /// Asks to be woken when the warning is due, and on every turn after that.
    fn set_timer(&mut self, cx: &Context, flood: &Flood) {
        let now = cx.turn_number();
        let wakes = flood.due.saturating_sub(WARNING_TURNS).max(now + 1);
        if flood.due > 0 && self.wakes != wakes {
            self.wakes = wakes;
            cx.timer(wakes - now, "tide");
        }
    }
}

/// The level's `tide` property, which is 0 for a level that never floods. A higher tide comes a
/// third sooner.
fn turns_until_flood(cx: &Context, level: &Id) -> i32 {
    let turns = number_of(&cx.definition(Category::Level, level).unwrap_or_default(), "tide");
    if Height::of_run(cx) >= Height::Spring { turns - turns / 3 } else { turns }
}

/// Plays one turn of the flood: first the warning, then the spreading water, and then the drowning.
fn raise_water(cx: &Context, flood: &Flood) {
    let now = cx.turn_number();
    let full_at = flood.due + RISING_TURNS;
    let player = cx.omniscient().player();
    if now < flood.due && !player.has_status("flood_warning") {
        cx.say("The walls have begun to weep. This floor is going to flood.");
        cx.add_status(PLAYER, "flood_warning", flood.due - now);
    }
    if (flood.due..full_at).contains(&now) && !player.has_status("water_rising") {
        cx.say("The sea is in. It is spreading from where you came down.");
        cx.remove_status(PLAYER, "flood_warning");
        cx.add_status(PLAYER, "water_rising", full_at - now);
    }
    if now >= flood.due {
        let radius = (now - flood.due).min(MAX_FLOOD_RADIUS) as i32;
        let dry_cells = cx.tiles(Find::tag("ground").near(flood.spring, radius));
        for pos in dry_cells.into_iter().take(MAX_CELLS_FLOODED_PER_TURN) {
            cx.set_tile(pos, "core:shallows");
        }
    }
    if now >= full_at {
        if !player.has_status("drowning") {
            cx.say("The water is over your head!");
            cx.add_status(PLAYER, "drowning", None);
        }
        // It worsens, so that no amount of healing makes a flooded floor a place to stay.
        let damage = 2 + ((now - full_at) / TURNS_PER_WORSENING).min(1000);
        cx.damage_by(PLAYER, damage as i32, "drowning");
    }
}
