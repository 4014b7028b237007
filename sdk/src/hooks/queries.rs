//! Questions about terrain and definitions, which any hook may ask.

use super::{Context, Omniscient};
use crate::abi::{Answer, Query};
use crate::geometry::DistanceMap;
use crate::{ActorId, Category, Definition, Find, Grid, Id, LevelInfo, Pos, Rect, Route, Tile};

/// # Questions
///
/// A monster knows the lie of its level. Where a question is about moving, it is about the hook's
/// own actor, or a walker if there is none.
impl Context<'_> {
    /// Questions about actors and items anywhere on the level, seen or not.
    pub fn omniscient(&self) -> Omniscient<'_> {
        Omniscient(self)
    }

    /// The current level.
    pub fn level(&self) -> LevelInfo {
        if let Answer::Level(level) = self.query(Query::Level) {
            level
        } else {
            LevelInfo::default()
        }
    }

    /// A stat of `actor`, with its modifiers, unless there is no such actor.
    pub fn stat(&self, actor: ActorId, stat: &str) -> Option<i32> {
        match self.query(Query::Stat(actor, stat.into())) {
            Answer::Value(value) => Some(value.number()),
            _ => None,
        }
    }

    /// The terrain at `pos`, unless that is off the map.
    pub fn tile(&self, pos: Pos) -> Option<Tile> {
        if let Answer::Tile(tile) = self.query(Query::Tile(pos)) { Some(tile) } else { None }
    }

    /// The cells whose tile is as `find` says.
    pub fn tiles(&self, find: Find) -> Vec<Pos> {
        self.cells(Query::Tiles(find.into())).unwrap_or_default()
    }

    /// For each cell of `area`, whether its terrain can be entered: the input for a search of
    /// your own.
    pub fn passable(&self, area: Rect) -> Grid<bool> {
        let Answer::Bytes(bytes) = self.query(Query::Passable(area)) else {
            return Grid::default();
        };
        Grid::from_values(area, bytes.0.into_iter().map(|open| open != 0).collect())
            .unwrap_or_default()
    }

    /// The cells in `range` of `centre` that can be stood on and are empty, nearest first.
    pub fn free_cells(&self, centre: Pos, range: i32) -> Vec<Pos> {
        self.cells(Query::FreeCells(centre, range)).unwrap_or_default()
    }

    /// Whether nothing opaque lies between two cells.
    pub fn line_of_sight(&self, from: Pos, to: Pos) -> bool {
        self.value(Query::LineOfSight(from, to)).is_true()
    }

    /// The cells a missile would cross after `from`. The last is `to`, the first actor in the way,
    /// or the one before something solid.
    pub fn line_of_fire(&self, from: Pos, to: Pos) -> Vec<Pos> {
        self.cells(Query::LineOfFire(from, to)).unwrap_or_default()
    }

    /// The cells seen from `pos` within `range`, in reading order.
    pub fn sight_from(&self, pos: Pos, range: i32) -> Vec<Pos> {
        self.cells(Query::Sight(pos, range)).unwrap_or_default()
    }

    /// The cells of the cheapest path, without its start. A search gives up after about
    /// 100,000 cells.
    pub fn path(&self, route: Route) -> Option<Vec<Pos>> {
        self.cells(Query::Path(route.into()))
    }

    /// For the cells of `area`, the cost of reaching the nearest of `goals`.
    ///
    /// The host works a map out once for all who ask. It reaches 64 cells from the first goal;
    /// if the one goal is the player's cell it covers the level, and only `area` costs fuel.
    pub fn distance_map(&self, goals: &[Pos], area: Rect) -> DistanceMap {
        self.distances(goals, false, area)
    }

    /// Like [`distance_map`](Self::distance_map), but lower values lead away from `threats`, and
    /// past them rather than into a dead end.
    pub fn flee_map(&self, threats: &[Pos], area: Rect) -> DistanceMap {
        self.distances(threats, true, area)
    }

    /// A table of any mod's data, if it is defined.
    pub fn definition(&self, category: Category, id: &str) -> Option<Definition> {
        match self.query(Query::Definition(category, id.into())) {
            Answer::Definition(definition) => Some(definition),
            _ => None,
        }
    }

    /// The ids of a category's definitions, sorted; with `tag`, only of those that have it.
    pub fn definitions(&self, category: Category, tag: Option<&str>) -> Vec<Id> {
        match self.query(Query::Definitions(category, tag.map(Id::from))) {
            Answer::Ids(ids) => ids,
            _ => Vec::new(),
        }
    }

    fn cells(&self, query: Query) -> Option<Vec<Pos>> {
        if let Answer::Cells(cells) = self.query(query) { Some(cells) } else { None }
    }

    fn distances(&self, goals: &[Pos], away: bool, area: Rect) -> DistanceMap {
        match self.query(Query::Distances(goals.to_vec(), away, area)) {
            Answer::Numbers(values) => {
                DistanceMap(Grid::from_values(area, values).unwrap_or_default())
            }
            _ => DistanceMap::default(),
        }
    }
}
