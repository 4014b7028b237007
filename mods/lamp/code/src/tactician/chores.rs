//! With nobody to fight: dressing, resting, exploring and going down.

use super::Tactics;
use shiver_sdk::prelude::*;

/// For each slot, what it would rather have, the best first.
const TASTES: [&[&str]; 3] = [
    &["spear", "axe", "hammer", "cutlass", "boathook", "dagger"],
    &["mail", "apron", "jerkin", "oilskin"],
    &["signet", "coral_ring", "gull_ring"],
];

impl Tactics<'_> {
    pub fn do_chores(&self) -> Option<Action> {
        let (turn, is_flooding) = (self.turn, self.has("flood_warning") || self.has("drowning"));
        let best =
            TASTES.iter().filter_map(|kinds| kinds.iter().find_map(|kind| self.carried(kind)));
        let is_calm = self.threats(8).next().is_none();
        if let Some(better) = best.into_iter().find(|item| !item.equipped && is_calm) {
            return Some(Action::Equip(better.id));
        }
        let rest_until = |percent| {
            (is_calm && !is_flooding && turn.me().health_percent() < percent)
                .then_some(Action::Wait)
        };
        let stairs = || turn.tiles(Find::kind("core:stairs_down")).pop();
        let descend =
            || self.allowed(Action::Stairs(Way::Down)).or_else(|| self.step_to(stairs()?));
        let escape = || descend().or_else(|| self.using("chart", None));
        let action = (rest_until(80))
            .or_else(|| is_flooding.then(escape)?)
            .or_else(|| turn.explore())
            .or_else(|| rest_until(100))
            .or_else(descend)?;
        Some(self.carefully(action))
    }
}
