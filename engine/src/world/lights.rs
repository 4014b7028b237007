//! Finds what shines near some cells. No light is stored, so none can be out of date.

use super::World;
use shiver_sdk::Rect;
use shiver_sdk::facts::{Facts, Light};

/// Every light that is near enough to `area` that it might reach it.
pub(super) fn lights_near(world: &World, area: Rect) -> Vec<Light> {
    let level = &world.here;
    let nearby = area.grown(world.longest_shine).intersection(level.bounds());
    let mut lights = Vec::new();
    let mut add = |pos, radius| {
        if radius > 0 {
            lights.push(Light { pos, radius });
        }
    };

    for pos in nearby.cells() {
        add(pos, level.terrain(pos).map_or(0, |terrain| terrain.def.shine.0));
    }
    for (field, intensities) in &level.fields {
        let Some(def) = world.defs.fields.get(field).filter(|def| def.shine.0 > 0) else {
            continue;
        };
        for pos in nearby.cells().filter(|pos| intensities.contains_key(pos)) {
            add(pos, def.shine.0);
        }
    }
    for (pos, item) in level.floor_items(nearby) {
        add(pos, world.item(item).map_or(0, |item| item.shine()));
    }
    for (actor, pos) in world.actors_in(nearby) {
        add(pos, world.actor(actor).map_or(0, |actor| actor.derived.shine));
    }
    lights
}
