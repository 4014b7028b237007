//! One whole turn, which the player's action sets going.

use super::monster_queue::MAX_ACTIONS_PER_TURN;
use super::monsters::{decide, monsters_act};
use super::turn_end::end_turn;
use crate::content::FirstToAct;
use crate::rules::actions::{TimeCost, take_action};
use crate::rules::changes::terrain::look_around;
use crate::rules::dispatcher::Dispatcher;
use crate::rules::encounters::{open_next_encounter, roll_for_encounter};
use crate::rules::levels::finish_action;
use crate::world::{Pilot, Word, WorldEvent};
use shiver_sdk::wire::{decode, encode};
use shiver_sdk::{Action, ActorId, Refusal};

const PLAYER: ActorId = ActorId::PLAYER;

/// Plays the player's `action`, and then everyone else who is due. If it is refused, no turn
/// passes.
pub fn play_turn(dispatcher: &mut Dispatcher, action: Action) -> Result<(), Refusal> {
    if dispatcher.world().encounters.open.is_some() {
        return Err(Refusal::InEncounter);
    }
    // A mod's actions have crossed the wire, but a program's may hold what could not be recorded.
    if decode::<Action>(&encode(&action)).is_err() {
        return Err(Refusal::OutOfReach);
    }

    let start = dispatcher.world().clock;
    let result = player_acts(dispatcher, action);
    finish_action(dispatcher);
    // A behaviour may refuse the action and also end the run. That counts as the last turn.
    if result.is_err() && !dispatcher.world().is_over() {
        look_around(dispatcher.log());
        open_next_encounter(dispatcher);
        return result;
    }

    finish_turn(dispatcher, start);
    Ok(())
}

/// Plays a turn that the player has spent on a choice. No behaviour can refuse it.
pub fn pass_turn(dispatcher: &mut Dispatcher) {
    let start = dispatcher.world().clock;
    if dispatcher.world().game.first == FirstToAct::Monsters {
        monsters_act(dispatcher, start + 1, 1);
    }
    TimeCost { actor: PLAYER, action: Action::Wait, min_ticks: 0 }.spend(dispatcher);
    finish_turn(dispatcher, start);
}

/// Everything that follows the player's action, which began when the clock read `start`.
fn finish_turn(dispatcher: &mut Dispatcher, start: u64) {
    let now = dispatcher.world().clock;
    let min_ticks = (now - start).div_ceil(MAX_ACTIONS_PER_TURN) as u32;
    monsters_act(dispatcher, now, min_ticks);
    end_turn(dispatcher);

    let saw_new_cell = look_around(dispatcher.log());
    let has_explored =
        saw_new_cell && matches!(dispatcher.world().player().last_action, Action::Move(_));
    dispatcher.log().emit(WorldEvent::TurnEnded);
    open_next_encounter(dispatcher);
    if has_explored {
        roll_for_encounter(dispatcher);
    }
}

/// The player's part of the turn. Once something else has happened in it, a refused action costs
/// the turn as a wait would.
fn player_acts(dispatcher: &mut Dispatcher, mut action: Action) -> Result<(), Refusal> {
    let pilot = dispatcher.world().pilot();
    let monsters_go_first = dispatcher.world().game.first == FirstToAct::Monsters;

    if monsters_go_first {
        // An action that would be refused anyway must not let the monsters move.
        let intended = if pilot == Pilot::Commands { action.clone() } else { Action::Wait };
        dispatcher.caller().preview_action(PLAYER, intended)?;
        let deadline = dispatcher.world().clock + 1;
        monsters_act(dispatcher, deadline, 1);
    }

    let world = dispatcher.world();
    let helplessness = world.helpless_status_name(world.player()).cloned();
    let is_helpless = helplessness.is_some();
    if let Some(state) = helplessness
        && !dispatcher.is_over()
    {
        let words = [("state", Word::Plain(state))];
        dispatcher.log().say_if_seen(PLAYER, "{a} {a:are|is} {state}.", words);
        action = Action::Wait;
    } else if let Pilot::Brain(_) = pilot {
        action = decide(dispatcher, PLAYER);
    }

    let result = take_action(dispatcher, PLAYER, action.clone(), 0);
    let has_turn_begun = monsters_go_first || pilot != Pilot::Commands || is_helpless;
    match result {
        Err(refusal) if has_turn_begun => {
            TimeCost { actor: PLAYER, action, min_ticks: 0 }.waste(dispatcher, refusal);
            Ok(())
        }
        result => result,
    }
}
