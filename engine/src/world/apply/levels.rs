//! Applies the events that change levels and their terrain.

use super::actors::{monster_def, take_off_map, update_derived};
use super::checks::require;
use super::items::item_def;
use crate::content::Definitions;
use crate::world::level::UNOCCUPIED;
use crate::world::{Level, NewLevel, Terrain, WorldError, WorldState};
use shiver_sdk::{ActorId, Cell, Grid, Id, Pos, Rect};

/// A cell holds its index in the palette as a `u16`.
const MAX_PALETTE_ENTRIES: usize = 1 << 16;

const OFF_THE_MAP: &str = "a cell is off the map";

pub fn make(state: &mut WorldState, new: &NewLevel) -> Result<(), WorldError> {
    check_new_level(state, new)?;
    let bounds = new.cells.bounds();
    let palette = new.palette.iter().map(|cell| Terrain::new(cell.clone(), &state.defs));
    let mut level = Level {
        id: new.id.clone(),
        depth: new.depth,
        start: new.start,
        was_made_last: state.game.levels.last().is_some_and(|last| last.0 == new.id),
        is_dark_scenario: new.is_dark_scenario,
        palette: palette.collect::<Result<_, _>>()?,
        palette_indexes: new.palette.iter().cloned().zip(0..=u16::MAX).collect(),
        cells: new.cells.clone(),
        remembered: Grid::filled(bounds, None),
        opaque: Grid::filled(bounds, false),
        occupants: Grid::filled(bounds, UNOCCUPIED),
        ..Level::default()
    };
    for pos in bounds.cells() {
        level.update_opacity(pos, &state.defs);
    }
    state.elsewhere.insert(new.id.clone(), level);
    Ok(())
}

fn check_new_level(state: &WorldState, new: &NewLevel) -> Result<(), WorldError> {
    let exists = new.id == state.here.id || state.elsewhere.contains_key(&new.id);
    require(!exists, "a level is made twice")?;

    let bounds = new.cells.bounds();
    require(state.has_room_for_level(bounds), "the levels are over the limit of 33,554,432 cells")?;
    require(bounds.x == 0 && bounds.y == 0 && bounds.contains(new.start), OFF_THE_MAP)?;

    let is_in_palette = |&index: &u16| usize::from(index) < new.palette.len();
    require(
        new.palette.len() <= MAX_PALETTE_ENTRIES && new.cells.values().iter().all(is_in_palette),
        "a cell has no terrain",
    )
}

/// Makes `level` the current one, and moves the party and its items there as dormant actors.
pub fn arrive(state: &mut WorldState, level: &Id, party: &[ActorId]) -> Result<(), WorldError> {
    let mut destination =
        state.elsewhere.remove(level).ok_or(WorldError("a level was never made"))?;
    // A level that the game does not list lies just below the one from which the player came.
    if !state.is_level_listed(level) {
        state.level_order.put_below(level, &state.here.id);
    }
    for &id in party {
        let actor = take_off_map(&mut state.here, id)?;
        for item_id in &actor.items {
            if let Some(item) = state.here.items.remove(item_id) {
                destination.items.insert(item.id, item);
            }
        }
        destination.dormant.insert(id, actor);
    }
    // Those who live there do not make up for the time that the player spent elsewhere.
    for actor in destination.actors.values_mut() {
        actor.next_at = actor.next_at.max(state.clock);
    }
    destination.threats.clear();
    destination.attackers.clear();

    let mut previous = std::mem::replace(&mut state.here, destination);
    previous.distance_maps.clear();
    // A new world starts on an empty level, which is not kept.
    if previous.bounds().area() > 0 {
        state.elsewhere.insert(previous.id.clone(), previous);
    }
    refresh_definitions(state)
}

/// Points everything on the current level at the current definitions.
pub fn refresh_definitions(state: &mut WorldState) -> Result<(), WorldError> {
    let level = &mut state.here;
    level.is_dark =
        level.is_dark_scenario || state.defs.level(&level.id).is_some_and(|def| def.dark);
    refresh_terrain(level, &state.defs)?;
    for item in level.items.values_mut() {
        item.def = item_def(&state.defs, &item.kind)?;
    }
    for actor in level.actors.values_mut().chain(level.dormant.values_mut()) {
        actor.def = monster_def(&state.defs, &actor.kind)?;
    }
    let ids: Vec<ActorId> = level.actors.keys().chain(level.dormant.keys()).copied().collect();
    for id in ids {
        update_derived(state, id);
    }
    Ok(())
}

