//! What mods' data says, as code reads it.

use crate::{Id, Rect, Text};

crate::choice! {
    /// A kind of table in a mod's data.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum Category {
        /// `[monster]`
        1 => Monster,
        /// `[tile]`
        2 => Tile,
        /// `[item]`
        3 => Item,
        /// `[status]`
        4 => Status,
        /// `[ability]`
        5 => Ability,
        /// `[field]`
        6 => Field,
        /// `[faction]`
        7 => Faction,
        /// `[stat]`
        8 => Stat,
        /// `[damage]`
        9 => Damage,
        /// `[level]`
        10 => Level,
        /// `[encounter]`
        11 => Encounter,
    }
}

crate::choice! {
    /// A setting's or a property's value.
    #[derive(Eq)]
    #[non_exhaustive]
    pub enum Value {
        /// `true` or `false`.
        1 => Flag(flag: bool),
        /// A whole number.
        2 => Number(number: i32),
        /// A string.
        3 => Text(text: Text),
    }
}

impl Value {
    /// Whether it is `true`.
    pub fn is_true(&self) -> bool {
        *self == Self::Flag(true)
    }

    /// The number, or 0 if it is not one.
    pub fn number(&self) -> i32 {
        if let Self::Number(number) = self { *number } else { 0 }
    }

    /// The string, or `""` if it is not one.
    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }
}

crate::record! {
    /// One table of a mod's data, with every patch applied.
    #[non_exhaustive]
    pub struct Definition {
        /// Its id.
        pub id: Id,
        /// What players call it.
        pub name: Text,
        /// Its tags.
        pub tags: Vec<Id>,
        /// A monster's stats, or an item's or a status's modifiers, where it gives them.
        pub stats: Vec<(Id, i32)>,
        /// Its value of every `[property]` that mods declare.
        pub properties: Vec<(Id, Value)>,
        /// The description that the look screen and the menus show.
        pub description: Text,
    }
}

impl Definition {
    /// Whether it has `tag`.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own_tag| **own_tag == *tag)
    }

    /// The definition's value for `stat`, or `None` if it does not list that stat.
    pub fn stat(&self, stat: &str) -> Option<i32> {
        self.stats.iter().find(|(id, _)| id.is(stat)).map(|&(_, value)| value)
    }

    /// Its value of `property`, which is the property's default unless the table sets it.
    ///
    /// # Panics
    /// If no mod declares the property.
    #[track_caller]
    pub fn property(&self, property: &str) -> &Value {
        let Some((_, value)) = self.properties.iter().find(|(id, _)| id.is(property)) else {
            panic!("no mod declares [property.{property}]")
        };
        value
    }
}

crate::record! {
    /// The level a hook runs on.
    #[non_exhaustive]
    pub struct LevelInfo {
        /// Its `[level]` definition; `scenario` for a scenario's map. A lower floor of an endless
        /// level has `@` and its depth after that.
        pub id: Id,
        /// How deep it is.
        pub depth: i32,
        /// The rectangle that the level covers.
        pub bounds: Rect,
        /// Whether a scenario drew it. A scenario holds only what it lists, so a behaviour that
        /// adds monsters unprovoked should leave it alone.
        pub is_scenario: bool,
        /// Whether only what is lit can be seen on it.
        pub is_dark: bool,
    }
}

impl LevelInfo {
    /// The `[level]` definition that it was made from, which is its id without any `@DEPTH`.
    pub fn definition(&self) -> Id {
        self.id.split('@').next().unwrap_or_default().into()
    }
}
