//! The ids of a run's levels, and how the definitions join them.
//!
//! A level's id is that of its definition. The exception is each floor of an endless level below
//! the first, which has `@` and its depth after that, as in `mine:shaft@12`.

use super::defs::LevelDef;
use super::registry::{Def, Definitions};
use shiver_sdk::{Id, Text, Way};
use std::sync::Arc;

/// The deepest floor. A run is out of room for levels long before it could walk there.
const MAX_DEPTH: i32 = 100_000_000;
const MAX_ID_LENGTH: usize = 128;

/// A level's id, taken apart.
pub struct Floor<'a> {
    pub definition: &'a str,
    /// What follows the `@`, if there is one.
    pub suffix: Option<&'a str>,
}

impl<'a> Floor<'a> {
    pub fn of(level: &'a str) -> Self {
        match level.split_once('@') {
            Some((definition, suffix)) => Self { definition, suffix: Some(suffix) },
            None => Self { definition: level, suffix: None },
        }
    }

    pub fn depth(&self) -> Option<i32> {
        self.suffix?.parse().ok()
    }
}

impl Definitions {
    /// The definition that `level` is made from, unless that is absent.
    pub fn level(&self, level: &str) -> Option<&Arc<Def<LevelDef>>> {
        self.levels.get(Floor::of(level).definition)
    }

    pub fn level_name(&self, level: &str) -> Text {
        self.levels.name(&Floor::of(level).definition.into())
    }

    pub fn level_depth(&self, level: &str) -> Option<i32> {
        Floor::of(level).depth().or(Some(self.level(level)?.depth.0))
    }

    /// The id of the floor of `definition` at `depth`, or why it has no such floor.
    pub fn floor_at(&self, definition: &str, depth: i32) -> Result<Id, String> {
        let def = self.levels.get(definition).ok_or(format!("unknown level `{definition}`"))?;
        if depth == def.depth.0 {
            return Ok(definition.into());
        }
        if !def.endless {
            return Err(format!(
                "`{definition}` is not `endless`, so its depth is {}",
                def.depth.0
            ));
        }
        if !(def.depth.0..=MAX_DEPTH).contains(&depth) {
            return Err(format!("the depths of `{definition}` are {} to {MAX_DEPTH}", def.depth.0));
        }
        let id = format!("{definition}@{depth}");
        if id.len() > MAX_ID_LENGTH {
            return Err(format!("the id `{id}` is over the limit of {MAX_ID_LENGTH} characters"));
        }
        Ok(id.into())
    }

    /// Where the definition of `level` says that its stairs lead, if it says.
    pub fn linked_level(&self, level: &str, way: Way) -> Option<Id> {
        let def = self.level(level)?;
        let depth = self.level_depth(level)?;
        let definition = Floor::of(level).definition;
        match way {
            Way::Down if def.endless => self.floor_at(definition, depth.saturating_add(1)).ok(),
            Way::Down => def.below.as_deref().cloned(),
            Way::Up if depth > def.depth.0 => self.floor_at(definition, depth - 1).ok(),
            Way::Up => def.above.as_deref().cloned(),
        }
    }
}
