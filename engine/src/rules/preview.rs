//! What an action would do, worked out with the real hooks and without the coming roll. Nothing
//! here changes the world.

use super::actions::attack_roll::{RollBands, damage_effect};
use super::changes::damage::after_resistance;
use super::hooks::{HookCaller, TurnBudget, intercept_effect};
use super::mods::Mods;
use crate::world::World;
use shiver_sdk::{Action, ActorId, Effect, Refusal};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// What the player's `action` would come to, once behaviours had been asked.
pub fn foresee(world: &World, mods: &dyn Mods, action: Action) -> Result<Action, Refusal> {
    let budget = RefCell::new(TurnBudget::for_coming_turn(world));
    HookCaller::new(world, mods, &budget).preview_action(ActorId::PLAYER, action)
}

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
        if self.total == 0 {
            return None;
        }
        Some((hp as u64 * u64::from(self.rolls)).div_ceil(self.total))
    }

    fn add_hits(&mut self, rolls: u32, damage: i32) {
        self.least = if self.hits == 0 { damage } else { self.least.min(damage) };
        self.most = self.most.max(damage);
        self.hits += rolls;
        self.total += damage as u64 * u64::from(rolls);
    }
}

/// The odds for `attacker` against `target`. If the target is in reach and a behaviour would forbid
/// or replace the attack, no roll hits.
pub fn odds(world: &World, mods: &dyn Mods, attacker: ActorId, target: ActorId) -> Odds {
    let Some(attacker) = world.actor(attacker) else { return Odds::default() };
    let Some(target) = world.actor(target) else { return Odds::default() };
    let budget = RefCell::new(TurnBudget::for_coming_turn(world));
    let mut caller = HookCaller::new(world, mods, &budget).previewing();
    let mut odds = Odds { rolls: world.game.dice.0 as u32 + 1, ..Odds::default() };

    let attack = Action::Attack(target.id);
    let preview = caller.preview_action(attacker.id, attack.clone());
    if preview != Ok(attack) && preview != Err(Refusal::OutOfReach) {
        return odds;
    }

    // Behaviours are asked once for each amount of damage, not once for each roll.
    let bands = RollBands::new(world, attacker, target);
    let mut rolls_by_damage: BTreeMap<i32, u32> = BTreeMap::new();
    for roll in 0..=world.game.dice.0 {
        let result = bands.result_of(roll);
        if result.strike.landed() {
            *rolls_by_damage.entry(result.damage).or_default() += 1;
        }
    }
    for (damage, rolls) in rolls_by_damage {
        let effect =
            intercept_effect(&mut caller, damage_effect(world, attacker, target.id, damage));
        if let Some(Effect::Damage { target: victim, amount, kind, .. }) = effect
            && victim == target.id
        {
            let damage = after_resistance(world, target, amount, kind.as_ref());
            if damage > 0 {
                odds.add_hits(rolls, damage);
            }
        }
    }
    odds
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
