//! Changes to a level's terrain, and to what the player remembers of it.

use super::state::Changes;
use crate::rules::event_log::EventLog;
use crate::world::{World, WorldEvent};
use shiver_sdk::facts::{Facts, sight_of};
use shiver_sdk::{ActorId, Cell, Event, Pos};

pub fn set_tile(changes: &mut Changes, pos: Pos, cell: Cell) {
    let world = changes.world();
    let Some(old) = world.here.terrain(pos) else { return };
    let is_defined = world.defs.tiles.get_even_if_absent(&cell.tile).is_some();
    if old.cell == cell || !world.here.has_room_for(&cell) || !is_defined {
        return;
    }
    let event = Event::tile_changed(pos, old.cell.tile.clone(), cell.tile.clone());
    changes.log.emit(WorldEvent::TileSet { pos, cell: cell.into() });
    changes.announce(event);
}

/// The palette of a new level, with the game's ground in place of each disabled tile.
pub fn without_disabled_tiles(world: &World, palette: &[Cell]) -> Vec<Cell> {
    let mut cells = palette.to_vec();
    for cell in &mut cells {
        if world.defs.tiles.is_disabled(&cell.tile) {
            *cell = Cell::of(&world.game.ground.0);
        }
    }
    cells
}

/// Adds what the player sees to what the player remembers. Returns whether any cell was new.
pub fn look_around(log: &mut EventLog) -> bool {
    if log.world().is_opening() {
        return false;
    }
    let sight = sight_of(log.world(), ActorId::PLAYER);
    for (item, pos) in log.world().items_in(sight.bounds()) {
        let is_seen = sight.get(pos) == Some(&true);
        if is_seen && log.world().item(item).is_some_and(|item| !item.noticed) {
            log.emit(WorldEvent::ItemNoticed { item });
        }
    }

    let mut cells = Vec::new();
    for (pos, &is_seen) in sight.iter() {
        if is_seen {
            cells.push(pos);
        }
    }
    let remembered = &log.world().here.remembered;
    let saw_new_cell = cells.iter().any(|&pos| remembered[pos].is_none());
    remember_cells(log, cells);
    saw_new_cell
}

/// Brings the player's memory of `cells` up to date. They must be in reading order.
pub fn remember_cells(log: &mut EventLog, mut cells: Vec<Pos>) {
    let level = &log.world().here;
    cells.retain(|&pos| level.remembered[pos] != Some(level.cells[pos]));

    // Cells that are side by side are recorded as the first one and a length.
    let mut runs = Vec::new();
    for run in cells.chunk_by(|left, right| left.offset(1, 0) == *right) {
        runs.push((run[0], run.len() as u16));
    }
    if !runs.is_empty() {
        log.emit(WorldEvent::Seen { runs });
    }
}
