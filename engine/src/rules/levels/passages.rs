//! Digs a passage from a vault to the rest of its level.

use super::survey::SurveyedLevel;
use crate::world::{Terrain, World};
use shiver_sdk::abi::Layout;
use shiver_sdk::facts::Gait;
use shiver_sdk::{Cell, Dir, Grid, Id, Pos, Rect};
use std::collections::VecDeque;

/// The layout of `level` with the shortest passage from the vault on `area` to where the player can
/// walk. The passage starts at an entrance of the vault, and breaks in only if there is none.
pub fn with_passage(level: SurveyedLevel, area: Rect, world: &World) -> Option<Layout> {
    let mut changes = Vec::new();
    for pos in find_passage(&level, area)? {
        let terrain = level.terrain(pos)?;
        if !level.is_walkable(pos) {
            changes.push((pos, Cell::of(dug_tile(terrain, world))));
        }
    }
    let mut layout = level.layout;
    for (pos, cell) in changes {
        let index = layout.palette_index(cell)?;
        layout.cells[pos] = index;
    }
    Some(layout)
}

/// The cells of the passage, found by a search outwards from the vault. It has no diagonal steps.
fn find_passage(level: &SurveyedLevel, area: Rect) -> Option<Vec<Pos>> {
    let inside = area.grown(-1);
    let mut queue: VecDeque<Pos> = area.cells().filter(|&pos| level.is_walkable(pos)).collect();
    let has_entrance = queue.iter().any(|&pos| !inside.contains(pos));
    if has_entrance {
        queue.retain(|&pos| !inside.contains(pos));
    }

    let bounds = level.layout.cells.bounds();
    let can_be_dug = |pos| {
        bounds.grown(-1).contains(pos)
            && !(has_entrance && area.contains(pos))
            && level.terrain(pos).is_some_and(Terrain::is_solid)
    };
    // A cell where the search starts comes from itself.
    let mut came_from: Grid<Option<Pos>> = Grid::filled(bounds, None);
    for &pos in &queue {
        came_from[pos] = Some(pos);
    }
    while let Some(pos) = queue.pop_front() {
        if level.is_reachable(pos) {
            return Some(trace_back(&came_from, pos));
        }
        for dir in Dir::STRAIGHT {
            let next = pos + dir;
            if came_from.get(next) == Some(&None) && (level.is_walkable(next) || can_be_dug(next)) {
                came_from[next] = Some(pos);
                queue.push_back(next);
            }
        }
    }
    None
}

fn trace_back(came_from: &Grid<Option<Pos>>, end: Pos) -> Vec<Pos> {
    let mut cells = vec![end];
    let mut pos = end;
    while let Some(previous) = came_from[pos]
        && previous != pos
    {
        cells.push(previous);
        pos = previous;
    }
    cells
}

/// What digging leaves of `terrain`, or the game's ground if that could not be walked on.
fn dug_tile<'a>(terrain: &'a Terrain, world: &'a World) -> &'a Id {
    if let Some(tile) = &terrain.def.digs_to
        && let Ok(dug) = Terrain::new(Cell::of(&tile.0), &world.defs)
        && dug.cost(Gait::WALK).is_some()
    {
        return tile;
    }
    &world.game.ground
}
