//! The standard rules, which a game has wherever its own [`Rules`](crate::Rules) say nothing.
//!
//! A game's own rules can call these, and change what they give. Each reads stats through
//! [`ReadStats`], which a [`Context`] implements. The host runs this same code for a game that names
//! no rules.

use crate::{
    ActorId, Attack, AttackRow, AttackTable, Context, DamageSource, Death, Effect, Effort, Notice,
};

/// How many cells the sound of a blow carries.
const BLOW_NOISE: i32 = 4;

/// All that the standard rules need to know of the world.
pub trait ReadStats {
    /// A stat of `actor` with its modifiers, or 0 if there is no such actor.
    fn read_stat(&self, actor: ActorId, stat: &str) -> i32;
}

impl ReadStats for Context<'_> {
    fn read_stat(&self, actor: ActorId, stat: &str) -> i32 {
        self.stat(actor, stat).unwrap_or(0)
    }
}

/// A blow is one roll from 0 to the game's `dice`. From 0 upward, the rolls miss (the attacker's
/// `miss`), are blocked (the target's `block`), hit for more and more (`attack` to
/// `attack + spread`), and are critical (`crit`, `crit_multiplier`). `armour` is taken off.
///
/// A throw or an ability always hits, for its own amount.
pub fn attack_table(stats: &impl ReadStats, attack: &Attack) -> AttackTable {
    if attack.source != DamageSource::Blow {
        return AttackTable::new().row(1, AttackRow::hit(attack.amount));
    }
    let of_attacker = |stat| i64::from(stats.read_stat(attack.attacker, stat));
    let of_target = |stat| i64::from(stats.read_stat(attack.target, stat));

    // A target that is asleep or helpless is never missed, and never blocks.
    let mut first_block = 0;
    let mut first_hit = 0;
    if !attack.is_target_helpless {
        first_block = of_attacker("miss");
        first_hit = first_block + of_target("block");
    }
    let rolls = i64::from(attack.dice) + 1;
    let first_critical = (rolls - of_attacker("crit")).max(first_hit);
    let least = of_attacker("attack");
    let spread = of_attacker("spread");
    let armour = of_target("armour");
    // Armour never brings a blow that does any damage below 1.
    let after_armour = |damage: i64| (damage - armour).max(damage.min(1)) as i32;
    let rolls_between = |first: i64, end: i64| (end.min(rolls) - first).max(0) as u64;

    let mut table = AttackTable::new()
        .noise(BLOW_NOISE)
        .row(rolls_between(0, first_block), AttackRow::miss())
        .row(rolls_between(first_block, first_hit), AttackRow::block());

    // The hitting rolls are shared evenly among the amounts, and the upper half of them are high.
    let hitting_rolls = first_critical - first_hit;
    let first_high = (first_hit + first_critical + 1) / 2;
    let mut roll = first_hit;
    while roll < first_critical {
        let extra = (roll - first_hit) * (spread + 1) / hitting_rolls;
        let mut end = first_hit + ((extra + 1) * hitting_rolls + spread) / (spread + 1);
        let is_high = roll >= first_high;
        if !is_high {
            end = end.min(first_high);
        }
        let hit = AttackRow { is_high, ..AttackRow::hit(after_armour(least + extra)) };
        table = table.row(rolls_between(roll, end), hit);
        roll = end;
    }

    let critical = after_armour((least + spread) * of_attacker("crit_multiplier"));
    table.row(rolls_between(first_critical, rolls), AttackRow::critical(critical))
}

/// The ticks that an action takes: its `percent` of an ordinary one, divided by the actor's `speed`.
pub fn action_time(stats: &impl ReadStats, effort: &Effort) -> u32 {
    let speed = stats.read_stat(effort.actor, "speed").max(1) as u64;
    (u64::from(Effort::ORDINARY_TICKS) * u64::from(effort.percent)).div_ceil(speed) as u32
}

/// A noise always wakes a sleeper. One that could see the player wakes with a chance of its
/// `alertness`. Nobody who is hidden is noticed.
pub fn notice_chance(stats: &impl ReadStats, notice: &Notice) -> i32 {
    if notice.noise.is_some() {
        100
    } else if notice.is_in_sight && !notice.is_target_hidden {
        stats.read_stat(notice.observer, "alertness")
    } else {
        0
    }
}

/// The player gains the `exp` of a monster that the player kills.
pub fn on_kill(cx: &Context, death: &Death) {
    if let Some(effect) = reward(cx, death) {
        cx.request(effect);
    }
}

/// The effect that [`on_kill`] requests.
#[doc(hidden)]
pub fn reward(stats: &impl ReadStats, death: &Death) -> Option<Effect> {
    if death.by != Some(ActorId::PLAYER) || death.actor == ActorId::PLAYER {
        return None;
    }
    let exp = stats.read_stat(death.actor, "exp");
    if exp > 0 { Some(Effect::change_stat(ActorId::PLAYER, "exp".into(), exp)) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Strike;
    use proptest::prelude::*;

    #[derive(Debug)]
    struct Fighters {
        miss: i32,
        block: i32,
        crit: i32,
        spread: i32,
        armour: i32,
    }

    impl ReadStats for Fighters {
        fn read_stat(&self, _: ActorId, stat: &str) -> i32 {
            match stat {
                "miss" => self.miss,
                "block" => self.block,
                "crit" => self.crit,
                "spread" => self.spread,
                "armour" => self.armour,
                "attack" => 3,
                _ => 2,
            }
        }
    }

    /// What the manual says that one roll comes to.
    fn row_of_roll(fighters: &Fighters, dice: i32, roll: i32) -> AttackRow {
        let Fighters { miss, block, crit, spread, armour } = *fighters;
        let first_hit = miss + block;
        let last_hit = dice - crit;
        if roll < first_hit {
            return if roll < miss { AttackRow::miss() } else { AttackRow::block() };
        }
        if roll > last_hit {
            return AttackRow::critical(((3 + spread) * 2 - armour).max(1));
        }
        let extra = (roll - first_hit) * (spread + 1) / (last_hit - first_hit + 1);
        let is_high = roll * 2 > first_hit + last_hit;
        AttackRow { is_high, ..AttackRow::hit((3 + extra - armour).max(1)) }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn each_roll_of_a_blow_has_its_place_in_the_table(
            dice in 0..120, miss in 0..50, block in 0..50, crit in 0..70, spread in 0..150, armour in 0..9
        ) {
            let fighters = Fighters { miss, block, crit, spread, armour };
            let mut expected = AttackTable::new().noise(BLOW_NOISE);
            for roll in 0..=dice {
                expected = expected.row(1, row_of_roll(&fighters, dice, roll));
            }
            let attack = Attack { source: DamageSource::Blow, dice, ..Attack::default() };
            prop_assert_eq!(attack_table(&fighters, &attack), expected);
        }
    }

    #[test]
    fn a_throw_ignores_armour_and_never_misses() {
        let fighters = Fighters { miss: 50, block: 50, crit: 0, spread: 0, armour: 5 };
        let throw = Attack { source: DamageSource::Throw, amount: 6, ..Attack::default() };
        let [row] = &attack_table(&fighters, &throw).rows[..] else { panic!() };
        assert_eq!((row.strike, row.damage), (Strike::Hit, 6));
    }
}
