//! One command: scheduling, actions, effects and combat. Mods are reached through [`Mods`] alone.

mod acting;
mod console;
mod dice;
mod effects;
mod encounters;
mod hooks;
mod levels;
mod mods;
mod play;
mod reload;
mod seeing;
mod things;
mod turn;

pub use acting::{Odds, check, explain, foresee, odds, splash, usage};
pub use dice::DiceKey;
pub use encounters::{chances, is_available, is_eligible};
pub use hooks::call_again;
pub use levels::{Opening, begin};
pub use mods::{CallFailure, CallOptions, CallResult, LogEntry, Mods, QueryHandler, TopicSet};
pub use play::Played;
pub use reload::{migrate, reload};

use crate::world::{Impossible, World, WorldEvent};
use shiver_sdk::{Action, Effect, Id};

/// Plays one turn: the player's `action`, then everyone else due. If the action is refused, no
/// turn passes. An error is a bug in the rules, after which the world is not to be used.
pub fn act(world: &mut World, mods: &dyn Mods, action: Action) -> Result<Played, Impossible> {
    let turn = world.turn + 1;
    let mut play = play::Play::new(world, mods, turn);
    let refusal = play.take_turn(action).err();
    play.finish(refusal)
}

/// Answers the open encounter. That takes no turn, and is labelled with the coming one.
pub fn choose(world: &mut World, mods: &dyn Mods, option: &Id) -> Result<Played, Impossible> {
    let turn = world.turn + 1;
    let mut play = play::Play::new(world, mods, turn);
    let refusal = play.choose(option).err();
    play.finish(refusal)
}

/// Lands an effect from the debug console. That takes no turn.
pub fn conjure(world: &mut World, mods: &dyn Mods, effect: Effect) -> Result<Played, Impossible> {
    let turn = world.turn + 1;
    let mut play = play::Play::new(world, mods, turn);
    let refusal = play.conjure(effect).err();
    play.finish(refusal)
}

/// Ends the run at the player's wish.
pub fn abandon(world: &mut World, mods: &dyn Mods) -> Result<Played, Impossible> {
    let turn = world.turn + 1;
    let mut play = play::Play::new(world, mods, turn);
    play.end_run(false, "You gave up.".into());
    play.emit(WorldEvent::TurnEnded);
    play.finish(None)
}
