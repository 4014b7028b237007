//! Generators: what a level looks like.

use super::context::{Context, HookInput};
use crate::abi::{Brief, Choice, Host, Occasion, Reply, View};
use crate::{Category, Cell, Definition, Dice, GroupId, Id, LevelInfo, Pos, Rect, Spawn, Value};

/// Makes a level, as a `[level]`'s `generator`, or adds to one, as one of its `decorators`.
///
/// Its dice depend only on the seed and the level, so a seed gives the same floors however it is
/// played. If the stairs or an item cannot be reached, the host tries again with other dice.
///
/// ```
/// use shiver_sdk::prelude::*;
///
/// #[derive(Default)]
/// struct Hall;
///
/// impl Generator for Hall {
///     fn on_generate_level(&mut self, level: &mut Level) {
///         let hall = level.bounds().grown(-1);
///         level.fill(hall, "core:floor");
///         level.set_start(Pos::new(1, 1));
///         level.set(hall.centre(), "core:stairs_down");
///     }
/// }
/// ```
pub trait Generator: Default {
    /// Sets the terrain of `level`, and places its monsters and items.
    fn on_generate_level(&mut self, level: &mut Level);
}

/// A level that is being made. At first every cell holds the `fill` tile of the level's definition.
pub struct Level<'a> {
    context: Context<'a>,
    brief: Box<Brief>,
    /// The highest group number that is in use on the level.
    last_group: u32,
    /// The generator's mod, to which a tile's bare name belongs.
    mod_id: Id,
}

pub(crate) fn run_generator<T: Generator>(view: View, host: &dyn Host) -> Reply {
    let mod_id = Id::from(view.part.owner());
    let HookInput { context, occasion, .. } = HookInput::new(view, host);
    let Occasion::Generate(brief) = occasion else { return Reply::default() };
    // A decorator's groups must differ from those that earlier generators made.
    let groups = brief.layout.monsters.iter().filter_map(|monster| monster.group);
    let last_group = groups.max().map_or(0, |group| group.0);
    let mut level = Level { context, brief, last_group, mod_id };
    T::default().on_generate_level(&mut level);
    Reply { choice: Some(Choice::Level(level.brief.layout.into())), ..Reply::default() }
}

impl Level<'_> {
    /// Which level it is, and how deep.
    pub fn info(&self) -> &LevelInfo {
        &self.brief.level
    }

    /// The rectangle that the level covers.
    pub fn bounds(&self) -> Rect {
        self.info().bounds
    }

    /// Whether a level lies above this one, for stairs up to lead to.
    pub fn has_way_up(&self) -> bool {
        self.brief.has_way_up
    }

    /// Whether a level lies below this one, so that it must have stairs down.
    /// Stairs down on the last level win the game.
    pub fn has_way_down(&self) -> bool {
        self.brief.has_way_down
    }

    /// This level's dice.
    pub fn dice(&self) -> &Dice {
        self.context.dice()
    }

    /// The terrain at `pos`, unless that is off the map.
    pub fn at(&self, pos: Pos) -> Option<&Cell> {
        self.brief.layout.at(pos)
    }

    /// Whether the tile at `pos` is of the kind `tile`.
    pub fn is(&self, pos: Pos, tile: &str) -> bool {
        self.at(pos).is_some_and(|cell| cell.tile.is(tile))
    }

    /// Sets the terrain at `pos`. Cells off the map are ignored.
    pub fn set(&mut self, pos: Pos, cell: impl Into<Cell>) {
        self.paint([pos], cell);
    }

    /// Sets the terrain all over `area`.
    pub fn fill(&mut self, area: Rect, cell: impl Into<Cell>) {
        self.paint(area.cells(), cell);
    }

    /// Sets the terrain of many cells, for much less fuel than one by one.
    ///
    /// # Panics
    /// If the level would have over 65,536 different sorts of cell.
    pub fn paint(&mut self, cells: impl IntoIterator<Item = Pos>, cell: impl Into<Cell>) {
        let mut cell = cell.into();
        cell.tile = cell.tile.within(&self.mod_id);
        let index = self
            .brief
            .layout
            .palette_index(cell)
            .expect("a level has at most 65,536 sorts of cell");
        for pos in cells {
            if let Some(slot) = self.brief.layout.cells.get_mut(pos) {
                *slot = index;
            }
        }
    }

    /// Where the player will arrive when not by stairs, if that has been set.
    pub fn start(&self) -> Option<Pos> {
        self.brief.layout.start
    }

    /// Sets where the player arrives when not by stairs. Without it, that is the stairs up.
    pub fn set_start(&mut self, pos: Pos) {
        self.brief.layout.start = Some(pos);
    }

    /// Places a monster.
    pub fn spawn(&mut self, spawn: Spawn) {
        self.brief.layout.monsters.push(spawn);
    }

    /// Makes a new group for monsters that are placed together. Pass it to [`Spawn::group`].
    pub fn new_group(&mut self) -> GroupId {
        self.last_group += 1;
        GroupId(self.last_group)
    }

    /// Places an item.
    pub fn place_item(&mut self, pos: Pos, kind: impl Into<Id>) {
        self.brief.layout.items.push((pos, kind.into()));
    }

    /// Looks up a table of any mod's data, as [`Context::definition`] does.
    pub fn definition(&self, category: Category, id: &str) -> Option<Definition> {
        self.context.definition(category, id)
    }

    /// Lists the ids of a category's definitions, as [`Context::definitions`] does.
    pub fn definitions(&self, category: Category, tag: Option<&str>) -> Vec<Id> {
        self.context.definitions(category, tag)
    }

    /// Reads the value of a `[setting]`, as [`Context::setting`] does.
    pub fn setting(&self, setting: &str) -> Value {
        self.context.setting(setting)
    }
}
