//! What data adds to a level: vaults, and monsters and items from spawn tables.

use super::survey::Survey;
use crate::content::{ACTORS_PER_LEVEL, Definitions, Ref, SpawnCount, SpawnEntry, VaultDef};
use crate::world::World;
use shiver_sdk::abi::Layout;
use shiver_sdk::facts::Gait;
use shiver_sdk::{Cell, Dice, GroupId, Pos, Rect, Spawn};

/// How many places are looked at for a vault or a spawn.
const PLACES: usize = 2_000;
/// How many of a vault's places are surveyed, which takes a pass over the level.
const SURVEYS: usize = 40;
/// How near to the start a table's monster is placed only as a last resort.
const BREATHING_ROOM: i32 = 9;

/// The work that is left for furnishing one level, in cells and list entries read. Data has no fuel,
/// so this bounds it; what does not fit is left out.
pub struct Effort(std::cell::Cell<usize>);

impl Effort {
    /// What a survey takes for each cell of the level.
    const SURVEY: usize = 10;

    pub fn new() -> Self {
        Self(100_000_000.into())
    }

    fn affords(&self, work: usize) -> bool {
        self.0.replace(self.0.get().saturating_sub(work)) > work
    }
}

/// The level with `vault` somewhere on it, if it fits anywhere. A vault goes wholly into solid rock
/// or wholly onto open ground, and everything in it and around it must stay within reach.
pub fn add_vault(
    level: &Survey,
    vault: &VaultDef,
    world: &World,
    dice: &Dice,
    effort: &Effort,
) -> Option<Survey> {
    effort.affords(1).then_some(())?;
    let plan = vault.map.layout([&vault.legend, &world.game.legend], &world.game.ground).ok()?;
    let (inside, size) = (level.layout.cells.bounds().grown(-1), plan.cells.bounds());
    let corners = Rect {
        width: inside.width - size.width + 1,
        height: inside.height - size.height + 1,
        ..inside
    };
    let placed = level
        .layout
        .monsters
        .iter()
        .map(|it| it.pos)
        .chain(level.layout.items.iter().map(|it| it.0));
    let taken: Vec<Pos> = placed.chain(level.layout.start).collect();
    let suits = |area: &Rect| {
        let is_open = level.reaches(area.centre());
        let is_plain = |pos| {
            level.terrain(pos).is_some_and(|it| {
                it.def.stairs.is_none() && it.is_solid() != is_open && !it.is_closed()
            })
        };
        area.cells().all(is_plain)
            && area.grown(1).cells().any(|pos| level.reaches(pos))
            && !taken.iter().any(|&pos| area.contains(pos))
    };
    let places = (0..if corners.area() > 0 { PLACES } else { 0 }).map(|_| dice.cell_in(corners));
    let places = places.take_while(|_| effort.affords(size.area() + taken.len()));
    let areas = places.map(|corner| Rect { x: corner.x, y: corner.y, ..size }).filter(suits);
    let areas = areas.take_while(|_| {
        effort.affords(Effort::SURVEY * (inside.area() + level.layout.palette.len()))
    });
    areas.take(SURVEYS).find_map(|area| {
        let after = Survey::of(stamp(level.layout.clone(), &plan, area)?, world)
            .ok()?
            .connected(false)
            .ok()?;
        let is_kept = |pos| area.contains(pos) || after.reaches(pos) || !level.reaches(pos);
        let is_entered = area.cells().any(|pos| after.reaches(pos));
        (is_entered && inside.cells().all(is_kept)).then_some(after)
    })
}

fn stamp(mut layout: Layout, plan: &Layout, area: Rect) -> Option<Layout> {
    let indices: Vec<u16> = plan
        .palette
        .iter()
        .map(|cell| layout.palette_index(cell.clone()))
        .collect::<Option<_>>()?;
    for (pos, &index) in plan.cells.iter() {
        layout.cells[pos.offset(area.x, area.y)] = indices[usize::from(index)];
    }
    let groups = last_group(&layout);
    layout.monsters.extend(plan.monsters.iter().cloned().map(|mut spawn| {
        spawn.pos = spawn.pos.offset(area.x, area.y);
        spawn.group = spawn.group.map(|group| GroupId(groups.wrapping_add(group.0)));
        spawn
    }));
    layout
        .items
        .extend(plan.items.iter().map(|(pos, kind)| (pos.offset(area.x, area.y), kind.clone())));
    Some(layout)
}

