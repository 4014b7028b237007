//! The tide, which is why rest is not free.

use shiver_sdk::prelude::*;

const PLAYER: ActorId = ActorId::PLAYER;
/// How many turns before the water comes the player is warned, and how many after it the floor is full.
const WARNING: u32 = 100;
const RISING: u32 = 60;

/// A level's own tide. It runs from the first visit, whether or not the player stays.
#[derive(Default, Serialize, Deserialize)]
struct Flood {
    /// The turn on which the water comes, or 0.
    due: u32,
    spring: Pos,
}

/// It sleeps on a timer until there is something to do.
#[derive(Default, Serialize, Deserialize)]
pub struct Tide {
    /// A timer for any other turn was set on another level.
    wakes: u32,
}

impl Behaviour for Tide {
    const TOPICS: &[Topic] = &[Topic::Arrived, Topic::Signal];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let (now, mut flood) = (cx.turn_number(), cx.load::<Flood>(Scope::Level, "flood"));
        match event {
            Event::Arrived { level, first_visit, .. } => {
                ["flood_warning", "drowning"]
                    .into_iter()
                    .for_each(|status| cx.remove_status(PLAYER, status));
                let turns = cx
                    .definition(Category::Level, level)
                    .map_or(0, |def| def.property("tide").number());
                if *first_visit && turns > 0 {
                    flood = Flood { due: now + turns as u32, spring: cx.omniscient().player().pos };
                    cx.store(Scope::Level, "flood", &flood);
                }
            }
            Event::Signal { signal, .. } if signal.name.is("surge") => {
                flood.due = flood.due.min(now);
                cx.store(Scope::Level, "flood", &flood);
            }
            Event::Signal { signal, .. }
                if signal.name.is("tide") && self.wakes == now && flood.due > 0 =>
            {
                rise(cx, &flood)
            }
            _ => return,
        }
        let wakes = flood.due.saturating_sub(WARNING).max(now + 1);
        if flood.due > 0 && std::mem::replace(&mut self.wakes, wakes) != wakes {
            cx.timer(wakes - now, "tide");
        }
    }
}

fn rise(cx: &Context, flood: &Flood) {
    let (now, full, player) = (cx.turn_number(), flood.due + RISING, cx.omniscient().player());
    if now < full && !player.has_status("flood_warning") {
        cx.say("The walls have begun to weep. This floor is going to flood.");
        cx.add_status(PLAYER, "flood_warning", full - now);
    }
    if now == flood.due {
        cx.say("The sea is in. It is spreading from where you came down.");
    }
    if let Some(reach) = now.checked_sub(flood.due) {
        let dry = cx.tiles(Find::tag("ground").near(flood.spring, reach.min(200) as i32));
        dry.into_iter().take(120).for_each(|pos| cx.set_tile(pos, "core:shallows"));
    }
    if now >= full {
        if !player.has_status("drowning") {
            cx.say("The water is over your head!");
            cx.add_status(PLAYER, "drowning", None);
        }
        cx.damage_by(PLAYER, 2, "drowning");
    }
}
