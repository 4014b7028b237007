//! Events that change levels and their terrain.

use super::{Applied, Impossible, require};
use crate::content::MAP_SIDE;
use crate::world::{Level, NewLevel, State, Terrain};
use shiver_sdk::{ActorId, Cell, Grid, Id, Pos, Rect};

const OFF_THE_MAP: &str = "a cell is off the map";

impl State {
    /// The most cells that a run's levels have between them.
    const CELLS: usize = 32 * (MAP_SIDE as usize).pow(2);

    /// Whether the run has room for another level of this size.
    pub fn has_room_for_level(&self, bounds: Rect) -> bool {
        let levels = self.elsewhere.values().chain([&self.here]);
        levels.map(|level| level.bounds().area()).sum::<usize>() + bounds.area() <= Self::CELLS
    }

    pub(super) fn make_level(&mut self, new: &NewLevel) -> Applied {
        let bounds = new.cells.bounds();
        require(
            new.id != self.here.id && !self.elsewhere.contains_key(&new.id),
            "a level is made twice",
        )?;
        require(
            self.has_room_for_level(bounds),
            "the levels are over the limit of 33,554,432 cells",
        )?;
        require((bounds.x, bounds.y) == (0, 0) && bounds.contains(new.start), OFF_THE_MAP)?;
        let in_palette = |&index: &u16| usize::from(index) < new.palette.len();
        require(
            new.palette.len() <= 1 << 16 && new.cells.values().iter().all(in_palette),
            "a cell has no terrain",
        )?;
        let palette = new.palette.iter().map(|cell| Terrain::new(cell.clone(), &self.defs));
        let mut level = Level {
            id: new.id.clone(),
            depth: new.depth,
            start: new.start,
            palette: palette.collect::<Result<_, _>>()?,
            sorts: new.palette.iter().cloned().zip(0..=u16::MAX).collect(),
            cells: new.cells.clone(),
            remembered: Grid::filled(bounds, None),
            opaque: Grid::filled(bounds, false),
            occupants: Grid::filled(bounds, 0),
            ..Level::default()
        };
        bounds.cells().for_each(|pos| level.update_opacity(pos, &self.defs));
        self.elsewhere.insert(new.id.clone(), level);
        Ok(())
    }

    pub(super) fn arrive(&mut self, level: &Id, party: &[ActorId]) -> Applied {
        let mut next = self.elsewhere.remove(level).ok_or(Impossible("a level was never made"))?;
        for &id in party {
            let actor = self.lift(id)?;
            for item in actor.items.iter().filter_map(|item| self.here.items.remove(item)) {
                next.items.insert(item.id, item);
            }
            next.dormant.insert(id, actor);
        }
        next.actors.values_mut().for_each(|actor| actor.next_at = actor.next_at.max(self.clock));
        next.threats.clear();
        let mut left = std::mem::replace(&mut self.here, next);
        left.maps.clear();
        if left.bounds().area() > 0 {
            self.elsewhere.insert(left.id.clone(), left);
        }
        self.rebind()
    }

    /// Points everything on the current level at the current definitions.
    pub(super) fn rebind(&mut self) -> Applied {
        let (level, defs) = (&mut self.here, &self.defs);
        let mut has_changed = false;
        for terrain in &mut level.palette {
            let new = Terrain::new(terrain.cell.clone(), defs)?;
            has_changed |= std::mem::replace(terrain, new).opaque != terrain.opaque;
        }
        // A few bytes of a recording lead here, so they must not cost a pass over every cell.
        let stale: Vec<Pos> = match has_changed {
            true => level.bounds().cells().collect(),
            false => level.fields.values().flat_map(|cells| cells.keys().copied()).collect(),
        };
        stale.into_iter().for_each(|pos| level.update_opacity(pos, defs));
        level.maps.clear();
        for item in level.items.values_mut() {
            item.def = defs
                .items
                .get_even_if_absent(&item.kind)
                .ok_or(Impossible("an item is not defined"))?
                .clone();
        }
        for actor in level.actors.values_mut().chain(level.dormant.values_mut()) {
            actor.def = defs
                .monsters
                .get_even_if_absent(&actor.kind)
                .ok_or(Impossible("a monster is not defined"))?
                .clone();
        }
        let ids: Vec<ActorId> = level.actors.keys().chain(level.dormant.keys()).copied().collect();
        ids.into_iter().for_each(|id| self.derive(id));
        Ok(())
    }

    pub(super) fn set_tile(&mut self, pos: Pos, cell: &Cell) -> Applied {
        let level = &mut self.here;
        let costs = level.terrain(pos).ok_or(Impossible(OFF_THE_MAP))?.costs;
        require(level.has_room_for(cell), "a level has too many sorts of cell")?;
        if !level.sorts.contains_key(cell) {
            level.sorts.insert(cell.clone(), level.palette.len() as u16);
            level.palette.push(Terrain::new(cell.clone(), &self.defs)?);
        }
        level.cells[pos] = level.sorts[cell];
        level.update_opacity(pos, &self.defs);
        if level.terrain(pos).is_some_and(|terrain| terrain.costs != costs) {
            level.maps.clear();
        }
        Ok(())
    }

    pub(super) fn set_field(&mut self, field: &Id, cells: &[(Pos, u8)]) -> Applied {
        let level = &mut self.here;
        require(cells.iter().all(|&(pos, _)| level.bounds().contains(pos)), OFF_THE_MAP)?;
        let intensities = level.fields.entry(field.clone()).or_default();
        for &(pos, intensity) in cells {
            _ = if intensity == 0 {
                intensities.remove(&pos)
            } else {
                intensities.insert(pos, intensity)
            };
        }
        level.fields.retain(|_, cells| !cells.is_empty());
        cells.iter().for_each(|&(pos, _)| level.update_opacity(pos, &self.defs));
        Ok(())
    }

    pub(super) fn remember(&mut self, runs: &[(Pos, u16)]) -> Applied {
        let level = &mut self.here;
        let cells: usize = runs.iter().map(|&(_, length)| usize::from(length)).sum();
        require(cells <= level.bounds().area(), "more is seen than the level holds")?;
        for pos in runs
            .iter()
            .flat_map(|&(start, length)| Rect::new(start.x, start.y, length.into(), 1).cells())
        {
            level.remembered[pos] = Some(*level.cells.get(pos).ok_or(Impossible(OFF_THE_MAP))?);
        }
        Ok(())
    }

    pub(super) fn threaten(&mut self, cells: &[Pos], until: u32) -> Applied {
        for &pos in cells {
            require(self.here.bounds().contains(pos), OFF_THE_MAP)?;
            let mark = self.here.threats.entry(pos).or_default();
            *mark = until.max(*mark);
        }
        Ok(())
    }
}
