//! Which variant of each zone a run has, and how that changes a floor. `data/variants.toml` has them.

use crate::fortune::{draw, fated_dice};
use crate::legacy::Height;
use crate::owner::{number_of, text_of};
use crate::terrain::tile_has_tag;
use shiver_sdk::prelude::*;

const TRIES_PER_PATCH: i32 = 16;

/// The zone at `depth`, as its tag, and whether that is the zone's first floor.
pub fn zone_at(depth: i32) -> (&'static str, bool) {
    match depth {
        ..=3 => ("cellars", depth <= 1),
        4..=6 => ("caves", depth == 4),
        _ => ("forge", false),
    }
}

/// This run's variant of the zone that the player is in.
pub fn variant_here(cx: &Context) -> Option<Id> {
    let (zone, _) = zone_at(cx.level().depth);
    draw(&fated_dice(cx, zone, &[]), &mut cx.definitions(Category::Status, Some(zone)))
}

/// Gives the player the status of a floor's variant, and dresses the floor on the first visit.
#[derive(Default, Serialize, Deserialize)]
pub struct Variants {
    /// The status that the player has for the current floor, or empty.
    current: String,
}

impl Behaviour for Variants {
    const TOPICS: &[Topic] = &[Topic::Arrived, Topic::Ended];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let Event::Arrived { level, first_visit, .. } = event else {
            // The end screen would list the variant among the perks.
            return self.enter(cx, None);
        };
        if *first_visit && Height::of_run(cx) >= Height::Storm {
            enrage_enemies(cx);
        }
        let patches =
            number_of(&cx.definition(Category::Level, level).unwrap_or_default(), "patches");
        let variant = if patches > 0 { variant_here(cx) } else { None };
        let variant = variant.and_then(|id| cx.definition(Category::Status, &id));
        if let Some(variant) = &variant
            && *first_visit
        {
            dress_floor(cx, variant, patches);
        }
        self.enter(cx, variant);
    }
}

impl Variants {
    fn enter(&mut self, cx: &Context, variant: Option<Definition>) {
        let variant = variant.unwrap_or_default();
        if *self.current == *variant.id {
            return;
        }
        if !self.current.is_empty() {
            cx.remove_status(ActorId::PLAYER, &self.current);
        }
        self.current = variant.id.to_string();
        if !self.current.is_empty() {
            cx.add_status(ActorId::PLAYER, &self.current, None);
            cx.say(Message::new("{text}").with("text", variant.description));
        }
    }
}

fn enrage_enemies(cx: &Context) {
    for actor in cx.omniscient().actors(Find::all()) {
        if actor.is_enemy() {
            let overrides = cx.overrides(actor.id);
            let attack = overrides.modifier_of("attack") + 1;
            cx.set_overrides(actor.id, overrides.modifier("attack", attack));
        }
    }
}

/// Scatters the variant's tiles over open ground.
fn dress_floor(cx: &Context, variant: &Definition, patches: i32) {
    let level = cx.level();
    let dice = fated_dice(cx, "dressing", &[level.depth]);
    let mut centres: Vec<Pos> = Vec::new();
    for _ in 0..patches * TRIES_PER_PATCH {
        let centre = dice.cell_in(level.bounds);
        let is_apart = centres.iter().all(|other| other.distance(centre) > 2);
        if centres.len() >= 2 * patches as usize || !is_apart || !is_in_the_open(cx, centre) {
            continue;
        }
        centres.push(centre);
        let is_dot = centres.len().is_multiple_of(2);
        let Some(tile) = text_of(variant, if is_dot { "dots" } else { "strews" }) else { continue };
        cx.set_tile(centre, tile);
        for pos in centre.neighbours() {
            if !is_dot && dice.chance(65) {
                cx.set_tile(pos, tile);
            }
        }
    }
}

/// Whether `pos` is empty and has plain ground all round it, so that nothing put there bars a way.
fn is_in_the_open(cx: &Context, pos: Pos) -> bool {
    Rect::around(pos, 1).cells().all(|cell| tile_has_tag(cx, cell, "ground"))
        && cx.omniscient().actor_at(pos).is_none()
        && cx.omniscient().items(Find::all().near(pos, 2)).is_empty()
}
