//! Works out an actor's stats, gait and faction from its definition, statuses and items.

use super::actor::{Actor, Derived};
use super::id_map::IdMap;
use super::item::Item;
use crate::content::{
    BuiltinStat, BuiltinStatValues, Definitions, GameDef, Scales, StatDef, Stats,
};
use shiver_sdk::facts::Gait;
use shiver_sdk::{Id, ItemId};
use std::sync::LazyLock;

/// The `modifiers` and the `scale` of one status or item.
struct StatChanges<'a> {
    modifiers: &'a Stats,
    scale: &'a Scales,
}

/// What all of an actor's statuses and items together do to one stat.
#[derive(Clone, Copy)]
struct StatAdjustment {
    sum: i64,
    percent: i64,
}

impl StatAdjustment {
    const NONE: Self = Self { sum: 0, percent: 100 };

    fn add(&mut self, amount: i32) {
        self.sum += i64::from(amount);
    }

    fn scale(&mut self, percent: i32) {
        self.percent = self.percent.saturating_mul(percent.into()) / 100;
    }

    /// The base plus every modifier, times every scale, within the stat's own bounds.
    fn applied_to(self, base: i32, def: &StatDef) -> i32 {
        let value = (i64::from(base) + self.sum).saturating_mul(self.percent) / 100;
        value.min(def.max.0.into()).max(def.min.0.into()) as i32
    }
}

/// Everything outside an actor that its stats depend on.
pub(super) struct StatCalculator<'a> {
    pub defs: &'a Definitions,
    pub game: &'a GameDef,
    pub items: &'a IdMap<ItemId, Item>,
    /// With this, only what the player has learnt counts. It says whether an item's kind is known.
    pub only_known: Option<&'a dyn Fn(&Item) -> bool>,
}

impl StatCalculator<'_> {
    /// A stat before modifiers. The actor's own value comes first, then its definition's, then the
    /// game's, and last the stat's default.
    pub fn base(&self, actor: &Actor, stat: &str) -> Option<i32> {
        if stat == "hp" {
            return Some(actor.hp);
        }
        if let Some(&value) = actor.own_stats.get(stat) {
            return Some(value);
        }
        if let Some(amount) = actor.def.stats.get(stat) {
            return Some(amount.0);
        }
        // The `hp` of a definition is also its `max_hp`, unless it gives both.
        if stat == "max_hp"
            && let Some(amount) = actor.def.stats.get("hp")
        {
            return Some(amount.0);
        }
        if let Some(amount) = self.game.stats.get(stat) {
            return Some(amount.0);
        }
        Some(self.defs.stat(stat)?.default.0)
    }

    /// A stat after modifiers and scales.
    pub fn modified(&self, actor: &Actor, stat: &str) -> Option<i32> {
        let mut adjustment = StatAdjustment::NONE;
        for changes in self.stat_changes(actor) {
            if let Some(amount) = changes.modifiers.get(stat) {
                adjustment.add(amount.0);
            }
            if let Some(percent) = changes.scale.get(stat) {
                adjustment.scale(percent.0);
            }
        }
        for (name, amount) in self.own_modifiers(actor) {
            if **name == *stat {
                adjustment.add(*amount);
            }
        }
        Some(adjustment.applied_to(self.base(actor, stat)?, self.defs.stat(stat)?))
    }

    pub fn derive(&self, actor: &Actor) -> Derived {
        Derived {
            builtin_stats: self.builtin_stats(actor),
            gait: self.gait(actor),
            faction: faction(actor),
            shine: self.shine(actor),
        }
    }

    /// What [`Self::modified`] gives for every built-in stat, worked out in one pass.
    fn builtin_stats(&self, actor: &Actor) -> BuiltinStatValues {
        let mut adjustments = [StatAdjustment::NONE; BuiltinStat::ALL.len()];
        for changes in self.stat_changes(actor) {
            for (name, amount) in changes.modifiers {
                if let Some(stat) = BuiltinStat::named(name) {
                    adjustments[stat as usize].add(amount.0);
                }
            }
            for (name, percent) in changes.scale {
                if let Some(stat) = BuiltinStat::named(name) {
                    adjustments[stat as usize].scale(percent.0);
                }
            }
        }
        for (name, amount) in self.own_modifiers(actor) {
            if let Some(stat) = BuiltinStat::named(name) {
                adjustments[stat as usize].add(*amount);
            }
        }
        let mut values = BuiltinStatValues::default();
        for (&stat, adjustment) in BuiltinStat::ALL.iter().zip(adjustments) {
            let base = self.base(actor, stat.name()).unwrap_or_default();
            values[stat] = adjustment.applied_to(base, stat.def());
        }
        values
    }

    /// The ways to move that its kind has, with those that its statuses and items grant.
    fn gait(&self, actor: &Actor) -> Gait {
        let own = actor.def.moves.as_ref().map_or(Gait::WALK, |moves| self.defs.gait(moves));
        let from_statuses = actor.active_statuses(self.defs).flat_map(|(_, def)| &def.moves);
        let from_items = self.items_in_effect(actor).flat_map(|item| &item.def.moves);
        let granted = self.defs.gait(from_statuses.chain(from_items));
        Gait(own.0 | granted.0)
    }

    fn shine(&self, actor: &Actor) -> i32 {
        let overridden = actor.overrides.as_ref().and_then(|own| own.shine);
        let own = overridden.map_or(actor.def.shine.0, i32::from);
        let from_statuses = actor.active_statuses(self.defs).map(|(_, def)| def.shine.0);
        let from_items = self.items_in_effect(actor).map(Item::shine);
        from_statuses.chain(from_items).fold(own, i32::max)
    }

    /// The modifiers in the overrides of the actor and of its items.
    fn own_modifiers<'a>(&'a self, actor: &'a Actor) -> impl Iterator<Item = &'a (Id, i32)> {
        let of_items = self.items_in_effect(actor).flat_map(|item| &item.overrides);
        let all = actor.overrides.iter().chain(of_items);
        let counted = all.filter(|overrides| self.only_known.is_none() || !overrides.is_secret);
        counted.flat_map(|overrides| &overrides.modifiers)
    }

    /// The changes of each of its statuses, and then of each item. The order matters, because each
    /// scale is rounded.
    fn stat_changes<'a>(&'a self, actor: &'a Actor) -> impl Iterator<Item = StatChanges<'a>> {
        let from_statuses = actor
            .active_statuses(self.defs)
            .map(|(_, def)| StatChanges { modifiers: &def.modifiers, scale: &def.scale });
        let from_items = self
            .items_in_effect(actor)
            .map(|item| StatChanges { modifiers: &item.def.modifiers, scale: &item.def.scale });
        from_statuses.chain(from_items)
    }

    fn items_in_effect<'a>(&'a self, actor: &'a Actor) -> impl Iterator<Item = &'a Item> {
        let items = actor.items.iter().filter_map(|id| self.items.get(id));
        items.filter(|item| {
            item.is_in_effect() && self.only_known.is_none_or(|is_known| is_known(item))
        })
    }
}

fn faction(actor: &Actor) -> Id {
    // The monsters share one id, so that a crowd can be told to be allies without comparing texts.
    static MONSTERS: LazyLock<Id> = LazyLock::new(|| "monsters".into());
    match actor.own_faction.as_ref().or(actor.def.faction.as_deref()) {
        Some(faction) => faction.clone(),
        None if actor.is_player() => "player".into(),
        None => MONSTERS.clone(),
    }
}
