//! Whether a level that is being made can be finished.

use crate::content::Definitions;
use crate::world::{Terrain, World};
use shiver_sdk::abi::Layout;
use shiver_sdk::facts::{Facts, Gait};
use shiver_sdk::geometry::DistanceMap;
use shiver_sdk::{Cell, Pos, Way};

/// A layout, with where the player can walk on it.
pub struct Survey {
    pub layout: Layout,
    palette: Vec<Terrain>,
    reached: DistanceMap,
}

impl Survey {
    /// Surveys from the layout's start, which it sets to the stairs up if there is none.
    pub fn of(layout: Layout, world: &World) -> Result<Self, String> {
        let palette = terrain_of(&layout, &world.defs)?;
        let mut survey = Self { layout, palette, reached: DistanceMap::default() };
        let start = survey
            .layout
            .start
            .or_else(|| survey.stairs().find(|&(_, way)| way == Way::Up).map(|it| it.0));
        let start = start.ok_or("it has neither a start nor stairs up")?;
        survey.cost(start, Gait::WALK).ok_or(format!("its start at {start} cannot be stood on"))?;
        let cost = |pos| survey.cost(pos, Gait::WALK);
        survey.reached =
            DistanceMap::toward(survey.layout.cells.bounds(), &[start], world.steps(), cost);
        survey.layout.start = Some(start);
        Ok(survey)
    }

    /// Fails unless all stairs and items can be walked to, with stairs down if it `needs_way_down`.
    pub fn connected(self, needs_way_down: bool) -> Result<Self, String> {
        if needs_way_down && !self.stairs().any(|(_, way)| way == Way::Down) {
            return Err("it has no stairs down".into());
        }
        let stairs = self.stairs().map(|(pos, _)| ("the stairs", pos));
        let items = self.layout.items.iter().map(|(pos, kind)| (&**kind, *pos));
        let lost = stairs.chain(items).find(|&(_, pos)| !self.reaches(pos));
        match lost.map(|(what, pos)| format!("no way leads to {what} at {pos}")) {
            Some(flaw) => Err(flaw),
            None => Ok(self),
        }
    }

    /// Changes one cell that is surrounded by open ground, which can cut nothing off, unless
    /// something has been placed on it.
    pub fn paint(&mut self, pos: Pos, cell: Cell, defs: &Definitions) {
        let is_taken = self.layout.items.iter().any(|item| item.0 == pos);
        let is_alone =
            pos.neighbours().into_iter().all(|near| self.cost(near, Gait::WALK).is_some());
        if let (true, Ok(terrain)) = (is_alone && !is_taken, Terrain::new(cell.clone(), defs))
            && let Some(index) = self.layout.palette_index(cell)
        {
            self.palette.extend((usize::from(index) == self.palette.len()).then_some(terrain));
            self.layout.cells[pos] = index;
        }
    }

    pub fn terrain(&self, pos: Pos) -> Option<&Terrain> {
        self.palette.get(usize::from(*self.layout.cells.get(pos)?))
    }

    pub fn cost(&self, pos: Pos, gait: Gait) -> Option<u32> {
        self.terrain(pos)?.cost(gait)
    }

    pub fn reaches(&self, pos: Pos) -> bool {
        self.reached.at(pos).is_some()
    }

    fn stairs(&self) -> impl Iterator<Item = (Pos, Way)> {
        self.layout
            .cells
            .bounds()
            .cells()
            .filter_map(|pos| Some((pos, self.terrain(pos)?.def.stairs?)))
    }
}

fn terrain_of(layout: &Layout, defs: &Definitions) -> Result<Vec<Terrain>, String> {
    layout
        .palette
        .iter()
        .map(|cell| Terrain::new(cell.clone(), defs).map_err(|why| why.0.into()))
        .collect()
}