fn last_group(layout: &Layout) -> u32 {
    layout.monsters.iter().filter_map(|spawn| spawn.group).max().map_or(0, |group| group.0)
}

/// Draws `wanted.count` entries from a table, of those that suit `depth`, and places them.
pub fn add_spawns(
    level: &mut Survey,
    wanted: &SpawnCount,
    depth: i32,
    defs: &Definitions,
    dice: &Dice,
    effort: &Effort,
) {
    let entries = defs.spawns.get(&wanted.table).into_iter().flat_map(|table| &table.entries);
    let entries: Vec<&SpawnEntry> =
        entries.filter(|entry| entry.depth.range().contains(&depth)).collect();
    let total = entries.iter().fold(0_i32, |total, entry| total.saturating_add(entry.weight.0));
    let mut group = last_group(&level.layout);
    for _ in 0..if total > 0 { dice.roll(wanted.count.range()) } else { 0 } {
        if !effort.affords(entries.len() + level.layout.items.len() + level.layout.palette.len()) {
            return;
        }
        let mut roll = dice.roll(1..=total);
        let drawn = entries.iter().find(|entry| {
            roll -= entry.weight.0;
            roll <= 0
        });
        group = group.wrapping_add(1);
        drawn.into_iter().for_each(|entry| place(level, entry, GroupId(group), defs, dice, effort));
    }
}

fn place(
    level: &mut Survey,
    entry: &SpawnEntry,
    group: GroupId,
    defs: &Definitions,
    dice: &Dice,
    effort: &Effort,
) {
    let moves = entry.monster.as_ref().and_then(|kind| defs.monsters.get(kind)?.moves.as_ref());
    let gait = moves.map_or(Gait::WALK, |moves| defs.gait(moves));
    let (bounds, start) = (level.layout.cells.bounds(), level.layout.start.unwrap_or_default());
    // What may never move goes in the open, where it bars no way.
    let talks = |kind: &Ref<_>| defs.monsters.get(kind).is_some_and(|def| def.encounter.is_some());
    let stays_put = entry.tile.is_some() || entry.monster.as_ref().is_some_and(talks);
    let suits = |&pos: &Pos| {
        let is_plain = level.terrain(pos).is_some_and(|it| {
            it.cost(gait).is_some() && !it.is_closed() && it.def.stairs.is_none()
        });
        let is_aside =
            || pos.neighbours().into_iter().all(|near| level.reaches(near)) && pos != start;
        is_plain && (level.reaches(pos) || gait.0 & Gait::WALK.0 == 0) && (!stays_put || is_aside())
    };
    let room = if entry.monster.is_some() { BREATHING_ROOM } else { 0 };
    let find = |room| {
        (0..PLACES)
            .take_while(|_| effort.affords(4))
            .map(|_| dice.cell_in(bounds))
            .filter(suits)
            .find(|&pos| !start.within(pos, room))
    };
    let Some(pos) = find(room).or_else(|| find(0)) else { return };

    if let Some(tile) = &entry.tile {
        return level.paint(pos, Cell::of(&tile.0), defs);
    }
    let (count, layout) = (dice.roll(entry.group.range()) as usize, &mut level.layout);
    let asleep = entry.asleep.map(|percent| dice.chance(percent.0));
    let monsters = entry.leader.iter().chain(entry.monster.iter().cycle().take(count));
    let room = ACTORS_PER_LEVEL.saturating_sub(layout.monsters.len());
    layout.monsters.extend(monsters.take(room).map(|kind| {
        let mut spawn = Spawn::new(&kind.0, pos).group(group);
        spawn.asleep = asleep;
        spawn
    }));
    let room = ACTORS_PER_LEVEL.saturating_sub(layout.items.len());
    layout
        .items
        .extend(entry.item.iter().cycle().take(count.min(room)).map(|kind| (pos, kind.0.clone())));
}
