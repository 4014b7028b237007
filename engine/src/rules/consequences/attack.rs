//! Draws one row of an attack's table, and makes it happen.

use super::death::die;
use super::runner::HookRunner;
use crate::content::GameDef;
use crate::rules::changes::actors::expose;
use crate::rules::changes::damage::{CombatMessage, Hit, Telling, deal_damage};
use crate::rules::dice::DiceKey;
use crate::rules::effects::fill_in_source;
use crate::rules::hook_target::actor_as_owner;
use crate::rules::hooks::{intercept_effect, rulebook};
use shiver_sdk::abi::Owner;
use shiver_sdk::{Attack, AttackRow, AttackTable, DamageSource, Effect, Event, Strike};

/// An attack whose result is known, and has not happened yet.
pub struct DrawnAttack {
    attack: Attack,
    /// The table without its rows.
    table: AttackTable,
    row: AttackRow,
    roll: u64,
}

impl DrawnAttack {
    /// Draws the attack that is its attacker's own action.
    pub fn of_action<'a>(runner: &mut impl HookRunner<'a>, attack: Attack) -> Option<Self> {
        let world = runner.world();
        let key = DiceKey::of(world, world.actor(attack.attacker)?, "attack");
        Self::draw(runner, attack, key)
    }

    /// Draws an attack that an effect asked for. One action can have many of those.
    pub(super) fn of_effect<'a>(runner: &mut impl HookRunner<'a>, attack: Attack) -> Option<Self> {
        let turn = runner.changes().log.turn();
        let world = runner.world();
        let key = DiceKey::of(world, world.actor(attack.attacker)?, "strike")
            .and(attack.target.0)
            .and(turn)
            .and(world.encounters.choices);
        let earlier = runner.count_roll(key);
        Self::draw(runner, attack, key.and(earlier))
    }

    fn draw<'a>(runner: &mut impl HookRunner<'a>, attack: Attack, key: DiceKey) -> Option<Self> {
        let mut table = rulebook::attack_table(runner, &attack);
        let rows = std::mem::take(&mut table.rows);
        let roll = key.dice().below(rows.iter().map(|row| row.weight).sum());
        let mut end_of_row = 0;
        for row in rows {
            end_of_row += row.weight;
            if roll < end_of_row {
                return Some(Self { attack, table, row, roll });
            }
        }
        None
    }

    pub fn has_landed(&self) -> bool {
        self.row.strike.landed()
    }

    /// `owner` is the attacker, or the owner of the hook that asked for the attack.
    pub fn carry_out<'a>(self, runner: &mut impl HookRunner<'a>, owner: &Owner) {
        let Attack { attacker, target, source, .. } = self.attack;
        let Some(target_pos) = runner.world().actor(target).map(|actor| actor.pos) else { return };
        let game = runner.world().game.clone();
        let template = self.row.line.as_deref().unwrap_or_else(|| usual_line(&game, &self.row));
        let message = CombatMessage { actor: attacker, template, roll: self.roll.try_into().ok() };

        let is_blow = source == DamageSource::Blow;
        if is_blow {
            let changes = runner.changes();
            expose(&mut changes.log, attacker);
            expose(&mut changes.log, target);
            changes.announce(Event::attacked(attacker, target, self.row.strike));
        }
        let damage = damage_of(&self.attack, &self.table, self.row.damage);
        if !self.has_landed() {
            message.say(&mut runner.changes().log, target, 0);
        } else if is_blow || self.row.line.is_some() {
            land(runner, damage, message);
        } else {
            runner.request_effect(damage, owner);
        }

        let attacker = actor_as_owner(attacker);
        for mut effect in self.row.effects {
            fill_in_source(&mut effect, source);
            runner.request_effect(effect, &attacker);
        }
        if self.table.noise > 0 {
            let noise = Effect::noise(target_pos, self.table.noise, "fight".into());
            runner.request_effect(noise, &attacker);
        }
    }
}

/// The effect by which a row of `table` does `amount` of damage.
pub fn damage_of(attack: &Attack, table: &AttackTable, amount: i32) -> Effect {
    let kind = table.kind.as_ref().or(attack.kind.as_ref()).cloned();
    Effect::damage(attack.target, amount, kind, Some(attack.attacker), attack.source)
}

/// Lets behaviours change or refuse `damage`, and applies what is left of it with `message`.
fn land<'a>(runner: &mut impl HookRunner<'a>, damage: Effect, message: CombatMessage) {
    let aimed_at = damage.target().unwrap_or_default();
    let effect = intercept_effect(runner, damage);
    if let Some(Effect::Damage { target, amount, kind, by, source, .. }) = effect {
        let hit =
            Hit { target, amount, kind, dealer: by, source, telling: Telling::Attack(message) };
        if let Some(dying) = deal_damage(runner.changes(), hit) {
            die(runner, dying);
        }
        return;
    }

    let no_effect = CombatMessage { template: "{a} {a:hit|hits} {b}, to no effect.", ..message };
    no_effect.say(&mut runner.changes().log, aimed_at, 0);
    if let Some(replacement) = effect {
        runner.apply_effect(replacement, &actor_as_owner(message.actor));
    }
}

/// The game's own words for a row that has none, or else the usual ones.
fn usual_line<'a>(game: &'a GameDef, row: &AttackRow) -> &'a str {
    let blows = &game.blows;
    match row.strike {
        Strike::Miss => blows.miss.as_deref().unwrap_or("{a} {a:miss|misses} {b}."),
        Strike::Block => blows.block.as_deref().unwrap_or("{b} {b:block|blocks} {a}."),
        Strike::Critical => {
            blows.critical.as_deref().unwrap_or("{a} {a:hit|hits} {b} critically for {n}!")
        }
        _ => {
            let own = if row.is_high { &blows.high } else { &blows.low };
            own.as_deref().unwrap_or("{a} {a:hit|hits} {b} for {n}.")
        }
    }
}
