//! What the player comes to know of a level.

use super::play::Play;
use crate::world::WorldEvent;
use shiver_sdk::facts::{Facts, sight_of};
use shiver_sdk::{ActorId, ItemId, Pos};

impl Play<'_> {
    /// Adds what the player sees to what the player remembers, and says whether a cell was new.
    pub(super) fn look_around(&mut self) -> bool {
        let seen = sight_of(self.world, ActorId::PLAYER);
        let is_news = |&(item, pos): &(ItemId, Pos)| {
            seen.get(pos) == Some(&true) && self.world.item(item).is_some_and(|it| !it.noticed)
        };
        let items: Vec<_> =
            self.world.items_in(seen.bounds()).into_iter().filter(is_news).collect();
        items.into_iter().for_each(|(item, _)| self.emit(WorldEvent::ItemNoticed { item }));
        let cells: Vec<Pos> = seen.iter().filter(|&(_, &seen)| seen).map(|(pos, _)| pos).collect();
        let is_new = cells.iter().any(|&pos| self.world.here.remembered[pos].is_none());
        self.memorise(cells);
        is_new
    }

    /// Records those of `cells`, given in reading order, that the player remembers otherwise.
    pub(super) fn memorise(&mut self, mut cells: Vec<Pos>) {
        let level = &self.world.here;
        cells.retain(|&pos| level.remembered[pos] != Some(level.cells[pos]));
        let runs: Vec<_> = cells
            .chunk_by(|a, b| a.offset(1, 0) == *b)
            .map(|run| (run[0], run.len() as u16))
            .collect();
        if !runs.is_empty() {
            self.emit(WorldEvent::Seen { runs });
        }
    }
}
