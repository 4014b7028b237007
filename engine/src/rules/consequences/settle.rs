//! Hands each consequence of an effect to the code for its kind.

use super::attack::DrawnAttack;
use super::death::die;
use super::ending::end_run;
use super::noticing::hear;
use super::runner::HookRunner;
use crate::rules::effects::Consequence;
use shiver_sdk::abi::Owner;

/// `owner` is the owner of the hook that asked for the effect.
pub fn settle<'a>(runner: &mut impl HookRunner<'a>, consequence: Consequence, owner: &Owner) {
    match consequence {
        Consequence::Death(dying) => die(runner, dying),
        Consequence::Attack(attack) => {
            if let Some(drawn) = DrawnAttack::of_effect(runner, attack) {
                drawn.carry_out(runner, owner);
            }
        }
        Consequence::Disturbance { noise, sleepers } => {
            for sleeper in sleepers {
                hear(runner, sleeper, &noise);
            }
        }
        Consequence::Ending { won, text } => end_run(runner, won, text),
    }
}
