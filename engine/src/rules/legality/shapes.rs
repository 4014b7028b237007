//! The cells that an ability or a thrown item covers.

use crate::content::{AbilityDef, AbilityShape, AbilityTarget, ItemDef};
use crate::world::World;
use shiver_sdk::facts::{Facts, line_of_fire};
use shiver_sdk::geometry::{in_line_of_sight, line};
use shiver_sdk::{Pos, Rect};

const MAX_CONE_RANGE: i32 = 64;

/// The cells that an ability covers when it is used at `from` and aimed at `aim`.
pub fn cells_covered(world: &World, def: &AbilityDef, from: Pos, aim: Pos) -> Vec<Pos> {
    // A direction is aimed at an adjacent cell, and the shape carries on to the end of its range.
    let carries_on = def.target == AbilityTarget::Direction && def.shape != AbilityShape::Cell;
    let length = if carries_on { def.range.0 } else { 1 };
    let to = from.offset((aim.x - from.x) * length, (aim.y - from.y) * length);

    let is_solid = |pos| world.solid(pos);
    match def.shape {
        AbilityShape::Cell => vec![to],
        AbilityShape::Bolt => line_of_fire(world, from, to),
        AbilityShape::Beam => {
            line(from, to, is_solid).into_iter().take_while(|&pos| !is_solid(pos)).collect()
        }
        AbilityShape::Burst => blast(world, to, def.radius.0),
        AbilityShape::Cone => {
            let mut cells = blast(world, from, def.range.0.min(MAX_CONE_RANGE));
            cells.retain(|&pos| is_in_cone(from, to, pos));
            cells
        }
    }
}

/// Whether `pos` is within 45 degrees of the line from `from` through `to`.
fn is_in_cone(from: Pos, to: Pos, pos: Pos) -> bool {
    let along = (to.x - from.x) * (pos.x - from.x) + (to.y - from.y) * (pos.y - from.y);
    let across = (to.x - from.x) * (pos.y - from.y) - (to.y - from.y) * (pos.x - from.x);
    pos != from && along >= across.abs()
}

/// The cells that an item covers when it comes down at `end`.
pub fn splash(world: &World, item: &ItemDef, end: Pos) -> Vec<Pos> {
    blast(world, end, item.splash.map_or(0, |radius| radius.0))
}

/// The open cells that a blast at `centre` reaches, nearest first.
fn blast(world: &World, centre: Pos, radius: i32) -> Vec<Pos> {
    let is_solid = |pos| world.solid(pos);
    let mut cells = Vec::new();
    for pos in Rect::around(centre, radius).intersection(world.bounds()).cells() {
        let is_in_range = centre.within(pos, radius) || centre.distance(pos) == 1;
        if is_in_range && !is_solid(pos) && in_line_of_sight(centre, pos, is_solid) {
            cells.push(pos);
        }
    }
    cells.sort_by_key(|&pos| centre.distance_squared(pos));
    cells
}
