//! Lets behaviours refuse or replace an action or an effect before it happens.

use crate::rules::effects::{fill_in_source, listeners_of_effect, source_of};
use crate::rules::hook_target::HookTarget;
use crate::rules::legality::check;
use crate::rules::listeners::listeners_of_action;
use crate::rules::mods::Mods;
use crate::world::World;
use shiver_sdk::abi::{Choice, Occasion};
use shiver_sdk::{Action, ActorId, DamageSource, Effect, Refusal};

/// A way to ask behaviours. In play, what they ask for in return happens; in a preview it does not.
pub trait Interceptor {
    fn world(&self) -> &World;
    fn mods(&self) -> &dyn Mods;
    /// Calls one behaviour or the rules, and returns its choice.
    fn ask(&mut self, behaviour: &HookTarget, occasion: Occasion) -> Option<Choice>;
}

/// What `action` comes to once every behaviour concerned has been asked. Each is shown only an
/// action that the rules allow.
pub fn intercept_action(
    interceptor: &mut impl Interceptor,
    actor: ActorId,
    action: Action,
) -> Result<Action, Refusal> {
    let mut action = check(interceptor.world(), actor, action)?;
    for behaviour in listeners_of_action(interceptor.world(), interceptor.mods(), actor, &action) {
        match interceptor.ask(&behaviour, Occasion::Action(actor, action.clone())) {
            Some(Choice::Refuse(reason)) => return Err(Refusal::Forbidden(reason)),
            Some(Choice::Action(replacement)) => {
                // Being sent into a wall must cost the turn, or a player could try until lucky.
                action = check(interceptor.world(), actor, replacement).unwrap_or(Action::Wait);
            }
            // The behaviour's own effects may have made the action impossible.
            _ => action = check(interceptor.world(), actor, action)?,
        }
    }
    Ok(action)
}

/// What `effect` comes to once every behaviour concerned has been asked, or `None` if one refuses
/// it.
pub fn intercept_effect(interceptor: &mut impl Interceptor, mut effect: Effect) -> Option<Effect> {
    for behaviour in listeners_of_effect(interceptor.world(), interceptor.mods(), &mut effect) {
        match interceptor.ask(&behaviour, Occasion::Effect(effect.clone().into())) {
            Some(Choice::Refuse(_)) => return None,
            Some(Choice::Effect(mut replacement)) => {
                // A module of API level 1 drops the source of the damage that it changes.
                let source = source_of(&mut effect).map_or(DamageSource::Other, |source| *source);
                fill_in_source(&mut replacement, source);
                effect = *replacement;
            }
            _ => {}
        }
    }
    Some(effect)
}
