//! How an actor's stats come about.

use super::{Actor, Item, Roster};
use crate::content::{BuiltinStat, Definitions, GameDef, Numbers, Scales, StatDef, Stats};
use shiver_sdk::facts::Gait;
use shiver_sdk::{Id, ItemId};

/// What follows from an actor's definition, statuses and items, kept so that a turn need not work
/// it out again.
#[derive(Debug, Clone)]
pub struct Derived {
    pub(super) numbers: Numbers,
    pub gait: Gait,
    pub faction: Id,
}

impl Default for Derived {
    fn default() -> Self {
        Self { numbers: Numbers::default(), gait: Gait::WALK, faction: Id::default() }
    }
}

/// What statuses and items do to one stat, all told.
#[derive(Clone, Copy)]
struct Tally {
    sum: i64,
    percent: i64,
}

impl Tally {
    const NOTHING: Self = Self { sum: 0, percent: 100 };

    fn add(&mut self, amount: i32) {
        self.sum += i64::from(amount);
    }

    fn scale(&mut self, percent: i32) {
        self.percent = self.percent.saturating_mul(percent.into()) / 100;
    }

    fn on(self, base: i32, def: &StatDef) -> i32 {
        let value = (i64::from(base) + self.sum).saturating_mul(self.percent) / 100;
        value.min(def.max.0.into()).max(def.min.0.into()) as i32
    }
}

/// What an actor's stats are worked out from.
pub(super) struct Sources<'a> {
    pub defs: &'a Definitions,
    pub game: &'a GameDef,
    pub items: &'a Roster<ItemId, Item>,
}

impl Sources<'_> {
    fn items_in_effect<'a>(&'a self, actor: &'a Actor) -> impl Iterator<Item = &'a Item> {
        actor.items.iter().filter_map(|id| self.items.get(id)).filter(|item| item.is_in_effect())
    }

    pub fn base(&self, actor: &Actor, stat: &str) -> Option<i32> {
        let given = |stats: &Stats, stat: &str| stats.get(stat).map(|amount| amount.0);
        if stat == "hp" {
            return Some(actor.hp);
        }
        (actor.own_stats.get(stat).copied())
            .or_else(|| given(&actor.def.stats, stat))
            .or_else(|| given(&actor.def.stats, "hp").filter(|_| stat == "max_hp"))
            .or_else(|| given(&self.game.stats, stat))
            .or_else(|| Some(self.defs.stat(stat)?.default.0))
    }

    /// The `modifiers` and the `scale` of each of its statuses, and then of each item.
    fn changes<'a>(&'a self, actor: &'a Actor) -> impl Iterator<Item = (&'a Stats, &'a Scales)> {
        let statuses = actor.live_statuses(self.defs).map(|(_, def)| (&def.modifiers, &def.scale));
        statuses.chain(self.items_in_effect(actor).map(|it| (&it.def.modifiers, &it.def.scale)))
    }

    /// The base plus every modifier, times every scale, within the stat's own bounds.
    pub fn modified(&self, actor: &Actor, stat: &str) -> Option<i32> {
        let mut tally = Tally::NOTHING;
        for (modifiers, scale) in self.changes(actor) {
            modifiers.get(stat).into_iter().for_each(|amount| tally.add(amount.0));
            scale.get(stat).into_iter().for_each(|percent| tally.scale(percent.0));
        }
        Some(tally.on(self.base(actor, stat)?, self.defs.stat(stat)?))
    }

    /// The same for every built-in stat, in one pass.
    fn numbers(&self, actor: &Actor) -> Numbers {
        let (mut tallies, mut numbers) =
            ([Tally::NOTHING; BuiltinStat::ALL.len()], Numbers::default());
        let place = |stat: &str| BuiltinStat::named(stat).map(|stat| stat as usize);
        for (modifiers, scale) in self.changes(actor) {
            for (stat, amount) in modifiers {
                place(stat).into_iter().for_each(|at| tallies[at].add(amount.0));
            }
            for (stat, percent) in scale {
                place(stat).into_iter().for_each(|at| tallies[at].scale(percent.0));
            }
        }
        for (&stat, tally) in BuiltinStat::ALL.iter().zip(tallies) {
            numbers[stat] = tally.on(self.base(actor, stat.name()).unwrap_or_default(), stat.def());
        }
        numbers
    }

    pub fn derive(&self, actor: &Actor) -> Derived {
        let own = actor.def.moves.as_ref().map_or(Gait::WALK, |moves| self.defs.gait(moves));
        let statuses = actor.live_statuses(self.defs).flat_map(|(_, def)| &def.moves);
        let granted = self
            .defs
            .gait(statuses.chain(self.items_in_effect(actor).flat_map(|item| &item.def.moves)));
        let faction = actor.own_faction.as_ref().or(actor.def.faction.as_deref()).cloned();
        let faction =
            faction.unwrap_or_else(|| if actor.is_player() { "player" } else { "monsters" }.into());
        Derived { numbers: self.numbers(actor), gait: Gait(own.0 | granted.0), faction }
    }
}
