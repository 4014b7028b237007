//! What an option of an encounter can ask of the player, and the answers.

use crate::{Dir, ItemId, Pos, Text};

crate::choice! {
    /// What the player must say in order to choose an option. The host accepts only an answer that
    /// fits, so a hook need not check one.
    #[non_exhaustive]
    pub enum Question {
        /// One of these items, which the player carries or has noticed on the floor.
        1 => Item(among: Vec<ItemId>),
        /// A cell that the player sees, at most this far away.
        2 => Cell(range: i32),
        /// A direction in which the game allows a step.
        3 => Direction,
        /// A whole number from the first to the second, both included.
        4 => Number(least: i32, most: i32),
        /// One line of at most this many characters, and never more than 200. It may be empty.
        5 => Text(max_length: u32),
    }
}

crate::choice! {
    /// The answer to a [`Question`], which is of the variant with the same name.
    #[non_exhaustive]
    pub enum Input {
        /// An item.
        1 => Item(item: ItemId),
        /// A cell.
        2 => Cell(pos: Pos),
        /// A direction.
        3 => Direction(dir: Dir),
        /// A number.
        4 => Number(number: i32),
        /// A line of text.
        5 => Text(text: Text),
    }
}
