//! Lines for the player's log.

use crate::{Actor, ActorId, Id, Item, ItemId, Pos, Text};

crate::record! {
    /// A line for the log: a template and named arguments. A string converts to it.
    ///
    /// `{who}` becomes "you", "the wolf" or, for what the player cannot see, "something".
    /// `{who:bite|bites}` picks the first form for the player and the second for anyone else.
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
        /// The arguments.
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
        /// Shown by name.
        1 => Actor(actor: ActorId),
        /// Shown by name.
        2 => Item(item: ItemId),
        /// Shown in digits.
        3 => Number(number: i32),
        /// Shown as it is.
        4 => Text(text: Text),
    }
}

macro_rules! arguments {
    ($($type:ty: |$value:ident| $argument:expr;)*) => {$(
        impl From<$type> for Argument {
            fn from($value: $type) -> Self {
                $argument
            }
        }
    )*};
}

arguments! {
    ActorId: |actor| Self::Actor(actor);
    &Actor: |actor| Self::Actor(actor.id);
    ItemId: |item| Self::Item(item);
    &Item: |item| Self::Item(item.id);
    i32: |number| Self::Number(number);
    &str: |text| Self::Text(text.into());
    Text: |text| Self::Text(text);
}
