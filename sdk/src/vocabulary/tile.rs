//! Terrain as a hook sees it, and as it asks for it.

use crate::{Id, Text, Way};

crate::record! {
    /// What one cell of the map is like.
    #[non_exhaustive]
    pub struct Tile {
        /// Its `[tile]` definition.
        pub kind: Id,
        /// What it costs the hook's own actor to enter, where 100 is one step; `None` if it cannot.
        pub cost: Option<u32>,
        /// Whether it, or a field on it, blocks sight.
        pub opaque: bool,
        /// Whether it stops what is thrown or shot.
        pub solid: bool,
        /// Whether it can be dug through.
        pub diggable: bool,
        /// Which way its stairs lead, if it has any.
        pub stairs: Option<Way>,
        /// Whether an attack on it has been announced.
        pub threatened: bool,
        /// Its definition's tags.
        pub tags: Vec<Id>,
        /// Each field on it, with its intensity.
        pub fields: Vec<(Id, u8)>,
        /// Whether it, or a field on it, is a `hazard`.
        pub hazard: bool,
    }
}

impl Tile {
    /// Whether its definition has `tag`.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own_tag| **own_tag == *tag)
    }

    /// The intensity of `field` here, 0 if it is absent.
    pub fn field(&self, field: &str) -> u8 {
        self.fields.iter().find(|(kind, _)| kind.is(field)).map_or(0, |&(_, intensity)| intensity)
    }
}

crate::record! {
    /// Terrain to put in a cell: a kind of tile, and how this cell differs from its kind.
    /// A tile's name converts to it.
    ///
    /// ```
    /// # use shiver_sdk::prelude::*;
    /// let bloody = Cell::of("core:floor").name("bloodstain").color("red");
    /// ```
    #[derive(Eq, Hash)]
    #[non_exhaustive]
    pub struct Cell {
        /// Its `[tile]` definition.
        pub tile: Id,
        /// A name that replaces the tile's.
        pub name: Option<Text>,
        /// A glyph that replaces the tile's. It must be one column wide.
        pub glyph: Option<char>,
        /// A colour that replaces the tile's: a name or `#rrggbb`.
        pub color: Option<Id>,
        /// Whether it can be walked on. With `None`, the tile's definition decides.
        pub walkable: Option<bool>,
        /// Whether it blocks sight. With `None`, the tile's definition decides.
        pub opaque: Option<bool>,
        /// Whether it can be dug through. With `None`, the tile's definition decides.
        pub diggable: Option<bool>,
        /// A cost to walk into that replaces the tile's, from 100 to 1000.
        pub cost: Option<u16>,
        /// If the tile is a stairway, the `[level]` that it leads to in place of the usual one.
        pub leads_to: Option<Id>,
    }
}

impl Cell {
    /// Makes a cell that is just as the definition `tile` says.
    pub fn of(tile: impl Into<Id>) -> Self {
        Self { tile: tile.into(), ..Self::default() }
    }

    /// Gives it its own name.
    pub fn name(self, name: impl Into<Text>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Gives it its own glyph.
    pub fn glyph(self, glyph: char) -> Self {
        Self { glyph: Some(glyph), ..self }
    }

    /// Gives it its own colour.
    pub fn color(self, color: &str) -> Self {
        Self { color: Some(color.into()), ..self }
    }

    /// Says whether it can be walked on.
    pub fn walkable(self, walkable: bool) -> Self {
        Self { walkable: Some(walkable), ..self }
    }

    /// Says whether it blocks sight.
    pub fn opaque(self, opaque: bool) -> Self {
        Self { opaque: Some(opaque), ..self }
    }

    /// Says whether it can be dug.
    pub fn diggable(self, diggable: bool) -> Self {
        Self { diggable: Some(diggable), ..self }
    }

    /// Gives it its own cost to walk into.
    pub fn cost(self, cost: u16) -> Self {
        Self { cost: Some(cost), ..self }
    }

    /// Makes its stairs lead to `level`.
    pub fn leads_to(self, level: impl Into<Id>) -> Self {
        Self { leads_to: Some(level.into()), ..self }
    }
}

impl From<&str> for Cell {
    fn from(tile: &str) -> Self {
        Self::of(tile)
    }
}

impl From<Id> for Cell {
    fn from(tile: Id) -> Self {
        Self::of(tile)
    }
}
