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
        /// The centre and the range.
        pub(crate) near: Option<(Pos, i32)>,
    }
}

impl Find {
    /// Matches everything.
    pub fn all() -> Self {
        Self::default()
    }

    /// Matches those whose definition is `kind`.
    pub fn kind(kind: impl Into<Id>) -> Self {
        Self { kind: Some(kind.into()), ..Self::default() }
    }

    /// Matches those whose definition has `tag`.
    pub fn tag(tag: impl Into<Id>) -> Self {
        Self { tag: Some(tag.into()), ..Self::default() }
    }

    /// Narrows a search for actors to those of `faction`.
    pub fn in_faction(self, faction: impl Into<Id>) -> Self {
        Self { faction: Some(faction.into()), ..self }
    }

    /// Narrows the search to what is at most `range` from `centre` in a straight line: `dx² + dy² ≤
    /// range²`.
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
        /// The extra cost of entering each of these cells.
        pub(crate) cells: Vec<(Pos, u16)>,
        /// The extra cost of entering a tile with each of these tags.
        pub(crate) tags: Vec<(Id, u16)>,
        /// The extra cost of entering a cell where someone stands.
        pub(crate) actors: u16,
    }
}

impl Route {
    /// Asks for the cheapest way over the terrain. Actors do not block it, unless you make them
    /// costly with [`avoid_actors`](Self::avoid_actors).
    pub fn new(from: Pos, to: Pos) -> Self {
        Self { from, to, ..Self::default() }
    }

    /// Adds `extra` to the cost of entering `pos`. If one cell is named several times, only the
    /// largest `extra` counts, so add up the costs of overlapping dangers first.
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
