//! What a consequence needs of the dispatcher, which in turn calls on consequences.

use crate::rules::changes::Changes;
use crate::rules::dice::DiceKey;
use crate::rules::hook_target::HookTarget;
use crate::rules::hooks::Interceptor;
use shiver_sdk::Effect;
use shiver_sdk::abi::{Occasion, Owner};

pub trait HookRunner<'a>: Interceptor {
    fn changes(&mut self) -> &mut Changes<'a>;

    /// Lets behaviours change or refuse `effect`, and then applies what is left of it. `owner` is
    /// the owner of the hook that asked for it.
    fn request_effect(&mut self, effect: Effect, owner: &Owner);

    /// Applies an effect without asking any behaviour.
    fn apply_effect(&mut self, effect: Effect, owner: &Owner);

    /// Calls a hook and records its reply, and returns its effects without requesting them. Returns
    /// `None` if it faulted or was not called.
    fn effects_of_hook(&mut self, target: &HookTarget, occasion: Occasion) -> Option<Vec<Effect>>;

    /// Counts a roll with `key`, and returns how many such rolls came before it in this command.
    fn count_roll(&mut self, key: DiceKey) -> u32;
}
