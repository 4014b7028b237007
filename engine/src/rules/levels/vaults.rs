//! Finds a place on a level for a vault, which is a room drawn in data.

use super::survey::{SurveyedLevel, last_group};
use super::work_limit::WorkLimit;
use crate::content::VaultDef;
use crate::world::World;
use shiver_sdk::abi::Layout;
use shiver_sdk::{Dice, GroupId, Pos, Rect};

/// How many places are looked at.
const MAX_PLACES: usize = 2_000;
/// How many of them are surveyed, which takes a pass over the level.
const MAX_SURVEYS: usize = 40;
const SURVEY_WORK_PER_CELL: usize = 10;

/// The level with `vault` somewhere on it, if it fits anywhere. A vault goes wholly into solid rock
/// or wholly onto open ground, and everything in it and around it must stay within reach.
pub fn with_vault(
    level: &SurveyedLevel,
    vault: &VaultDef,
    world: &World,
    dice: &Dice,
    work: &mut WorkLimit,
) -> Option<SurveyedLevel> {
    if !work.spend(1) {
        return None;
    }
    let plan = vault.map.layout([&vault.legend, &world.game.legend], &world.game.ground).ok()?;
    let size = plan.cells.bounds();
    let interior = level.layout.cells.bounds().grown(-1);
    // The cells where the vault's top left corner can go.
    let corners = Rect {
        width: interior.width - size.width + 1,
        height: interior.height - size.height + 1,
        ..interior
    };
    if corners.area() == 0 {
        return None;
    }

    let taken = taken_cells(&level.layout);
    let mut surveys = 0;
    for _ in 0..MAX_PLACES {
        let corner = dice.cell_in(corners);
        if !work.spend(size.area() + taken.len()) {
            return None;
        }
        let area = Rect { x: corner.x, y: corner.y, ..size };
        if !is_suitable(level, area, &taken) {
            continue;
        }
        if !work.spend(SURVEY_WORK_PER_CELL * (interior.area() + level.layout.palette.len())) {
            return None;
        }
        if let Some(with_vault) = try_area(level, &plan, area, world) {
            return Some(with_vault);
        }
        surveys += 1;
        if surveys == MAX_SURVEYS {
            return None;
        }
    }
    None
}

/// The cells that hold a monster, an item or the start.
fn taken_cells(layout: &Layout) -> Vec<Pos> {
    let mut cells = Vec::new();
    cells.extend(layout.monsters.iter().map(|spawn| spawn.pos));
    cells.extend(layout.items.iter().map(|(pos, _)| *pos));
    cells.extend(layout.start);
    cells
}

/// Whether `area` is all rock or all open ground, has nothing on it, and touches where the player
/// walks.
fn is_suitable(level: &SurveyedLevel, area: Rect, taken: &[Pos]) -> bool {
    let is_in_rock = !level.is_reachable(area.centre());
    let is_plain = |pos| {
        level.terrain(pos).is_some_and(|terrain| {
            terrain.def.stairs.is_none() && terrain.is_solid() == is_in_rock && !terrain.is_closed()
        })
    };
    area.cells().all(is_plain)
        && area.grown(1).cells().any(|pos| level.is_reachable(pos))
        && !taken.iter().any(|&pos| area.contains(pos))
}

/// The level with `plan` on `area`, if the vault can be entered and cuts nothing off.
fn try_area(
    level: &SurveyedLevel,
    plan: &Layout,
    area: Rect,
    world: &World,
) -> Option<SurveyedLevel> {
    let after = SurveyedLevel::new(overlay(level.layout.clone(), plan, area)?, world).ok()?;
    after.check_connected().ok()?;

    let can_be_entered = area.cells().any(|pos| after.is_reachable(pos));
    let is_cut_off =
        |pos| !area.contains(pos) && level.is_reachable(pos) && !after.is_reachable(pos);
    let interior = level.layout.cells.bounds().grown(-1);
    if !can_be_entered || interior.cells().any(is_cut_off) {
        return None;
    }
    Some(after)
}

/// Copies the cells, monsters and items of `plan` onto `area`. Returns `None` if the palette is
/// full.
fn overlay(mut layout: Layout, plan: &Layout, area: Rect) -> Option<Layout> {
    let mut indices = Vec::new();
    for cell in &plan.palette {
        indices.push(layout.palette_index(cell.clone())?);
    }
    for (pos, &index) in plan.cells.iter() {
        layout.cells[pos.offset(area.x, area.y)] = indices[usize::from(index)];
    }

    let last_group = last_group(&layout);
    for mut spawn in plan.monsters.iter().cloned() {
        spawn.pos = spawn.pos.offset(area.x, area.y);
        spawn.group = spawn.group.map(|group| GroupId(last_group.wrapping_add(group.0)));
        layout.monsters.push(spawn);
    }
    for (pos, kind) in &plan.items {
        layout.items.push((pos.offset(area.x, area.y), kind.clone()));
    }
    Some(layout)
}