fn refresh_terrain(level: &mut Level, defs: &Definitions) -> Result<(), WorldError> {
    let mut has_opacity_changed = false;
    for terrain in &mut level.palette {
        let refreshed = Terrain::new(terrain.cell.clone(), defs)?;
        has_opacity_changed |= refreshed.opaque != terrain.opaque;
        *terrain = refreshed;
    }
    // A few bytes of a recording lead here, so they must not cost a pass over every cell. Unless a
    // terrain's opacity has changed, only the cells under a field can be out of date.
    let stale_cells: Vec<Pos> = if has_opacity_changed {
        level.bounds().cells().collect()
    } else {
        level.fields.values().flat_map(|cells| cells.keys().copied()).collect()
    };
    for pos in stale_cells {
        level.update_opacity(pos, defs);
    }
    level.distance_maps.clear();
    Ok(())
}

pub fn set_tile(
    level: &mut Level,
    defs: &Definitions,
    pos: Pos,
    cell: &Cell,
) -> Result<(), WorldError> {
    let old_costs = level.terrain(pos).ok_or(WorldError(OFF_THE_MAP))?.costs;
    require(level.has_room_for(cell), "a level has too many sorts of cell")?;
    if !level.palette_indexes.contains_key(cell) {
        level.palette_indexes.insert(cell.clone(), level.palette.len() as u16);
        level.palette.push(Terrain::new(cell.clone(), defs)?);
    }
    level.cells[pos] = level.palette_indexes[cell];
    level.update_opacity(pos, defs);
    if level.terrain(pos).is_some_and(|terrain| terrain.costs != old_costs) {
        level.distance_maps.clear();
    }
    Ok(())
}

pub fn set_field(
    level: &mut Level,
    defs: &Definitions,
    field: &Id,
    cells: &[(Pos, u8)],
) -> Result<(), WorldError> {
    require(cells.iter().all(|&(pos, _)| level.bounds().contains(pos)), OFF_THE_MAP)?;
    let intensities = level.fields.entry(field.clone()).or_default();
    for &(pos, intensity) in cells {
        if intensity == 0 {
            intensities.remove(&pos);
        } else {
            intensities.insert(pos, intensity);
        }
    }
    level.fields.retain(|_, intensities| !intensities.is_empty());
    for &(pos, _) in cells {
        level.update_opacity(pos, defs);
    }
    Ok(())
}

/// Makes the player remember these runs of cells as they are now.
pub fn remember(level: &mut Level, runs: &[(Pos, u16)]) -> Result<(), WorldError> {
    let cell_count: usize = runs.iter().map(|&(_, length)| usize::from(length)).sum();
    require(cell_count <= level.bounds().area(), "more is seen than the level holds")?;
    for &(start, length) in runs {
        for pos in Rect::new(start.x, start.y, length.into(), 1).cells() {
            let index = *level.cells.get(pos).ok_or(WorldError(OFF_THE_MAP))?;
            level.remembered[pos] = Some(index);
        }
    }
    Ok(())
}

/// Marks `cells` as threatened. A cell that is already marked for longer stays so.
pub fn threaten(
    level: &mut Level,
    cells: &[Pos],
    until: u32,
    attacker: Option<ActorId>,
) -> Result<(), WorldError> {
    if let Some(attacker) = attacker {
        for (pos, _) in level.attackers.extract_if(.., |_, marker| *marker == attacker) {
            level.threats.remove(&pos);
        }
    }
    for &pos in cells {
        require(level.bounds().contains(pos), OFF_THE_MAP)?;
        // A cell that two have marked stays marked, whatever becomes of either.
        if let Some(attacker) = attacker.filter(|_| !level.threats.contains_key(&pos)) {
            level.attackers.insert(pos, attacker);
        } else if level.attackers.get(&pos) != attacker.as_ref() {
            level.attackers.remove(&pos);
        }
        let marked_until = level.threats.entry(pos).or_default();
        *marked_until = until.max(*marked_until);
    }
    Ok(())
}
