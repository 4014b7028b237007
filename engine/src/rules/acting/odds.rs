//! What an attack would do, worked out with the real hooks and without the coming roll.

use super::combat::{blow, judge, resisted};
use crate::rules::Mods;
use crate::rules::hooks::{Hooks, Intercept, Ledger};
use crate::world::World;
use shiver_sdk::{Action, ActorId, Effect, Refusal};
use std::collections::BTreeMap;

/// An attack's results over every roll of the dice.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Odds {
    pub rolls: u32,
    /// How many of the rolls do damage.
    pub hits: u32,
    pub least: i32,
    pub most: i32,
    /// The damage of all the rolls together.
    pub total: u64,
}

impl Odds {
    pub fn hit_percent(&self) -> u32 {
        (self.hits * 100 + self.rolls / 2) / self.rolls.max(1)
    }

    /// How many attacks of average damage take `hp`, if any number does.
    pub fn attacks_to_take(&self, hp: i32) -> Option<u64> {
        (self.total > 0).then(|| (hp as u64 * u64::from(self.rolls)).div_ceil(self.total))
    }
}

/// The odds for `attacker` against `target`. If it is in reach and a behaviour would forbid or
/// replace the attack, no roll hits.
pub fn odds(world: &World, mods: &dyn Mods, attacker: ActorId, target: ActorId) -> Odds {
    let (Some(attacker), Some(target)) = (world.actor(attacker), world.actor(target)) else {
        return Odds::default();
    };
    let ledger = Ledger::new(world, world.turn + 1);
    let mut hooks = Hooks { world, mods, ledger: &ledger, depth: 0, is_preview: true };
    let mut odds = Odds { rolls: world.game.dice.0 as u32 + 1, ..Odds::default() };
    let attack = Action::Attack(target.id);
    match hooks.foresee_action(attacker.id, attack.clone()) {
        Ok(action) if action == attack => {}
        Err(Refusal::OutOfReach) => {}
        _ => return odds,
    }
    let mut rolls_by_amount: BTreeMap<i32, u32> = BTreeMap::new();
    for (strike, amount) in (0..=world.game.dice.0).map(|roll| judge(world, attacker, target, roll))
    {
        *rolls_by_amount.entry(amount).or_default() += u32::from(strike.landed());
    }
    for (amount, rolls) in rolls_by_amount.into_iter().filter(|&(_, rolls)| rolls > 0) {
        let amount = match hooks.intercept_effect(blow(world, attacker, target.id, amount)) {
            Some(Effect::Damage { target: hurt, amount, kind, .. }) if hurt == target.id => {
                resisted(world, target, amount, kind.as_ref())
            }
            _ => 0,
        };
        if amount > 0 {
            odds.least = if odds.hits == 0 { amount } else { odds.least.min(amount) };
            odds.most = odds.most.max(amount);
            odds.hits += rolls;
            odds.total += amount as u64 * u64::from(rolls);
        }
    }
    odds
}

/// What the player's `action` would come to, once behaviours have had their say. It changes nothing.
pub fn foresee(world: &World, mods: &dyn Mods, action: Action) -> Result<Action, Refusal> {
    let ledger = Ledger::new(world, world.turn + 1);
    Hooks { world, mods, ledger: &ledger, depth: 0, is_preview: true }
        .foresee_action(ActorId::PLAYER, action)
}
