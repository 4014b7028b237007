//! How one thing differs from its kind, and how a kind appears in one run.

use crate::{Actor, ActorId, Category, Id, Item, ItemId, Text};

crate::record! {
    /// What is laid over a definition. Whatever is left out follows the definition.
    ///
    /// ```
    /// # use shiver_sdk::prelude::*;
    /// let keen = Overrides::new().name("keen sword").modifier("attack", 2);
    /// let murky = Overrides::new().name("murky phial").color("brown");
    /// ```
    #[derive(Eq)]
    #[non_exhaustive]
    pub struct Overrides {
        /// What the player calls it.
        pub name: Option<Text>,
        /// Its glyph, which must be one column wide.
        pub glyph: Option<char>,
        /// Its colour: a name or `#rrggbb`.
        pub color: Option<Id>,
        /// What the look screen and the menus say of it.
        pub description: Option<Text>,
        /// What is added to an actor's stats, or to those of an item's holder, besides what the
        /// definition gives.
        pub modifiers: Vec<(Id, i32)>,
        /// The tags that it has besides its definition's.
        pub tags: Vec<Id>,
        /// How far it shines, in place of its definition's `shine`. 0 puts it out.
        pub shine: Option<u8>,
        /// Whether the player has yet to learn of these modifiers and tags. They still count, but
        /// no screen shows them and no bot is told. With a glyph, this hides the thing's kind too.
        pub is_secret: bool,
    }
}

impl Overrides {
    /// Overrides that change nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether they change nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Gives it a name.
    pub fn name(self, name: impl Into<Text>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Gives it a glyph.
    pub fn glyph(self, glyph: char) -> Self {
        Self { glyph: Some(glyph), ..self }
    }

    /// Gives it a colour.
    pub fn color(self, color: &str) -> Self {
        Self { color: Some(color.into()), ..self }
    }

    /// Gives it a description.
    pub fn description(self, description: impl Into<Text>) -> Self {
        Self { description: Some(description.into()), ..self }
    }

    /// Sets what is added to `stat`, in place of any amount that these overrides had for it.
    pub fn modifier(mut self, stat: &str, amount: i32) -> Self {
        self.modifiers.retain(|(id, _)| !id.is(stat));
        self.modifiers.push((stat.into(), amount));
        self
    }

    /// Adds a tag.
    pub fn tag(mut self, tag: &str) -> Self {
        self.tags.push(tag.into());
        self
    }

    /// Sets how far it shines.
    pub fn shine(self, radius: u8) -> Self {
        Self { shine: Some(radius), ..self }
    }

    /// Says whether the modifiers and tags are kept from the player.
    pub fn secret(self, is_secret: bool) -> Self {
        Self { is_secret, ..self }
    }

    /// What these overrides add to `stat`.
    pub fn modifier_of(&self, stat: &str) -> i32 {
        self.modifiers.iter().find(|(id, _)| id.is(stat)).map_or(0, |&(_, amount)| amount)
    }
}

crate::choice! {
    /// What [`Overrides`] are laid over. An actor, an item and the id of either convert to it.
    #[derive(Eq)]
    #[non_exhaustive]
    pub enum Subject {
        /// One actor.
        1 => Actor(actor: ActorId),
        /// One item, or one stack of them.
        2 => Item(item: ItemId),
        /// Every item, or every monster, of one kind.
        3 => Kind(category: Category, kind: Id),
    }
}

impl Subject {
    /// Every item of the `[item]` definition `kind`.
    pub fn item_kind(kind: impl Into<Id>) -> Self {
        Self::Kind(Category::Item, kind.into())
    }

    /// Every actor of the `[monster]` definition `kind`.
    pub fn monster_kind(kind: impl Into<Id>) -> Self {
        Self::Kind(Category::Monster, kind.into())
    }
}

impl From<ActorId> for Subject {
    fn from(actor: ActorId) -> Self {
        Self::Actor(actor)
    }
}

impl From<&Actor> for Subject {
    fn from(actor: &Actor) -> Self {
        Self::Actor(actor.id)
    }
}

impl From<ItemId> for Subject {
    fn from(item: ItemId) -> Self {
        Self::Item(item)
    }
}

impl From<&Item> for Subject {
    fn from(item: &Item) -> Self {
        Self::Item(item.id)
    }
}
