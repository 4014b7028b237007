//! The exact odds of a blow, a throw or a use, from the same tables that play draws from. Nothing
//! here changes the world, or reveals the coming roll.

use super::actions::throw_path;
use super::changes::damage::after_resistance;
use super::consequences::damage_of;
use super::effects::{attack_of, fill_in_source};
use super::hook_target::BrainChain;
use super::hooks::{HookCaller, Interceptor, TurnBudget, intercept_effect, rulebook};
use super::legality::usage;
use super::listeners::listeners_of_use;
use super::mods::Mods;
use super::situations;
use crate::world::World;
use shiver_sdk::abi::{Occasion, Owner};
use shiver_sdk::{Action, ActorId, Attack, DamageSource, Effect, Refusal, Roll};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// The odds of several attacks together are worked out only up to this many pairs of amounts.
const MAX_PAIRS: usize = 1 << 16;
/// Where a hook rolls dice of its own, the attack is tried this often, or until `SAMPLING_FUEL` is spent.
const MAX_SAMPLES: u32 = 64;
const SAMPLING_FUEL: u64 = 50_000_000;
/// Each sample counts for this many rolls, however many its table has.
const ROLLS_PER_SAMPLE: u64 = 10_000;

/// The damage of an attack over every roll of the dice.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Odds {
    pub rolls: u64,
    /// How many of the rolls do damage.
    pub hits: u64,
    pub least: i32,
    pub most: i32,
    /// The damage of all the rolls together.
    pub total: u128,
    /// How many of the rolls do the `most`.
    pub rolls_of_most: u64,
    /// Whether these are not exact, since a hook rolls dice of its own.
    pub is_sampled: bool,
}

impl Odds {
    fn of(damage: &Roll) -> Self {
        let mut odds = Self { rolls: damage.total(), most: damage.most(), ..Self::default() };
        for &(amount, rolls) in damage.outcomes().iter().rev() {
            if amount > 0 {
                odds.least = amount;
                if amount == odds.most {
                    odds.rolls_of_most = rolls;
                }
                odds.hits += rolls;
                odds.total += amount as u128 * u128::from(rolls);
            }
        }
        odds
    }

    /// The odds of `try_attack`. They are exact unless a hook that it calls rolls dice.
    fn of_trials(
        world: &World,
        mods: &dyn Mods,
        try_attack: impl Fn(&mut HookCaller) -> Option<Roll>,
    ) -> Option<Self> {
        let mut samples = Vec::new();
        let mut fuel = 0;
        for sample in 0..MAX_SAMPLES {
            let budget = RefCell::new(TurnBudget::for_coming_turn(world));
            samples.push(try_attack(&mut HookCaller::new(world, mods, &budget).sampling(sample))?);
            fuel += budget.borrow().total_fuel();
            if !budget.borrow().may_have_rolled || fuel > SAMPLING_FUEL {
                break;
            }
        }
        if samples.iter().all(|sample| *sample == samples[0]) {
            return Some(Self::of(&samples[0]));
        }
        let mut outcomes = Vec::new();
        for sample in &samples {
            for &(amount, rolls) in sample.outcomes() {
                let share = u128::from(rolls) * u128::from(ROLLS_PER_SAMPLE);
                outcomes.push((amount, share.div_ceil(u128::from(sample.total().max(1))) as u64));
            }
        }
        outcomes.sort_unstable();
        Some(Self { is_sampled: true, ..Self::of(&Roll::weighted(outcomes)) })
    }

    pub fn hit_percent(&self) -> u32 {
        self.percent(self.hits)
    }

    /// The chance of the `most`, which is never rounded down to nothing.
    pub fn percent_of_most(&self) -> u32 {
        self.percent(self.rolls_of_most).max(1)
    }

    fn percent(&self, some_rolls: u64) -> u32 {
        let rolls = u128::from(self.rolls.max(1));
        ((u128::from(some_rolls) * 100 + rolls / 2) / rolls) as u32
    }

    /// How many attacks of average damage take `hp`, if any number does.
    pub fn attacks_to_take(&self, hp: i32) -> Option<u128> {
        if self.total == 0 {
            return None;
        }
        Some((hp as u128 * u128::from(self.rolls)).div_ceil(self.total))
    }
}

/// The odds of a blow by `attacker` at `target`. If the target is in reach and a behaviour would
/// forbid or replace the attack, no roll hits.
pub fn odds(world: &World, mods: &dyn Mods, attacker: ActorId, target: ActorId) -> Odds {
    let Some(blow) = situations::blow(world, attacker, target) else { return Odds::default() };
    let budget = RefCell::new(TurnBudget::for_coming_turn(world));
    let caller = HookCaller::new(world, mods, &budget).previewing();

    let odds = Odds::of_trials(world, mods, |caller| Some(damage_of_attack(caller, &blow)))
        .unwrap_or_default();
    let attack = Action::Attack(target);
    let preview = caller.preview_action(attacker, attack.clone());
    if preview != Ok(attack) && preview != Err(Refusal::OutOfReach) {
        return Odds { rolls: odds.rolls, ..Odds::default() };
    }
    odds
}

