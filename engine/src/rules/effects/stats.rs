//! Effects that heal an actor, and change its stats and statuses.

use super::checker::{Checked, Checker, DURATION, HIT_POINTS, check_range};
use super::rule::{Consequence, EffectContext, EffectRule};
use crate::content::BuiltinStat;
use crate::rules::changes::Changes;
use crate::rules::changes::stats::change_stat;
use crate::rules::changes::statuses::{add_status, remove_status};
use shiver_sdk::Category;
use shiver_sdk::abi::effect_fields;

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
        let add = |old: i32| old.saturating_add(self.by);
        let dying = change_stat(changes, self.target, stat, context.owner, add);
        context.consequence = dying.map(Consequence::Death);
    }
}

impl EffectRule for effect_fields::SetStat {
    fn check(&mut self, checker: &Checker) -> Checked {
        checker.resolve(Category::Stat, &mut self.stat)
    }

    fn apply(&self, changes: &mut Changes, context: &mut EffectContext) {
        let dying =
            change_stat(changes, self.target, self.stat.clone(), context.owner, |_| self.value);
        context.consequence = dying.map(Consequence::Death);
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
