//! What a hook gives back.

use crate::wire::Bytes;
use crate::{Action, AttackTable, Cell, Effect, Grid, Id, Input, Pos, Question, Spawn, Text};

crate::record! {
    /// A hook's result. An empty reply reads as the default, which chooses nothing and requests
    /// nothing.
    pub struct Reply {
        /// The answer to the hook's question.
        pub choice: Option<Choice>,
        /// The effects that the hook requests, in order.
        pub effects: Vec<Effect>,
        /// The part's memory as CBOR, if that changed.
        pub memory: Option<Bytes>,
        /// The reason for the choice, for people to read.
        pub thought: Option<Thought>,
        /// Whether an `on_use` or `before_effect` hook left its dice alone, so that its odds are exact.
        pub is_certain: bool,
    }
}

crate::choice! {
    /// The answer to a hook's question.
    pub enum Choice {
        /// A brain's action, or the one that is to replace another.
        1 => Action(action: Action),
        /// The effect that is to replace another.
        2 => Effect(effect: Box<Effect>),
        /// The action, effect, use, death, encounter or migration is not to happen, for this reason.
        3 => Refuse(reason: Text),
        /// A generator's level.
        4 => Level(layout: Box<Layout>),
        /// What an encounter shows next.
        5 => Page(page: Box<Page>),
        /// A bot's answer to an encounter.
        6 => Option(option: Id),
        /// A bot's answer to a question.
        7 => Input(input: Input),
        /// The lines that a behaviour adds to look.
        8 => Lines(lines: Vec<Text>),
        /// How an attack can come out.
        9 => Table(table: Box<AttackTable>),
        /// An action's ticks, or the chance of noticing.
        10 => Number(number: i32),
    }
}

crate::record! {
    /// A brain's reason for its action.
    pub struct Thought {
        /// A few words.
        pub text: Text,
        /// The cells it has in mind.
        pub marks: Vec<Pos>,
    }
}

crate::record! {
    /// What an encounter shows next. With no options, it is over.
    pub struct Page {
        /// What came of the last choice.
        pub result: Text,
        /// What the player now faces.
        pub text: Text,
        /// What the player can do about it.
        pub options: Vec<Offer>,
        /// Whether the effects that come with it may kill the player.
        pub lethal: bool,
        /// Whether the choice that led to it takes the player's turn.
        pub takes_turn: bool,
        /// Whether the encounter is asked for its first page again, once the effects have landed.
        pub starts_again: bool,
    }
}

crate::record! {
    /// One option on a [`Page`].
    pub struct Offer {
        /// Its name, which no other option of the page has.
        pub id: Id,
        /// The text that the player reads.
        pub text: Text,
        /// Why it cannot be chosen, if it cannot.
        pub unavailable: Option<Text>,
        /// What the encounter is given back if it is chosen.
        pub value: Bytes,
        /// More about it, which is shown while it is selected.
        pub details: Text,
        /// What it costs, which is shown beside it.
        pub price: Text,
        /// What the player must answer in order to choose it.
        pub question: Option<Question>,
        /// The kind of item that it offers.
        pub item: Option<Id>,
    }
}

crate::record! {
    /// A level before anyone is on it.
    pub struct Layout {
        /// The terrain that `cells` refers to.
        pub palette: Vec<Cell>,
        /// For each cell, an index into `palette`.
        pub cells: Grid<u16>,
        /// Where the player arrives when not by stairs.
        pub start: Option<Pos>,
        /// Its monsters. Their group numbers mean something only within this list.
        pub monsters: Vec<Spawn>,
        /// Its items.
        pub items: Vec<(Pos, Id)>,
    }
}

impl Layout {
    /// The index of `cell` in the palette. A new cell is added, unless the palette is full.
    pub fn palette_index(&mut self, cell: Cell) -> Option<u16> {
        if let Some(index) = self.palette.iter().position(|known| *known == cell) {
            return u16::try_from(index).ok();
        }
        let index = u16::try_from(self.palette.len()).ok()?;
        self.palette.push(cell);
        Some(index)
    }

    /// The terrain at `pos`, if that is on the map.
    pub fn at(&self, pos: Pos) -> Option<&Cell> {
        self.palette.get(usize::from(*self.cells.get(pos)?))
    }
}
