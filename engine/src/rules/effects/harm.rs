//! Effects that hurt and kill.

use super::checker::{Checked, Checker, HIT_POINTS, check_range};
use super::costs::Costs;
use super::rule::{Consequence, EffectContext, EffectRule};
use crate::rules::changes::Changes;
use crate::rules::changes::damage::{Hit, Telling, deal_damage};
use crate::rules::changes::death::{Dying, name_of_owner};
use crate::rules::listeners::Listeners;
use crate::rules::situations::{blow, strike};
use crate::world::World;
use shiver_sdk::abi::{Owner, effect_fields};
use shiver_sdk::{ActorId, Attack, Category, DamageSource, Effect, Topic};

impl EffectRule for effect_fields::Damage {
    fn check(&mut self, checker: &Checker) -> Checked {
        if let Some(kind) = &mut self.kind {
            checker.resolve(Category::Damage, kind)?;
        }
        check_range("damage", self.amount, HIT_POINTS)
    }

    fn apply(&self, changes: &mut Changes, context: &mut EffectContext) {
        let hit = Hit {
            target: self.target,
            amount: self.amount,
            kind: self.kind.clone(),
            dealer: self.by,
            source: self.source,
            telling: Telling::Effect(context.owner),
        };
        context.consequence = deal_damage(changes, hit).map(Consequence::Death);
    }

    fn add_listeners(&self, listeners: &mut Listeners) {
        if let Some(dealer) = self.by {
            listeners.add_actor_for_topic(dealer, Topic::Dealing);
        }
    }
}

impl EffectRule for effect_fields::Attack {
    fn check(&mut self, checker: &Checker) -> Checked {
        if let Some(kind) = &mut self.kind {
            checker.resolve(Category::Damage, kind)?;
        }
        check_range("damage", self.amount, HIT_POINTS)
    }

    fn apply(&self, changes: &mut Changes, context: &mut EffectContext) {
        let Self { attacker, target, amount, kind, source } = self;
        let effect = Effect::attack(*attacker, *target, *amount, kind.clone(), *source);
        let attack = attack_of(changes.world(), &effect, context.owner);
        context.consequence = attack.map(Consequence::Attack);
    }

    fn add_costs(&self, world: &World, costs: &mut Costs) {
        // A blow makes a noise, and its table may have a row for each roll.
        costs.work += 4 + world.here.actors.len() / 64 + world.game.dice.0 as usize / 256;
    }
}

/// The attack that `effect` asks for, if it is an `Attack` and both of its actors are there. `owner`
/// is the owner of the hook that asked.
pub fn attack_of(world: &World, effect: &Effect, owner: &Owner) -> Option<Attack> {
    let Effect::Attack { attacker, target, amount, kind, source, .. } = effect else { return None };
    if *source == DamageSource::Blow {
        return blow(world, *attacker, *target);
    }
    let mut attack = strike(world, *attacker, *target, *source)?;
    attack.amount = *amount;
    attack.kind = kind.clone();
    attack.item = owner.item;
    let is_ability =
        |kind: &_| *source == DamageSource::Ability && world.defs.abilities.get(kind).is_some();
    attack.ability = owner.kind.clone().filter(|kind| is_ability(kind));
    Some(attack)
}

impl EffectRule for effect_fields::Kill {
    fn check(&mut self, _checker: &Checker) -> Checked {
        Ok(())
    }

    fn apply(&self, changes: &mut Changes, context: &mut EffectContext) {
        if changes.spares_player && self.target == ActorId::PLAYER {
            return;
        }
        let cause = name_of_owner(changes.world(), context.owner);
        let dying = Dying::new(self.target, self.by, self.source, cause);
        context.consequence = Some(Consequence::Death(dying));
    }
}
