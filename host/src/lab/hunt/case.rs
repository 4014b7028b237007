//! A map, a player and some commands, in a form that is easy to change.

use crate::lab::scenario::WrittenCommand;
use shiver_sdk::{Id, Pos, Rect};
use std::collections::BTreeMap;

/// Each field is the key of a scenario that has its name.
#[derive(Debug, Clone, Default)]
pub struct Case {
    pub game: Id,
    pub seed: u64,
    pub depth: i32,
    pub dark: bool,
    /// The map, whose rows are all as long.
    pub rows: Vec<Vec<Square>>,
    /// Where the player stands.
    pub start: Pos,
    pub stats: BTreeMap<Id, i32>,
    pub items: Vec<Id>,
    pub equipped: Vec<Id>,
    pub statuses: Vec<Id>,
    pub flags: BTreeMap<Id, i32>,
    pub encounter: Option<Id>,
    pub commands: Vec<WrittenCommand>,
}

/// What is on one cell of the map.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square {
    /// With none, it is the game's ground.
    pub tile: Option<Id>,
    pub monster: Option<Box<Placed>>,
    pub item: Option<Id>,
}

/// A monster, and how it differs from its definition.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Placed {
    pub kind: Id,
    pub hp: Option<i32>,
    pub asleep: Option<bool>,
    pub hidden: Option<bool>,
    pub faction: Option<Id>,
    pub brain: Option<Id>,
    pub group: Option<usize>,
    pub items: Vec<Id>,
}

impl Placed {
    pub fn new(kind: &Id) -> Self {
        Self { kind: kind.clone(), ..Self::default() }
    }

    fn count_differences(&self) -> usize {
        let differences = [
            self.hp.is_some(),
            self.asleep.is_some(),
            self.hidden.is_some(),
            self.faction.is_some(),
            self.brain.is_some(),
            self.group.is_some(),
        ];
        differences.into_iter().filter(|&differs| differs).count() + self.items.len()
    }
}

impl Case {
    /// The player on a single cell, from which a `travel` leads to `level`.
    pub fn visit(game: &Id, seed: u64, level: &Id) -> Self {
        Self {
            game: game.clone(),
            seed,
            rows: vec![vec![Square::default()]],
            commands: vec![WrittenCommand::Travel(level.clone())],
            ..Self::default()
        }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.rows.first().map_or(0, Vec::len) as i32, self.rows.len() as i32)
    }

    pub fn square(&self, pos: Pos) -> &Square {
        &self.rows[pos.y as usize][pos.x as usize]
    }

    pub fn square_mut(&mut self, pos: Pos) -> &mut Square {
        &mut self.rows[pos.y as usize][pos.x as usize]
    }

    /// How many actors it sets out, with the player.
    pub fn count_actors(&self) -> usize {
        let placed = self.rows.iter().flatten().filter(|square| square.monster.is_some());
        let spawned =
            self.commands.iter().filter(|command| matches!(command, WrittenCommand::Spawn(..)));
        1 + placed.count() + spawned.count()
    }

    /// Whether play goes on to a level that the map does not show.
    pub fn leaves_its_map(&self) -> bool {
        self.commands.iter().any(|command| matches!(command, WrittenCommand::Travel(_)))
    }

    /// How much there is for a reader to take in, where an empty cell counts as 1.
    pub fn weight(&self) -> usize {
        const ACTOR: usize = 40;
        const WAIT: usize = 20;
        const COMMAND: usize = 30;
        const DETAIL: usize = 4;
        const UNSEEN_LEVEL: usize = 5000;

        let mut details = self.stats.len() + self.flags.len();
        details += self.items.len() + self.equipped.len() + self.statuses.len();
        details += usize::from(self.encounter.is_some()) + usize::from(self.dark);
        details += usize::from(self.depth != 0) + usize::from(self.seed != 0);
        for square in self.rows.iter().flatten() {
            details += usize::from(square.tile.is_some()) + usize::from(square.item.is_some());
            details += square.monster.as_ref().map_or(0, |monster| monster.count_differences());
        }

        let mut weight = self.bounds().area() + ACTOR * self.count_actors() + DETAIL * details;
        for command in &self.commands {
            weight += match command {
                WrittenCommand::Wait => WAIT,
                WrittenCommand::Travel(_) => UNSEEN_LEVEL,
                _ => COMMAND,
            };
        }
        weight
    }
}
