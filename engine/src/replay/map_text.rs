//! Draws the current level as plain text, with nothing hidden.

use crate::world::World;
use shiver_sdk::facts::Facts;
use shiver_sdk::{Pos, Rect};

const MAX_WIDTH: i32 = 78;
const MAX_HEIGHT: i32 = 24;

/// The map around the player, at most 78 × 24 cells of it.
pub fn map_text(world: &World) -> String {
    map_text_around(world, world.player().pos, MAX_WIDTH, MAX_HEIGHT)
}

/// The map around `centre`, at most so wide and high.
pub fn map_text_around(world: &World, centre: Pos, max_width: i32, max_height: i32) -> String {
    let bounds = world.bounds();
    let width = bounds.width.min(max_width);
    let height = bounds.height.min(max_height);
    let left = (centre.x - width / 2).clamp(0, bounds.width - width);
    let top = (centre.y - height / 2).clamp(0, bounds.height - height);

    let mut text = String::new();
    for y in top..top + height {
        if y > top {
            text.push('\n');
        }
        for x in left..left + width {
            text.push(glyph_at(world, Pos::new(x, y)));
        }
    }
    text
}

/// The glyph of what is uppermost on a cell: an actor, an item, a field or the terrain.
fn glyph_at(world: &World, pos: Pos) -> char {
    if let Some(id) = world.actor_at(pos)
        && let Some(actor) = world.actor(id)
    {
        return world.actor_appearance(actor).glyph;
    }

    if let Some(&(id, _)) = world.items_in(Rect::around(pos, 0)).last()
        && let Some(item) = world.item(id)
    {
        return world.item_appearance(item).glyph;
    }

    for (field, _) in world.here.fields_at(pos) {
        if let Some(def) = world.defs.fields.get(field)
            && let Some(glyph) = def.glyph
        {
            return glyph.0;
        }
    }

    world.here.terrain(pos).map_or(' ', |terrain| terrain.glyph)
}