/// The odds that the player's throw or use has against `target`. There are none if a hook faults.
pub fn aimed_odds(
    world: &World,
    mods: &dyn Mods,
    action: &Action,
    target: ActorId,
) -> Option<Odds> {
    Odds::of_trials(world, mods, |caller| aimed_damage(caller, world, action, target))
}

fn aimed_damage(
    caller: &mut HookCaller,
    world: &World,
    action: &Action,
    target: ActorId,
) -> Option<Roll> {
    let no_damage = Roll::fixed(0);
    let damage = match caller.preview_action(ActorId::PLAYER, action.clone()) {
        Err(_) => no_damage,
        Ok(Action::Throw(item, aim)) => {
            let is_hit = throw_path(world, world.player().pos, aim).victim == Some(target);
            match situations::throw(world, ActorId::PLAYER, target, world.item(item)?) {
                Some(throw) if is_hit => damage_of_attack(caller, &throw),
                _ => no_damage,
            }
        }
        Ok(action) => damage_of_use(caller, &action, target)?,
    };
    Some(damage)
}

fn damage_of_use(caller: &mut HookCaller, action: &Action, target: ActorId) -> Option<Roll> {
    let usage = usage(caller.world(), ActorId::PLAYER, action).ok()?;
    let mut damage = Roll::fixed(0);
    for behaviour in listeners_of_use(caller.world(), caller.mods(), &usage) {
        let occasion = Occasion::Use(usage.clone().into());
        let reply = caller.call(&behaviour, occasion, BrainChain::default())?.reply;
        if reply.choice.is_some() {
            return Some(Roll::fixed(0));
        }
        for effect in reply.effects.into_iter().filter(|effect| effect.target() == Some(target)) {
            let more = damage_of_request(caller, effect, &behaviour.owner);
            if damage.outcomes().len() * more.outcomes().len() > MAX_PAIRS {
                return None;
            }
            damage = damage + more;
        }
    }
    Some(damage)
}

/// The damage that a use's `effect` does to its own target.
fn damage_of_request(caller: &mut HookCaller, mut effect: Effect, owner: &Owner) -> Roll {
    fill_in_source(&mut effect, DamageSource::Ability);
    if !matches!(effect, Effect::Attack { .. }) {
        return Roll::fixed(hit_points_lost(caller, effect));
    }
    let allowed = intercept_effect(caller, effect);
    match allowed.and_then(|effect| attack_of(caller.world(), &effect, owner)) {
        Some(attack) => damage_of_attack(caller, &attack),
        None => Roll::fixed(0),
    }
}

/// What `attack` takes from its target, once behaviours and resistance have had their say.
fn damage_of_attack(caller: &mut HookCaller, attack: &Attack) -> Roll {
    let table = rulebook::attack_table(caller, attack);
    // Behaviours are asked once for each amount of damage, not once for each row.
    let mut lost_by_amount = BTreeMap::new();
    let mut outcomes = Vec::new();
    for row in &table.rows {
        let mut lost = 0;
        if row.strike.landed() {
            lost = *lost_by_amount
                .entry(row.damage)
                .or_insert_with(|| hit_points_lost(caller, damage_of(attack, &table, row.damage)));
        }
        for effect in row.effects.iter().filter(|effect| effect.target() == Some(attack.target)) {
            let mut effect = effect.clone();
            fill_in_source(&mut effect, attack.source);
            lost = lost.saturating_add(hit_points_lost(caller, effect));
        }
        outcomes.push((lost, row.weight));
    }
    outcomes.sort_unstable();
    Roll::weighted(outcomes)
}

/// What `effect` takes from its target, if it is damage or a kill.
fn hit_points_lost(caller: &mut HookCaller, effect: Effect) -> i32 {
    if !matches!(effect, Effect::Damage { .. } | Effect::Kill { .. }) {
        return 0;
    }
    let aimed_at = effect.target();
    let effect = intercept_effect(caller, effect).filter(|effect| effect.target() == aimed_at);
    let world = caller.world();
    let Some(target) = aimed_at.and_then(|id| world.actor(id)) else { return 0 };
    match effect {
        Some(Effect::Damage { amount, kind, .. }) => {
            after_resistance(world, target, amount, kind.as_ref())
        }
        Some(Effect::Kill { .. }) => target.hp,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::Odds;

    #[test]
    fn the_chance_to_hit_is_rounded_to_the_nearest_percent() {
        let percent = |hits, rolls| Odds { hits, rolls, ..Odds::default() }.hit_percent();
        assert_eq!([percent(1, 3), percent(2, 3), percent(1, 8), percent(0, 0)], [33, 67, 13, 0]);
    }
}
