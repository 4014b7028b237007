//! What a running hook can ask the host, and the answers.

use crate::wire::Bytes;
use crate::{
    Action, Actor, ActorId, Category, Definition, Find, Id, Item, ItemId, LevelInfo, Overrides,
    Pos, Rect, Refusal, Route, Scope, Subject, Tile, Value,
};

/// Answers the queries of a running hook.
pub trait Host {
    /// Answers `query`. If the query makes no sense, this does not return, and the hook faults.
    fn query(&self, query: Query) -> Answer;
}

crate::choice! {
    /// A question from a hook to the host. A question about movement applies to the hook's own
    /// actor, or to one that walks if the hook has none.
    pub enum Query {
        /// The answer is `Actors`, with one or none.
        1 => Actor(actor: ActorId),
        /// The answer is `Actors`.
        2 => Actors(find: Box<Find>),
        /// The answer is `Items`, with one or none.
        3 => Item(item: ItemId),
        /// The answer is `Items`, with only items that lie on the floor.
        4 => Items(find: Box<Find>),
        /// The answer is `Items`.
        5 => Inventory(holder: ActorId),
        /// The answer is `Tile` or `Nothing`.
        6 => Tile(pos: Pos),
        /// The answer is `Cells`.
        7 => Tiles(find: Box<Find>),
        /// The answer is `Definition` or `Nothing`.
        8 => Definition(category: Category, id: Id),
        /// The answer is `Ids`.
        9 => Definitions(category: Category, tag: Option<Id>),
        /// The answer is `Value` or `Nothing`.
        10 => Stat(actor: ActorId, stat: Id),
        /// The answer is `Value`.
        11 => LineOfSight(from: Pos, to: Pos),
        /// The answer is `Cells`.
        12 => LineOfFire(from: Pos, to: Pos),
        /// The answer is `Cells`.
        13 => Sight(from: Pos, range: i32),
        /// The answer is `Action` or `Nothing`.
        14 => Step(target: Pos, away: bool),
        /// The answer is `Cells` or `Nothing`.
        15 => Path(route: Box<Route>),
        /// The answer is `Numbers`, one for each cell of the area.
        16 => Distances(goals: Vec<Pos>, away: bool, area: Rect),
        /// The answer is `Cells`.
        17 => FreeCells(centre: Pos, range: i32),
        /// The answer is `Bytes`, a 0 or 1 for each cell of the area.
        18 => Passable(area: Rect),
        /// The answer is `Refused` or `Nothing`.
        19 => Could(action: Action),
        /// The answer is `Advice`. If no brain is named, the brain that this one wraps is asked.
        20 => Ask(brain: Option<Id>, next_id: u32),
        /// The answer is `Bytes`, empty if nothing is stored.
        21 => State(scope: Scope, name: Id),
        /// The answer is `Value`.
        22 => Flag(flag: Id),
        /// The answer is `Value`.
        23 => Setting(setting: Id),
        /// The answer is `Level`.
        24 => Level,
        /// The answer is `Action` or `Nothing`.
        25 => Explore,
        /// The answer is `Value`.
        26 => Light(pos: Pos),
        /// The answer is `Overrides`.
        27 => Overrides(subject: Subject),
        /// The answer is `Value` or `Nothing`.
        28 => Name(subject: Subject),
        /// The answer is `Actors`, as a whole `Perception` has them.
        29 => SeenActors,
        /// The answer is `Items`, as a whole `Perception` has them.
        30 => SeenItems,
    }
}

crate::choice! {
    /// The answer to a [`Query`].
    pub enum Answer {
        /// The thing that was asked for does not exist.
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
        /// The action that another brain chose, and the first id that is still free after its
        /// spawns.
        13 => Advice(action: Action, next_id: u32),
        /// The level.
        14 => Level(level: LevelInfo),
        /// What is laid over a thing or a kind.
        15 => Overrides(overrides: Box<Overrides>),
    }
}
