//! Effects on an actor's hit points, stats and statuses.

use super::checker::{Checked, Checker, DURATION, check_range};
use super::rule::{EffectContext, EffectRule};
use crate::content::BuiltinStat;
use crate::rules::changes::Changes;
use crate::rules::changes::damage::{Hit, HitSource, deal_damage};
use crate::rules::changes::stats::change_stat;
use crate::rules::changes::statuses::{add_status, remove_status};
use crate::rules::listeners::Listeners;
use shiver_sdk::abi::effect_fields;
use shiver_sdk::{Category, Topic};
use std::ops::RangeInclusive;

const HIT_POINTS: RangeInclusive<i64> = 0..=200_000_000;

impl EffectRule for effect_fields::Damage {
    fn check(&mut self, checker: &Checker) -> Checked {
        if let Some(kind) = &mut self.kind {
            checker.resolve(Category::Damage, kind)?;
        }
        check_range("damage", self.amount, HIT_POINTS)
    }

    fn apply(&self, changes: &mut Changes, context: &mut EffectContext) {
        let hit = Hit {
            target: self.target,
            amount: self.amount,
            kind: self.kind.clone(),
            dealer: self.by,
            source: HitSource::Effect(context.owner),
        };
        context.experience = deal_damage(changes, hit);
    }

    fn add_listeners(&self, listeners: &mut Listeners) {
        if let Some(dealer) = self.by {
            listeners.add_actor_for_topic(dealer, Topic::Dealing);
        }
    }
}

impl EffectRule for effect_fields::Heal {
    fn check(&mut self, _checker: &Checker) -> Checked {
        check_range("healing", self.amount, HIT_POINTS)
    }

    fn apply(&self, changes: &mut Changes, context: &mut EffectContext) {
        let stat = BuiltinStat::Hp.name().into();
        change_stat(changes, self.target, stat, context.owner, |hp| hp.saturating_add(self.amount));
    }
}

impl EffectRule for effect_fields::ChangeStat {
    fn check(&mut self, checker: &Checker) -> Checked {
        checker.resolve(Category::Stat, &mut self.stat)
    }

    fn apply(&self, changes: &mut Changes, context: &mut EffectContext) {
        let stat = self.stat.clone();
        change_stat(changes, self.target, stat, context.owner, |old| old.saturating_add(self.by));
    }
}

impl EffectRule for effect_fields::SetStat {
    fn check(&mut self, checker: &Checker) -> Checked {
        checker.resolve(Category::Stat, &mut self.stat)
    }

    fn apply(&self, changes: &mut Changes, context: &mut EffectContext) {
        change_stat(changes, self.target, self.stat.clone(), context.owner, |_| self.value);
    }
}

impl EffectRule for effect_fields::AddStatus {
    fn check(&mut self, checker: &Checker) -> Checked {
        check_range("a duration", self.turns.unwrap_or(0), DURATION)?;
        checker.resolve(Category::Status, &mut self.status)
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        let until = self.turns.map(|turns| changes.log.turn() + turns);
        add_status(changes, self.target, self.status.clone(), until);
    }
}

impl EffectRule for effect_fields::RemoveStatus {
    fn check(&mut self, checker: &Checker) -> Checked {
        checker.resolve(Category::Status, &mut self.status)
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        remove_status(changes, self.target, self.status.clone());
    }
}
