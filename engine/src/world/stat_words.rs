//! What the player is told of a stat, and of a change to it.

use super::WorldState;
use crate::content::{BuiltinStat, Ref};
use shiver_sdk::{Id, Text};

impl WorldState {
    /// What the player calls `stat`.
    pub fn stat_name(&self, stat: &Id) -> Text {
        match self.game.stat_names.get(&Ref::from(stat.clone())) {
            Some(name) => name.clone(),
            None => self.defs.stats.name(stat),
        }
    }

    /// Such as "+2 damage" or "heals faster".
    pub fn stat_change(&self, stat: &Id, amount: i64) -> String {
        if let Some(def) = self.defs.stats.get_even_if_absent(stat)
            && let Some(words) = if amount > 0 { &def.more } else { &def.less }
        {
            return words.replace("{n}", &amount.unsigned_abs().to_string());
        }
        let is_renamed = self.game.stat_names.contains_key(&Ref::from(stat.clone()));
        // These stats count rolls, of which a game has as many as it likes.
        let rolls = f64::from(self.game.dice.0) + 1.0;
        let percent = (amount as f64 * 100.0 / rolls).round() as i64;
        match BuiltinStat::named(stat).filter(|_| !is_renamed) {
            Some(BuiltinStat::Attack) => format!("{amount:+} damage"),
            Some(BuiltinStat::Spread) => format!("{amount:+} damage at best"),
            Some(BuiltinStat::Miss) => format!("{:+}% to hit", -percent),
            Some(BuiltinStat::Block) => format!("{percent:+}% to block"),
            Some(BuiltinStat::Crit) => format!("{percent:+}% critical hits"),
            Some(BuiltinStat::CritMultiplier) => {
                format!("{amount:+} times the damage when critical")
            }
            Some(BuiltinStat::Speed) => format!("{amount:+}% speed"),
            Some(BuiltinStat::Darkvision) => format!("{amount:+} sight in the dark"),
            Some(BuiltinStat::Capacity) => format!("{amount:+} room in the pack"),
            Some(BuiltinStat::Dig) => if amount > 0 { "can dig" } else { "cannot dig" }.into(),
            _ => format!("{amount:+} {}", self.stat_name(stat)),
        }
    }
}
