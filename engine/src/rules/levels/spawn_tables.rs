//! Adds monsters, items and tiles from spawn tables to a level.

use super::survey::{SurveyedLevel, last_group};
use super::work_limit::WorkLimit;
use crate::content::{ACTORS_PER_LEVEL, Definitions, SpawnCount, SpawnEntry};
use shiver_sdk::facts::Gait;
use shiver_sdk::{Cell, Dice, GroupId, Pos, Spawn};

/// How many cells are looked at for one entry.
const MAX_PLACES: usize = 2_000;
const WORK_PER_PLACE: usize = 4;
/// A monster is placed as near to the start as this only if there is no other place.
const SAFE_RADIUS: i32 = 9;

/// Adds the entries of one of a level's `spawns` to it.
pub struct TableSpawner<'a> {
    pub level: &'a mut SurveyedLevel,
    pub defs: &'a Definitions,
    pub dice: Dice,
    pub work: &'a mut WorkLimit,
}

impl TableSpawner<'_> {
    /// Draws `wanted.count` entries from its table, of those that suit `depth`, and places them.
    pub fn add(&mut self, wanted: &SpawnCount, depth: i32) {
        let Some(table) = self.defs.spawns.get_enabled(&wanted.table) else { return };
        let mut entries = Vec::new();
        let mut total_weight = 0_i32;
        for entry in &table.entries {
            if entry.depth.range().contains(&depth) && !self.defs.is_entry_disabled(entry) {
                entries.push(entry);
                total_weight = total_weight.saturating_add(entry.weight.0);
            }
        }
        if total_weight <= 0 {
            return;
        }

        let mut group = last_group(&self.level.layout);
        for _ in 0..self.dice.roll(wanted.count.range()) {
            let layout = &self.level.layout;
            if !self.work.spend(entries.len() + layout.items.len() + layout.palette.len()) {
                return;
            }
            group = group.wrapping_add(1);
            if let Some(entry) = entry_for_roll(&entries, self.dice.roll(1..=total_weight)) {
                self.place(entry, GroupId(group));
            }
        }
    }

    fn place(&mut self, entry: &SpawnEntry, group: GroupId) {
        let safe_radius = if entry.monster.is_some() { SAFE_RADIUS } else { 0 };
        let Some(pos) = self.find_cell(entry, safe_radius).or_else(|| self.find_cell(entry, 0))
        else {
            return;
        };
        if let Some(tile) = &entry.tile {
            self.level.set_cell_in_the_open(pos, Cell::of(&tile.0), self.defs);
            return;
        }

        let count = self.dice.roll(entry.group.range()) as usize;
        let asleep = entry.asleep.map(|percent| self.dice.chance(percent.0));
        let layout = &mut self.level.layout;
        let followers = entry.monster.iter().cycle().take(count);
        for kind in entry.leader.iter().chain(followers) {
            if layout.monsters.len() >= ACTORS_PER_LEVEL {
                break;
            }
            let mut spawn = Spawn::new(&kind.0, pos).group(group);
            spawn.asleep = asleep;
            layout.monsters.push(spawn);
        }
        if let Some(kind) = &entry.item {
            let room = ACTORS_PER_LEVEL.saturating_sub(layout.items.len());
            for _ in 0..count.min(room) {
                layout.items.push((pos, kind.0.clone()));
            }
        }
    }

    /// A random cell that suits `entry`, further than `safe_radius` from the start.
    fn find_cell(&mut self, entry: &SpawnEntry, safe_radius: i32) -> Option<Pos> {
        let monster = entry.monster.as_ref().and_then(|kind| self.defs.monsters.get(kind));
        let gait = match monster.and_then(|def| def.moves.as_ref()) {
            Some(moves) => self.defs.gait(moves),
            None => Gait::WALK,
        };
        let can_walk = gait.0 & Gait::WALK.0 != 0;
        // A tile, or someone who is there to be talked to, goes in the open, where it bars no way.
        let stays_put = entry.tile.is_some() || monster.is_some_and(|def| def.encounter.is_some());

        let level = &*self.level;
        let start = level.layout.start.unwrap_or_default();
        for _ in 0..MAX_PLACES {
            if !self.work.spend(WORK_PER_PLACE) {
                return None;
            }
            let pos = self.dice.cell_in(level.layout.cells.bounds());
            let is_plain = level.terrain(pos).is_some_and(|terrain| {
                terrain.cost(gait).is_some() && !terrain.is_closed() && terrain.def.stairs.is_none()
            });
            if !is_plain || start.within(pos, safe_radius) || (can_walk && !level.is_reachable(pos))
            {
                continue;
            }
            if !stays_put || pos.neighbours().into_iter().all(|near| level.is_reachable(near)) {
                return Some(pos);
            }
        }
        None
    }
}

/// The entry that `roll` falls on, when each covers as many numbers as its weight, starting from 1.
fn entry_for_roll<'a>(entries: &[&'a SpawnEntry], mut roll: i32) -> Option<&'a SpawnEntry> {
    for entry in entries {
        roll -= entry.weight.0;
        if roll <= 0 {
            return Some(entry);
        }
    }
    None
}
