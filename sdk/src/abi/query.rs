//! What a running hook can ask the host, and the answers.

use crate::wire::Bytes;
use crate::{
    Action, Actor, ActorId, Category, Definition, Find, Id, Item, ItemId, LevelInfo, Pos, Rect,
    Refusal, Route, Scope, Tile, Value,
};

/// Whoever answers a hook's queries.
pub trait Host {
    /// The answer. A query that makes no sense does not return: the hook faults.
    fn query(&self, query: Query) -> Answer;
}

crate::choice! {
    /// A question. Those about moving are about the hook's own actor, or else a walker.
    pub enum Query {
        /// → `Actors`, with one or none.
        1 => Actor(actor: ActorId),
        /// → `Actors`.
        2 => Actors(find: Box<Find>),
        /// → `Items`, with one or none.
        3 => Item(item: ItemId),
        /// → `Items`, of those on the floor.
        4 => Items(find: Box<Find>),
        /// → `Items`.
        5 => Inventory(holder: ActorId),
        /// → `Tile` or `Nothing`.
        6 => Tile(pos: Pos),
        /// → `Cells`.
        7 => Tiles(find: Box<Find>),
        /// → `Definition` or `Nothing`.
        8 => Definition(category: Category, id: Id),
        /// → `Ids`.
        9 => Definitions(category: Category, tag: Option<Id>),
        /// → `Value` or `Nothing`.
        10 => Stat(actor: ActorId, stat: Id),
        /// → `Value`.
        11 => LineOfSight(from: Pos, to: Pos),
        /// → `Cells`.
        12 => LineOfFire(from: Pos, to: Pos),
        /// → `Cells`.
        13 => Sight(from: Pos, range: i32),
        /// → `Action` or `Nothing`.
        14 => Step(target: Pos, away: bool),
        /// → `Cells` or `Nothing`.
        15 => Path(route: Box<Route>),
        /// → `Numbers`, one for each cell of the area.
        16 => Distances(goals: Vec<Pos>, away: bool, area: Rect),
        /// → `Cells`.
        17 => FreeCells(centre: Pos, range: i32),
        /// → `Bytes`, a 0 or 1 for each cell of the area.
        18 => Passable(area: Rect),
        /// → `Refused` or `Nothing`.
        19 => Could(action: Action),
        /// → `Advice`. With no brain named, the one that this one wraps.
        20 => Ask(brain: Option<Id>, next_id: u32),
        /// → `Bytes`, empty if nothing is stored.
        21 => State(scope: Scope, name: Id),
        /// → `Value`.
        22 => Flag(flag: Id),
        /// → `Value`.
        23 => Setting(setting: Id),
        /// → `Level`.
        24 => Level,
        /// → `Action` or `Nothing`.
        25 => Explore,
    }
}

crate::choice! {
    /// The answer to a [`Query`].
    pub enum Answer {
        /// There is none such.
        1 => Nothing,
        /// A flag, a number or a string.
        2 => Value(value: Value),
        /// Actors.
        3 => Actors(actors: Vec<Actor>),
        /// Items.
        4 => Items(items: Vec<Item>),
        /// A cell's terrain.
        5 => Tile(tile: Tile),
        /// Cells.
        6 => Cells(cells: Vec<Pos>),
        /// A definition.
        7 => Definition(definition: Definition),
        /// Definitions' ids.
        8 => Ids(ids: Vec<Id>),
        /// An action to take.
        9 => Action(action: Action),
        /// Numbers in reading order.
        10 => Numbers(numbers: Vec<u32>),
        /// Bytes.
        11 => Bytes(bytes: Bytes),
        /// Why an action would not happen.
        12 => Refused(refusal: Refusal),
        /// Another brain's action, and the first id that its spawns left free.
        13 => Advice(action: Action, next_id: u32),
        /// The level.
        14 => Level(level: LevelInfo),
    }
}
