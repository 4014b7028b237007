//! Checks the table that a game's rules have given for an attack.

use crate::rules::effects::{
    self, Checked, Checker, Costs, DISTANCE, HIT_POINTS, MAX_EFFECTS, check_count, check_range,
};
use shiver_sdk::{AttackTable, Category, Effect, Strike};

/// The standard rules can have a row for each of 10,001 rolls.
const MAX_ROWS: usize = 16_384;
const MAX_TOTAL_WEIGHT: u128 = 1 << 62;

/// Every row's effects are added to `costs`, since any of them may be drawn.
pub fn check_table(checker: &Checker, table: &mut AttackTable, costs: &mut Costs) -> Checked {
    check_count("rows in a table", table.rows.len(), MAX_ROWS)?;
    let total: u128 = table.rows.iter().map(|row| u128::from(row.weight)).sum();
    if !(1..=MAX_TOTAL_WEIGHT).contains(&total) {
        return Err(format!("a table's weights add up to {total}, and the limits are 1 and 2^62"));
    }
    check_range("a range", table.noise, DISTANCE)?;
    if let Some(kind) = &mut table.kind {
        checker.resolve(Category::Damage, kind)?;
    }

    let effect_count = table.rows.iter().map(|row| row.effects.len()).sum();
    check_count("effects in one table", effect_count, MAX_EFFECTS)?;
    let mut most_work = 0;
    for row in &mut table.rows {
        if row.strike == Strike::Unknown {
            return Err("this host does not know that strike".into());
        }
        check_range("damage", row.damage, HIT_POINTS)?;
        for effect in &mut row.effects {
            if matches!(effect, Effect::Attack { .. }) {
                return Err(
                    "a row cannot strike again, or the table's odds would not be exact".into()
                );
            }
            effects::check(effect, checker, costs)?;
        }
        most_work = most_work.max(std::mem::take(&mut costs.work));
    }
    // Only one row is drawn, so the host has only that one's work to do.
    costs.work = most_work;
    Ok(())
}
