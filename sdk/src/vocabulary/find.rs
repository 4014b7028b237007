//! Descriptions of what a query is looking for.

use crate::{Id, Pos};

crate::record! {
    /// Which actors, items or tiles to find. Every condition given must hold.
    ///
    /// Results come nearest first if [`near`](Self::near) is given, and ties go by id, or for
    /// tiles in reading order.
    ///
    /// ```
    /// # use shiver_sdk::prelude::*;
    /// let nearby_undead = Find::tag("undead").near(Pos::new(3, 3), 6);
    /// ```
    pub struct Find {
        pub(crate) kind: Option<Id>,
        pub(crate) tag: Option<Id>,
        pub(crate) faction: Option<Id>,
        pub(crate) near: Option<(Pos, i32)>,
    }
}

impl Find {
    /// Everything.
    pub fn all() -> Self {
        Self::default()
    }

    /// Those of one definition.
    pub fn kind(kind: impl Into<Id>) -> Self {
        Self { kind: Some(kind.into()), ..Self::default() }
    }

    /// Those whose definition has `tag`.
    pub fn tag(tag: impl Into<Id>) -> Self {
        Self { tag: Some(tag.into()), ..Self::default() }
    }

    /// Only actors of `faction`.
    pub fn in_faction(self, faction: impl Into<Id>) -> Self {
        Self { faction: Some(faction.into()), ..self }
    }

    /// Only those with `dx² + dy² ≤ range²` from `centre`.
    pub fn near(self, centre: Pos, range: i32) -> Self {
        Self { near: Some((centre, range)), ..self }
    }
}

crate::record! {
    /// A path to look for, with a mod's own idea of what cells cost. One ordinary step costs 100.
    ///
    /// ```
    /// # use shiver_sdk::prelude::*;
    /// # let (here, lair, trap) = (Pos::new(1, 1), Pos::new(9, 9), Pos::new(5, 5));
    /// let wary = Route::new(here, lair).avoid(trap, 2000).avoid_tag("wet", 300).avoid_actors(500);
    /// ```
    pub struct Route {
        pub(crate) from: Pos,
        pub(crate) to: Pos,
        pub(crate) cells: Vec<(Pos, u16)>,
        pub(crate) tags: Vec<(Id, u16)>,
        pub(crate) actors: u16,
    }
}

impl Route {
    /// The cheapest way over terrain, through any actors.
    pub fn new(from: Pos, to: Pos) -> Self {
        Self { from, to, ..Self::default() }
    }

    /// Adds `extra` to the cost of entering `pos`.
    pub fn avoid(mut self, pos: Pos, extra: u16) -> Self {
        self.cells.push((pos, extra));
        self
    }

    /// Adds `extra` to the cost of entering any tile with `tag`.
    pub fn avoid_tag(mut self, tag: &str, extra: u16) -> Self {
        self.tags.push((tag.into(), extra));
        self
    }

    /// Adds `extra` to the cost of entering a cell where someone stands.
    pub fn avoid_actors(self, extra: u16) -> Self {
        Self { actors: extra, ..self }
    }
}
