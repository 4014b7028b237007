//! Questions about terrain and definitions, which any hook may ask.

use super::{Context, Omniscient};
use crate::abi::{Answer, Query};
use crate::geometry::DistanceMap;
use crate::{
    ActorId, Category, Definition, Find, Grid, Id, LevelInfo, Overrides, Pos, Rect, Route, Subject,
    Text, Tile, Value,
};

/// # Questions
///
/// A monster knows all the terrain of its level, seen or not. A question about movement applies to
/// the hook's own actor, or to one that walks if the hook has none.
impl Context<'_> {
    /// Gives access to questions about actors and items anywhere on the level, whether or not they
    /// are in sight.
    pub fn omniscient(&self) -> Omniscient<'_> {
        Omniscient(self)
    }

    /// The current level.
    pub fn level(&self) -> LevelInfo {
        let Answer::Level(level) = self.query(Query::Level) else { return LevelInfo::default() };
        level
    }

    /// A stat of `actor`, with its modifiers, unless there is no such actor.
    pub fn stat(&self, actor: ActorId, stat: &str) -> Option<i32> {
        let Answer::Value(value) = self.query(Query::Stat(actor, stat.into())) else { return None };
        Some(value.number())
    }

    /// The terrain at `pos`, unless that is off the map.
    pub fn tile(&self, pos: Pos) -> Option<Tile> {
        if let Answer::Tile(tile) = self.query(Query::Tile(pos)) { Some(tile) } else { None }
    }

    /// How lit `pos` is, from 0 for dark to 100 at a light. It is 100 all over a level that is not
    /// dark.
    pub fn light(&self, pos: Pos) -> i32 {
        self.query_value(Query::Light(pos)).number()
    }

    /// What is laid over an actor, an item or a kind. It is empty if nothing is.
    pub fn overrides(&self, subject: impl Into<Subject>) -> Overrides {
        let answer = self.query(Query::Overrides(subject.into()));
        if let Answer::Overrides(overrides) = answer { *overrides } else { Overrides::new() }
    }

    /// What the player calls an actor, an item or a kind. Use it in a menu, so that the menu gives
    /// away nothing. It is empty if there is no such thing.
    pub fn name_of(&self, subject: impl Into<Subject>) -> Text {
        let name = self.query_value(Query::Name(subject.into()));
        if let Value::Text(name) = name { name } else { Text::default() }
    }

    /// The cells whose tile matches `find`.
    pub fn tiles(&self, find: Find) -> Vec<Pos> {
        self.query_cells(Query::Tiles(find.into())).unwrap_or_default()
    }

    /// For each cell of `area`, whether its terrain can be entered: the input for a search of
    /// your own.
    pub fn passable(&self, area: Rect) -> Grid<bool> {
        let Answer::Bytes(bytes) = self.query(Query::Passable(area)) else {
            return Grid::default();
        };
        let is_passable = bytes.0.into_iter().map(|byte| byte != 0).collect();
        Grid::from_values(area, is_passable).unwrap_or_default()
    }

    /// The cells in `range` of `centre` that can be stood on and are empty, nearest first.
    pub fn free_cells(&self, centre: Pos, range: i32) -> Vec<Pos> {
        self.query_cells(Query::FreeCells(centre, range)).unwrap_or_default()
    }

    /// Whether nothing opaque lies between two cells.
    pub fn line_of_sight(&self, from: Pos, to: Pos) -> bool {
        self.query_value(Query::LineOfSight(from, to)).is_true()
    }

    /// The cells a missile would cross after `from`. The last is `to`, the first actor in the way,
    /// or the one before something solid.
    pub fn line_of_fire(&self, from: Pos, to: Pos) -> Vec<Pos> {
        self.query_cells(Query::LineOfFire(from, to)).unwrap_or_default()
    }

    /// The cells seen from `pos` within `range`, in reading order.
    pub fn sight_from(&self, pos: Pos, range: i32) -> Vec<Pos> {
        self.query_cells(Query::Sight(pos, range)).unwrap_or_default()
    }

    /// The cells of the cheapest path, without its start. A search gives up after about
    /// 100,000 cells.
    pub fn path(&self, route: Route) -> Option<Vec<Pos>> {
        self.query_cells(Query::Path(route.into()))
    }

    /// For the cells of `area`, the cost of reaching the nearest of `goals`.
    ///
    /// The host works a map out once for all who ask. It reaches 64 cells from the first goal;
    /// if the one goal is the player's cell it covers the level, and only `area` costs fuel.
    pub fn distance_map(&self, goals: &[Pos], area: Rect) -> DistanceMap {
        self.query_distances(goals, false, area)
    }

    /// Like [`distance_map`](Self::distance_map), but lower values lead away from `threats`, and
    /// past them rather than into a dead end.
    pub fn flee_map(&self, threats: &[Pos], area: Rect) -> DistanceMap {
        self.query_distances(threats, true, area)
    }

    /// Looks up a table of any mod's data, such as a `[monster]`. This is `None` if no mod defines
    /// it.
    pub fn definition(&self, category: Category, id: &str) -> Option<Definition> {
        let answer = self.query(Query::Definition(category, id.into()));
        let Answer::Definition(definition) = answer else { return None };
        Some(definition)
    }

    /// The ids of a category's definitions, sorted. If `tag` is given, only definitions with that
    /// tag are listed.
    pub fn definitions(&self, category: Category, tag: Option<&str>) -> Vec<Id> {
        let answer = self.query(Query::Definitions(category, tag.map(Id::from)));
        let Answer::Ids(ids) = answer else { return Vec::new() };
        ids
    }

    fn query_cells(&self, query: Query) -> Option<Vec<Pos>> {
        if let Answer::Cells(cells) = self.query(query) { Some(cells) } else { None }
    }

    fn query_distances(&self, goals: &[Pos], away: bool, area: Rect) -> DistanceMap {
        let answer = self.query(Query::Distances(goals.to_vec(), away, area));
        let Answer::Numbers(values) = answer else { return DistanceMap::default() };
        DistanceMap(Grid::from_values(area, values).unwrap_or_default())
    }
}
