//! The trait that every effect implements.

use super::checker::{Checked, Checker};
use super::costs::Costs;
use crate::rules::changes::Changes;
use crate::rules::changes::death::Dying;
use crate::rules::listeners::Listeners;
use crate::world::World;
use shiver_sdk::abi::Owner;
use shiver_sdk::{ActorId, Attack, Noise, Text};

/// All that the rules know about one effect. It is implemented for the struct of the effect's
/// fields in `shiver_sdk::abi::effect_fields`. Most effects need only `check` and `apply`.
#[diagnostic::on_unimplemented(
    message = "the effect `{Self}` has no rule",
    note = "write `impl EffectRule` for it beside those like it, in engine/src/rules/effects"
)]
pub trait EffectRule {
    /// Refuses values that a mod may not ask for, and writes each name in full, as `mod:name`. An
    /// error is the hook's fault, and nothing in its reply happens.
    fn check(&mut self, checker: &Checker) -> Checked;

    /// Makes the effect happen. The actor that `Effect::target` names is known to be there, but
    /// anything else may have gone since the effect was checked.
    fn apply(&self, changes: &mut Changes, context: &mut EffectContext);

    /// Adds what the effect costs besides the one unit of work that every effect does.
    fn add_costs(&self, _world: &World, _costs: &mut Costs) {}

    /// Adds the behaviours that may change or refuse the effect, ahead of its target's own.
    fn add_listeners(&self, _listeners: &mut Listeners) {}

    /// The id that the effect gives to the actor or item that it makes.
    fn new_id(&mut self) -> Option<&mut u32> {
        None
    }

    /// Whether the effect is its mod's own business, so that no behaviour hears of it.
    fn is_private(&self) -> bool {
        false
    }
}

/// What is known about one effect as it is applied, besides its fields.
pub struct EffectContext<'a> {
    /// The owner of the hook that asked for the effect.
    pub owner: &'a Owner,
    /// What is to follow the effect at once.
    pub consequence: Option<Consequence>,
}

/// What an effect leads to that only hooks can decide.
pub enum Consequence {
    Death(Dying),
    Attack(Attack),
    /// These sleepers have heard the noise.
    Disturbance {
        noise: Noise,
        sleepers: Vec<ActorId>,
    },
    Ending {
        won: bool,
        text: Text,
    },
}
