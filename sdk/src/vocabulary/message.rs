//! Lines for the player's log.

use crate::{Actor, ActorId, Id, Item, ItemId, Pos, Text};

crate::record! {
    /// A line for the log: a template and named arguments. A string converts to it.
    ///
    /// `{who}` becomes "you", "the wolf" or, for what the player cannot see, "something".
    /// `{who:bite|bites}` picks the first form for the player or a plural name, and otherwise the
    /// second. `{n:coin|coins}` picks the first for the number 1.
    /// `{me}` is the hook's own actor. The first letter is made a capital.
    ///
    /// ```
    /// # use shiver_sdk::prelude::*;
    /// # let prey = ActorId::PLAYER;
    /// let line = Message::new("{me} {me:drain|drains} {prey} of {n} blood.")
    ///     .with("prey", prey)
    ///     .with("n", 3);
    /// ```
    #[non_exhaustive]
    pub struct Message {
        /// The words, with `{name}` where an argument goes.
        pub template: Text,
        /// The name and the value of each argument.
        pub arguments: Vec<(Id, Argument)>,
        /// If set, the line is logged only when the player can see this cell.
        pub seen_at: Option<Pos>,
    }
}

impl Message {
    /// A message with no arguments yet.
    pub fn new(template: impl Into<Text>) -> Self {
        Self { template: template.into(), ..Self::default() }
    }

    /// Gives `{name}` a value: an actor, an item, a number or a string.
    pub fn with(mut self, name: &str, value: impl Into<Argument>) -> Self {
        self.arguments.push((name.into(), value.into()));
        self
    }

    /// Logs it only if the player can see `pos`.
    pub fn if_seen(self, pos: Pos) -> Self {
        Self { seen_at: Some(pos), ..self }
    }
}

impl From<&str> for Message {
    fn from(template: &str) -> Self {
        Self::new(template)
    }
}

impl From<String> for Message {
    fn from(template: String) -> Self {
        Self::new(template)
    }
}

crate::choice! {
    /// A value in a [`Message`].
    #[non_exhaustive]
    pub enum Argument {
        /// An actor, which is shown by its name.
        1 => Actor(actor: ActorId),
        /// An item, which is shown by its name.
        2 => Item(item: ItemId),
        /// A number, which is shown in digits.
        3 => Number(number: i32),
        /// A text, which is shown as it is.
        4 => Text(text: Text),
    }
}

impl From<ActorId> for Argument {
    fn from(actor: ActorId) -> Self {
        Self::Actor(actor)
    }
}

impl From<&Actor> for Argument {
    fn from(actor: &Actor) -> Self {
        Self::Actor(actor.id)
    }
}

impl From<ItemId> for Argument {
    fn from(item: ItemId) -> Self {
        Self::Item(item)
    }
}

impl From<&Item> for Argument {
    fn from(item: &Item) -> Self {
        Self::Item(item.id)
    }
}

impl From<i32> for Argument {
    fn from(number: i32) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Argument {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Text> for Argument {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}
