//! A game's own rules. Shows an attack table made from dice, and noticing.

use shiver_sdk::prelude::*;

/// A blow that wins by this much is critical, and stuns.
const CRITICAL_MARGIN: i32 = 12;

struct Opposed;

impl Rules for Opposed {
    const TOPICS: &[Topic] = &[Topic::AttackTable, Topic::NoticeChance];

    /// Each side rolls a d20 and adds its skill. A hit does one die of `attack`, less one of `armour`.
    fn attack_table(cx: &Context, attack: &Attack) -> AttackTable {
        if attack.source != DamageSource::Blow {
            return standard::attack_table(cx, attack);
        }
        let stat = |actor, name| cx.stat(actor, name).unwrap_or(0);
        let effort = |actor| Roll::dice(1, 20) + stat(actor, "skill");
        let margin = effort(attack.attacker) - effort(attack.target);
        let force = Roll::dice(1, stat(attack.attacker, "attack"));
        let damage = (force - Roll::dice(1, stat(attack.target, "armour"))).at_least(0);

        let mut table = AttackTable::new();
        for &(margin, margin_weight) in margin.outcomes() {
            for &(damage, damage_weight) in damage.outcomes() {
                let row = match margin {
                    ..=0 => AttackRow::miss(),
                    CRITICAL_MARGIN.. => AttackRow::critical(damage)
                        .then(cx, || cx.add_status(attack.target, "core:stunned", 1)),
                    _ if damage == 0 => AttackRow::block(),
                    _ => AttackRow::hit(damage),
                };
                table = table.row(margin_weight * damage_weight, row);
            }
        }
        table
    }

    /// Only a noise wakes a sleeper, and these blows make none.
    fn notice_chance(cx: &Context, notice: &Notice) -> i32 {
        if notice.noise.is_some() { standard::notice_chance(cx, notice) } else { 0 }
    }
}

shiver_sdk::export!(Opposed);

#[cfg(test)]
mod tests {
    use super::*;
    use shiver_sdk::kit::Map;

    #[test]
    fn equals_hit_each_other_less_than_half_the_time() {
        let table = Map::new("@s").stat('@', "attack", 4).attack_table::<Opposed>('@', 's');
        assert_eq!(table.damage().chance(|damage| damage > 0), 48);
    }
}
