//! A level in plain text, with nothing hidden.

use crate::world::World;
use shiver_sdk::facts::Facts;
use shiver_sdk::{Pos, Rect};

/// The map around the player, at most 78 × 24 of it.
pub fn sketch(world: &World) -> String {
    sketch_around(world, world.player().pos, (78, 24))
}

/// The map around `centre`, at most so wide and high.
pub fn sketch_around(world: &World, centre: Pos, (width, height): (i32, i32)) -> String {
    let bounds = world.bounds();
    let (width, height) = (bounds.width.min(width), bounds.height.min(height));
    let x = (centre.x - width / 2).clamp(0, bounds.width - width);
    let y = (centre.y - height / 2).clamp(0, bounds.height - height);
    let glyph = |pos| {
        let actor =
            world.actor_at(pos).and_then(|id| world.actor(id)).map(|actor| actor.def.glyph.0);
        let item = || {
            world
                .items_in(Rect::around(pos, 0))
                .last()
                .and_then(|&(id, _)| world.item(id))
                .map(|item| item.def.glyph.0)
        };
        let field = || {
            world
                .here
                .fields_at(pos)
                .find_map(|(id, _)| world.defs.fields.get(id)?.glyph)
                .map(|glyph| glyph.0)
        };
        actor
            .or_else(item)
            .or_else(field)
            .or(world.here.terrain(pos).map(|terrain| terrain.glyph))
            .unwrap_or(' ')
    };
    let rows =
        (y..y + height).map(|y| (x..x + width).map(|x| glyph(Pos::new(x, y))).collect::<String>());
    rows.collect::<Vec<_>>().join("\n")
}
