//! What an attack's roll means. Play and the preview of an attack both use this.

use crate::content::BuiltinStat;
use crate::world::{Actor, World};
use shiver_sdk::{ActorId, Effect, Strike};

/// How the rolls of one attacker against one target are divided. From 0 upward they miss, are
/// blocked, hit for more and more damage, and are critical.
pub struct RollBands<'a> {
    attacker: &'a Actor,
    target: &'a Actor,
    first_block: i32,
    first_hit: i32,
    last_hit: i32,
}

/// What one roll comes to, after the target's armour.
pub struct RollResult {
    pub strike: Strike,
    pub damage: i32,
}

impl<'a> RollBands<'a> {
    pub fn new(world: &World, attacker: &'a Actor, target: &'a Actor) -> Self {
        let mut first_block = 0;
        let mut first_hit = 0;
        // A target that is asleep or helpless is never missed, and never blocks.
        if !target.asleep && world.helpless_status_name(target).is_none() {
            first_block = attacker.builtin_stat(BuiltinStat::Miss);
            first_hit = first_block + target.builtin_stat(BuiltinStat::Block);
        }
        let last_hit = world.game.dice.0 - attacker.builtin_stat(BuiltinStat::Crit);
        Self { attacker, target, first_block, first_hit, last_hit }
    }

    pub fn result_of(&self, roll: i32) -> RollResult {
        if roll < self.first_block {
            return RollResult { strike: Strike::Miss, damage: 0 };
        }
        if roll < self.first_hit {
            return RollResult { strike: Strike::Block, damage: 0 };
        }
        let least = self.attacker.builtin_stat(BuiltinStat::Attack);
        let spread = self.attacker.builtin_stat(BuiltinStat::Spread);
        if roll > self.last_hit {
            let damage = (least + spread) * self.attacker.builtin_stat(BuiltinStat::CritMultiplier);
            return RollResult { strike: Strike::Critical, damage: self.after_armour(damage) };
        }
        let hitting_rolls = i64::from(self.last_hit - self.first_hit + 1);
        let extra = i64::from(roll - self.first_hit) * i64::from(spread + 1) / hitting_rolls;
        RollResult { strike: Strike::Hit, damage: self.after_armour(least + extra as i32) }
    }

    /// Whether `roll` is in the upper half of the ordinary hits.
    pub fn is_high(&self, roll: i32) -> bool {
        roll * 2 > self.first_hit + self.last_hit
    }

    /// Armour never brings a blow that does any damage below 1.
    fn after_armour(&self, damage: i32) -> i32 {
        (damage - self.target.builtin_stat(BuiltinStat::Armour)).max(damage.min(1))
    }
}

/// A blow's damage as an effect. Its type is the weapon's, or else the attacker's own.
pub fn damage_effect(world: &World, attacker: &Actor, target: ActorId, amount: i32) -> Effect {
    let mut equipped = world.carried(attacker).filter(|item| item.equipped);
    let weapon_type = equipped.find_map(|item| item.def.damage.as_ref());
    let kind = weapon_type.or(attacker.def.damage.as_ref()).map(|kind| kind.0.clone());
    Effect::damage(target, amount, kind, Some(attacker.id))
}
