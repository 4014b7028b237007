//! Finds an effect's rule, and calls it.

use super::checker::{Checked, Checker, unknown};
use super::costs::Costs;
use super::rule::{Consequence, EffectContext, EffectRule};
use crate::rules::changes::Changes;
use crate::rules::hook_target::HookTarget;
use crate::rules::listeners::Listeners;
use crate::rules::mods::Mods;
use crate::world::World;
use shiver_sdk::abi::Owner;
use shiver_sdk::wire::Visitor;
use shiver_sdk::{DamageSource, Effect, Topic};

/// Calls `job` with the rule of `effect`, or returns `None` if the effect is `Unknown`.
///
/// This does not compile until every effect in the SDK has an `impl EffectRule`.
fn with_rule<T>(effect: &mut Effect, job: &mut dyn FnMut(&mut dyn EffectRule) -> T) -> Option<T> {
    effect.visit(RuleVisitor(job))
}

struct RuleVisitor<'a, T>(&'a mut dyn FnMut(&mut dyn EffectRule) -> T);

impl<Fields: EffectRule, T> Visitor<Fields, T> for RuleVisitor<'_, T> {
    fn visit(self, fields: &mut Fields) -> T {
        (self.0)(fields)
    }
}

/// Checks an effect that a mod asked for, writes its names in full, and adds its costs to `costs`.
pub fn check(effect: &mut Effect, checker: &Checker, costs: &mut Costs) -> Checked {
    let checked = with_rule(effect, &mut |rule| {
        rule.check(checker)?;
        costs.work += 1;
        rule.add_costs(checker.world, costs);
        if let Some(id) = rule.new_id() {
            costs.new_ids.push(*id);
        }
        Ok(())
    });
    checked.unwrap_or_else(|| Err(unknown("effect")))
}

/// Whether the actor that `effect` is aimed at has gone.
pub fn is_pointless(world: &World, effect: &Effect) -> bool {
    effect.target().is_some_and(|target| world.actor(target).is_none())
}

/// Makes a checked effect happen, without asking any behaviour.
#[must_use]
pub fn apply(mut effect: Effect, changes: &mut Changes, owner: &Owner) -> Option<Consequence> {
    if changes.log.is_over() || is_pointless(changes.world(), &effect) {
        return None;
    }
    let mut context = EffectContext { owner, consequence: None };
    with_rule(&mut effect, &mut |rule| rule.apply(changes, &mut context));
    context.consequence
}

/// The behaviours that may change or refuse `effect`, in the order in which they are asked.
pub fn listeners_of_effect(world: &World, mods: &dyn Mods, effect: &mut Effect) -> Vec<HookTarget> {
    if is_private(effect) {
        return Vec::new();
    }
    let mut listeners = Listeners::new(world, mods, Topic::Effect);
    with_rule(effect, &mut |rule| rule.add_listeners(&mut listeners));
    if let Some(target) = effect.target() {
        listeners.add_actor(target);
    }
    listeners.add_global();
    listeners.into_targets()
}

pub fn is_private(effect: &mut Effect) -> bool {
    with_rule(effect, &mut |rule| rule.is_private()) == Some(true)
}

/// The id that `effect` gives to the actor or item that it makes.
pub fn new_id(effect: &mut Effect) -> Option<u32> {
    with_rule(effect, &mut |rule| rule.new_id().copied()).flatten()
}

/// Changes the id that `effect` gives to what it makes, if it makes anything.
pub fn set_new_id(effect: &mut Effect, id: u32) {
    with_rule(effect, &mut |rule| {
        if let Some(old) = rule.new_id() {
            *old = id;
        }
    });
}

/// What `effect` says that it comes from, if it is one that does harm.
pub fn source_of(effect: &mut Effect) -> Option<&mut DamageSource> {
    match effect {
        Effect::Damage { source, .. }
        | Effect::Attack { source, .. }
        | Effect::Kill { source, .. } => Some(source),
        _ => None,
    }
}

/// Makes `effect` come from `usual`, if it does harm and does not say what from.
pub fn fill_in_source(effect: &mut Effect, usual: DamageSource) {
    if let Some(source @ DamageSource::Unknown) = source_of(effect) {
        *source = usual;
    }
}
