//! Checks the values and names that a mod sends, and writes each name in full.

use crate::content::{Color, DefTable, Floor, Glyph};
use crate::rules::mods::Mods;
use crate::world::World;
use shiver_sdk::abi::Role;
use shiver_sdk::facts::Facts;
use shiver_sdk::{Action, Category, Cell, Id, Place, Spawn};
use std::ops::RangeInclusive;

/// The most effects in one reply.
pub const MAX_EFFECTS: usize = 4_096;
/// The damage or healing of one effect.
pub const HIT_POINTS: RangeInclusive<i64> = 0..=200_000_000;
/// The turns that anything may last.
pub const DURATION: RangeInclusive<i64> = 0..=1_000_000;
/// The cells that anything may reach.
pub const DISTANCE: RangeInclusive<i64> = 0..=1024;
const MAX_ID_LENGTH: usize = 128;
const MAX_SPAWN_ITEMS: usize = 26;

/// The result of a check. The error is a sentence for the mod's author.
pub type Checked<T = ()> = Result<T, String>;

/// Fails unless `value` is in `range`. `what` names the value, as in "a radius".
pub fn check_range(what: &str, value: impl Into<i64>, range: RangeInclusive<i64>) -> Checked {
    let value = value.into();
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!("{what} of {value} is outside the limits of {} and {}", range.start(), range.end()))
}

/// Fails if `count` is over `limit`. `what` names the things counted, as in "timers".
pub fn check_count(what: &str, count: usize, limit: usize) -> Checked {
    if count <= limit {
        return Ok(());
    }
    Err(format!("{count} {what} are over the limit of {limit}"))
}

/// The error for a variant that was added to the SDK after this host was built.
pub fn unknown(what: &str) -> String {
    format!("this host does not know that {what}")
}

pub fn check_place(place: Place) -> Checked {
    if place == Place::Unknown {
        return Err(unknown("place"));
    }
    Ok(())
}

pub fn check_glyph(glyph: char) -> Checked {
    Glyph::parse(&glyph.to_string()).map_err(|problem| problem.brief())?;
    Ok(())
}

pub fn check_color(color: &Id) -> Checked {
    Color::parse(color).map_err(|problem| problem.brief())?;
    Ok(())
}

/// Checks names on behalf of one mod.
pub struct Checker<'a> {
    pub world: &'a World,
    pub mods: &'a dyn Mods,
    /// The mod that sent the values, in which a short name is looked up first.
    pub mod_id: &'a str,
}

impl Checker<'_> {
    /// Replaces `name` with the full id of the definition that it means.
    pub fn resolve(&self, category: Category, name: &mut Id) -> Checked {
        *name = self.world.resolve(category, self.mod_id, name)?;
        Ok(())
    }

    /// Does what [`Self::resolve`] does for a level, which may be a floor of an endless one.
    pub fn resolve_level(&self, name: &mut Id) -> Checked {
        let floor = Floor::of(name);
        let mut level = Id::from(floor.definition);
        self.resolve(Category::Level, &mut level)?;
        if floor.suffix.is_some() {
            let depth = floor.depth().ok_or(format!("`{name}` has no depth after its `@`"))?;
            level = self.world.defs.floor_at(&level, depth)?;
        }
        *name = level;
        Ok(())
    }

    /// Fails if the debug console, which is no mod, asks for a disabled `kind`. A mod that asks for
    /// one is not at fault, since another mod may have disabled it, so it just gets nothing.
    pub fn refuse_disabled_at_console<T: Clone>(&self, table: &DefTable<T>, kind: &Id) -> Checked {
        if self.mod_id.is_empty() && table.is_disabled(kind) {
            return Err(format!("`{kind}` is disabled"));
        }
        Ok(())
    }

    /// The full form of a name that needs no definition, such as a signal's.
    pub fn full_name(&self, name: &Id) -> Checked<Id> {
        let id = name.within(self.mod_id);
        check_count("characters in an id", id.len(), MAX_ID_LENGTH)?;
        Ok(id)
    }

    /// The full id of the brain that `name` means.
    pub fn brain_id(&self, name: &Id) -> Checked<Id> {
        let id = self.full_name(name)?;
        if !self.mods.has(&id, Role::Brain) {
            return Err(format!("no mod has a brain `{id}`"));
        }
        Ok(id)
    }

    pub fn check_action(&self, action: &mut Action) -> Checked {
        match action {
            Action::Ability(ability, _) => self.resolve(Category::Ability, ability),
            Action::Unknown => Err(unknown("action")),
            _ => Ok(()),
        }
    }

    pub fn check_spawn(&self, spawn: &mut Spawn) -> Checked {
        self.resolve(Category::Monster, &mut spawn.kind)?;
        if let Some(faction) = &mut spawn.faction {
            self.resolve(Category::Faction, faction)?;
        }
        if let Some(brain) = &mut spawn.brain {
            *brain = self.brain_id(brain)?;
        }
        check_count("items for one monster", spawn.items.len(), MAX_SPAWN_ITEMS)?;
        for item in &mut spawn.items {
            self.resolve(Category::Item, item)?;
        }
        check_range("hit points", spawn.hp.unwrap_or(1), 1..=2_000_000_000)
    }

    pub fn check_cell(&self, cell: &mut Cell) -> Checked {
        // A level may hold the tiles of a mod that has since gone, and a hook may hand them back.
        if self.world.defs.tiles.get_even_if_absent(&cell.tile).is_none() {
            self.resolve(Category::Tile, &mut cell.tile)?;
        }
        if let Some(level) = &mut cell.leads_to {
            let tile = self.world.defs.tiles.get_even_if_absent(&cell.tile);
            if tile.is_none_or(|tile| tile.stairs.is_none()) {
                return Err(format!("`{}` has no stairs, so it cannot lead anywhere", cell.tile));
            }
            self.resolve_level(level)?;
        }
        check_range("a cost", cell.cost.unwrap_or(100), 100..=1000)?;
        if let Some(glyph) = cell.glyph {
            check_glyph(glyph)?;
        }
        if let Some(color) = &cell.color {
            check_color(color)?;
        }
        Ok(())
    }
}
