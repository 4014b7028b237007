//! Finds a place on a level for a vault, which is a room drawn in data.

use super::passages::with_passage;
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
/// Digging takes a survey before the passage is there, a search, and a survey afterwards.
const PASSES_TO_DIG: usize = 3;

/// How a vault is joined to its level.
#[derive(Clone, Copy, PartialEq)]
pub enum VaultAccess {
    /// It is put where it touches a cell that the player can walk to.
    Touching,
    /// It is put anywhere in solid rock, and a passage is dug to it.
    Passage,
}

/// Why a vault was not placed.
#[derive(Debug, Clone, PartialEq)]
pub enum VaultProblem {
    /// The game's legend does not explain its map, as this sentence says.
    Unexplained(String),
    /// It does not fit in `room`, which is the level without its outermost cells.
    TooLarge { size: Rect, room: Rect },
    /// No area of its size has the right terrain and nothing on it.
    NoSuitableArea,
    /// Wherever it was tried, the player could not walk into it.
    NoWayIn,
    /// Wherever it was tried, something was then out of reach, as this sentence says.
    OutOfReach(String),
    /// The work that one level may take was used up.
    OutOfWork,
}

/// The level with `vault` somewhere on it. A vault goes wholly into solid rock or wholly onto open
/// ground, and everything in it and around it must stay within reach.
pub fn with_vault(
    level: &SurveyedLevel,
    vault: &VaultDef,
    access: VaultAccess,
    world: &World,
    dice: &Dice,
    work: &mut WorkLimit,
) -> Result<SurveyedLevel, VaultProblem> {
    let mut spend = |amount| if work.spend(amount) { Ok(()) } else { Err(VaultProblem::OutOfWork) };
    spend(1)?;
    let plan = vault.layout(&world.game.legend, &world.game.ground);
    let plan = plan.map_err(|error| VaultProblem::Unexplained(error.brief()))?;
    let size = plan.cells.bounds();
    let interior = level.layout.cells.bounds().grown(-1);
    // The cells where the vault's top left corner can go.
    let corners = Rect {
        width: interior.width - size.width + 1,
        height: interior.height - size.height + 1,
        ..interior
    };
    if corners.area() == 0 {
        return Err(VaultProblem::TooLarge { size, room: interior });
    }

    let taken = taken_cells(&level.layout);
    let passes = if access == VaultAccess::Passage { PASSES_TO_DIG } else { 1 };
    let mut surveys = 0;
    let mut problem = VaultProblem::NoSuitableArea;
    for _ in 0..MAX_PLACES {
        let corner = dice.cell_in(corners);
        spend(size.area() + taken.len())?;
        let area = Rect { x: corner.x, y: corner.y, ..size };
        if !is_suitable(level, area, access, &taken) {
            continue;
        }
        spend(passes * SURVEY_WORK_PER_CELL * (interior.area() + level.layout.palette.len()))?;
        match try_area(level, &plan, area, access, world) {
            Ok(with_vault) => return Ok(with_vault),
            // Of two problems, the one that came later in the survey says more.
            Err(VaultProblem::NoWayIn) if problem != VaultProblem::NoSuitableArea => {}
            Err(found) => problem = found,
        }
        surveys += 1;
        if surveys == MAX_SURVEYS {
            break;
        }
    }
    Err(problem)
}

/// The cells that hold a monster, an item or the start.
fn taken_cells(layout: &Layout) -> Vec<Pos> {
    let mut cells = Vec::new();
    cells.extend(layout.monsters.iter().map(|spawn| spawn.pos));
    cells.extend(layout.items.iter().map(|(pos, _)| *pos));
    cells.extend(layout.start);
    cells
}

/// Whether `area` is all rock or all open ground, has nothing on it, and allows that `access`.
fn is_suitable(level: &SurveyedLevel, area: Rect, access: VaultAccess, taken: &[Pos]) -> bool {
    let is_dug = access == VaultAccess::Passage;
    let is_in_rock = is_dug || !level.is_reachable(area.centre());
    let is_plain = |pos| {
        level.terrain(pos).is_some_and(|terrain| {
            terrain.def.stairs.is_none() && terrain.is_solid() == is_in_rock && !terrain.is_closed()
        })
    };
    area.cells().all(is_plain)
        && (is_dug || area.grown(1).cells().any(|pos| level.is_reachable(pos)))
        && !taken.iter().any(|&pos| area.contains(pos))
}

/// The level with `plan` on `area`, if the vault can be entered and cuts nothing off.
fn try_area(
    level: &SurveyedLevel,
    plan: &Layout,
    area: Rect,
    access: VaultAccess,
    world: &World,
) -> Result<SurveyedLevel, VaultProblem> {
    let survey = |layout| SurveyedLevel::new(layout, world).map_err(VaultProblem::OutOfReach);
    let layout = overlay(level.layout.clone(), plan, area).ok_or(VaultProblem::NoSuitableArea)?;
    let mut after = survey(layout)?;
    if access == VaultAccess::Passage {
        after = survey(with_passage(after, area, world).ok_or(VaultProblem::NoWayIn)?)?;
    }

    if !area.cells().any(|pos| after.is_reachable(pos)) {
        return Err(VaultProblem::NoWayIn);
    }
    after.check_connected().map_err(VaultProblem::OutOfReach)?;
    let is_cut_off =
        |&pos: &Pos| !area.contains(pos) && level.is_reachable(pos) && !after.is_reachable(pos);
    let interior = level.layout.cells.bounds().grown(-1);
    if let Some(pos) = interior.cells().find(is_cut_off) {
        return Err(VaultProblem::OutOfReach(format!("no way leads to the cell at {pos}")));
    }
    Ok(after)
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
