//! What an encounter has changed for the player: to tell it, or to give it back.

use crate::rules::play::{Play, by};
use crate::world::Holdings;
use shiver_sdk::{ActorId, Id, ItemId, Text};
use std::collections::BTreeMap;

const PLAYER: ActorId = ActorId::PLAYER;
/// The most changes that are told of.
const TOLD: usize = 32;

impl Play<'_> {
    /// In a few words each, how the player differs from `before`, and the monsters made since the
    /// id `first_new` was free.
    pub(super) fn changes_since(&self, before: &Holdings, first_new: u32) -> Vec<Text> {
        let (now, defs) = (self.world.holdings(), &self.world.defs);
        let stats = now.stats.iter().zip(&before.stats).rev().filter(|(now, before)| now != before);
        let stats = stats.map(|((id, now), (_, before))| {
            format!("{:+} {}", i64::from(*now) - i64::from(*before), defs.stats.name(id))
        });
        let mut items: BTreeMap<&Id, i32> = BTreeMap::new();
        for (purse, sign) in [(&now, 1), (before, -1)] {
            purse.items.iter().for_each(|(_, kind)| *items.entry(kind).or_default() += sign);
        }
        let items = items.into_iter().filter(|&(_, count)| count != 0);
        let items = items.map(|(kind, count)| format!("{count:+} {}", defs.items.name(kind)));
        let statuses =
            [("now", &now, before), ("no longer", before, &now)].map(|(word, has, lacks)| {
                let only = has.statuses.iter().filter(|id| !lacks.statuses.contains(id));
                only.map(move |id| format!("{word} {}", defs.statuses.name(id)))
            });
        let mut monsters: BTreeMap<&Text, u32> = BTreeMap::new();
        for actor in self.world.here.actors.values().rev().take_while(|it| it.id.0 >= first_new) {
            if shiver_sdk::facts::sees(self.world, PLAYER, actor.id) {
                *monsters.entry(&actor.def.about.name).or_default() += 1;
            }
        }
        let monsters = monsters.into_iter().map(|(name, count)| match count {
            1 => format!("{name} appears"),
            _ => format!("{name} appears ×{count}"),
        });
        let all = stats.chain(items).chain(statuses.into_iter().flatten()).chain(monsters);
        all.take(TOLD).map(|change| Text::clipped(&change)).collect()
    }

    /// Restores each stat that is lower than in `purse` and each item that is gone from it, and
    /// takes away each status that it lacks. No behaviour can refuse this.
    pub(super) fn give_back(&mut self, purse: &Holdings) {
        let now = self.world.holdings();
        for status in now.statuses.into_iter().filter(|id| !purse.statuses.contains(id)) {
            self.remove_status(PLAYER, status);
        }
        for (item, kind) in purse.items.iter().filter(|item| !now.items.contains(item)) {
            if self.world.item(*item).is_some() {
                self.move_item(*item, PLAYER.into());
            } else if !self.world.here.items.contains_key(item) {
                let item = ItemId(self.reserve(1));
                self.make_item(item, kind.clone(), PLAYER.into(), None);
            }
        }
        for (stat, had) in &purse.stats {
            self.set_stat(PLAYER, stat.clone(), &by(PLAYER), |has| has.max(*had));
        }
    }
}
