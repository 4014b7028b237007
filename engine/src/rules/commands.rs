//! The commands that a run is played with. An error from any of them is a bug in the rules, after
//! which the world is not to be used.

use super::changes::run::queue_encounter;
use super::changes::terrain::look_around;
use super::consequences::{HookRunner, end_run};
use super::dispatcher::{CommandResult, Dispatcher};
use super::effects::{self, Checker, Costs};
use super::encounters::{
    ChoiceCost, choose_option, has_too_many_choices, is_available, open_next_encounter,
    refresh_open_encounter,
};
use super::levels::finish_action;
use super::mods::Mods;
use super::scheduler::{pass_turn, play_turn};
use crate::world::{EncounterTrigger, World, WorldError, WorldEvent};
use shiver_sdk::abi::Owner;
use shiver_sdk::{Action, Effect, Id, Input, Refusal, Text};

/// Plays one turn: the player's `action`, then everyone else who is due. If the action is refused,
/// no turn passes.
pub fn act(
    world: &mut World,
    mods: &dyn Mods,
    action: Action,
) -> Result<CommandResult, WorldError> {
    let mut dispatcher = start_command(world, mods);
    let refusal = play_turn(&mut dispatcher, action).err();
    dispatcher.finish(refusal)
}

/// Answers the open encounter. That takes no turn, unless the encounter says so.
pub fn choose(
    world: &mut World,
    mods: &dyn Mods,
    option: &Id,
    answer: Option<Input>,
) -> Result<CommandResult, WorldError> {
    let mut dispatcher = start_command(world, mods);
    match choose_option(&mut dispatcher, option, answer) {
        Err(refusal) => dispatcher.finish(Some(refusal)),
        Ok(ChoiceCost::Turn) if !dispatcher.is_over() => {
            take_turn_for_choice(&mut dispatcher);
            dispatcher.finish(None)
        }
        Ok(_) => finish_without_turn(dispatcher),
    }
}

fn take_turn_for_choice(dispatcher: &mut Dispatcher) {
    let result = dispatcher.world().encounters.last_result.clone();
    pass_turn(dispatcher);

    let encounters = &dispatcher.world().encounters;
    if !dispatcher.is_over() {
        // The end of a turn clears the result away, and the player has yet to read it.
        if let Some(result) = result.filter(|_| encounters.last_result.is_none()) {
            dispatcher.log().emit(WorldEvent::EncounterResultShown(result.into()));
        }
        refresh_open_encounter(dispatcher);
    } else if let Some(open) = &encounters.open {
        let encounter = open.trigger.encounter.clone();
        dispatcher.log().emit(WorldEvent::EncounterEnded { encounter, counts: true });
    }
}

/// Opens the encounter of one of the game's commands. That takes no turn.
pub fn open(
    world: &mut World,
    mods: &dyn Mods,
    encounter: &Id,
) -> Result<CommandResult, WorldError> {
    let is_offered = world.commands().any(|(_, def)| def.opens.as_deref() == Some(encounter));
    let is_possible =
        is_offered && !has_too_many_choices(world) && is_available(world, mods, encounter);
    let mut dispatcher = start_command(world, mods);
    if dispatcher.world().encounters.open.is_some() {
        return dispatcher.finish(Some(Refusal::InEncounter));
    }
    if !is_possible {
        return dispatcher.finish(Some(Refusal::Unable));
    }
    let trigger = EncounterTrigger { encounter: encounter.clone(), ..Default::default() };
    queue_encounter(dispatcher.log(), trigger);
    finish_without_turn(dispatcher)
}

/// Applies an effect from the debug console. That takes no turn.
pub fn conjure(
    world: &mut World,
    mods: &dyn Mods,
    mut effect: Effect,
) -> Result<CommandResult, WorldError> {
    let mut dispatcher = start_command(world, mods);
    // The effect is checked as a mod's would be, since it may come from a recording.
    let checker = Checker { world: dispatcher.world(), mods, mod_id: "" };
    if let Err(why) = effects::check(&mut effect, &checker, &mut Costs::default()) {
        return dispatcher.finish(Some(Refusal::Forbidden(Text::clipped(&why))));
    }
    if effects::new_id(&mut effect).is_some() {
        effects::set_new_id(&mut effect, dispatcher.log().reserve_ids(1));
    }

    if let Effect::StartEncounter { encounter, .. } = effect {
        // The console starts an encounter even if it is not available.
        let trigger = EncounterTrigger { encounter, is_forced: true, ..Default::default() };
        queue_encounter(dispatcher.log(), trigger);
    } else {
        dispatcher.apply_effect(effect, &Owner::default());
    }
    finish_action(&mut dispatcher);
    look_around(dispatcher.log());
    finish_without_turn(dispatcher)
}

/// Ends the run at the player's wish.
pub fn abandon(world: &mut World, mods: &dyn Mods) -> Result<CommandResult, WorldError> {
    let mut dispatcher = start_command(world, mods);
    end_run(&mut dispatcher, false, "You gave up.".into());
    dispatcher.log().emit(WorldEvent::TurnEnded);
    dispatcher.finish(None)
}

/// Every command is labelled with the coming turn, whether or not it takes one.
fn start_command<'a>(world: &'a mut World, mods: &'a dyn Mods) -> Dispatcher<'a> {
    let turn = world.turn + 1;
    Dispatcher::new(world, mods, turn)
}

/// Ends a command that takes no turn, unless it has ended the run: that always counts as a turn.
fn finish_without_turn(mut dispatcher: Dispatcher) -> Result<CommandResult, WorldError> {
    open_next_encounter(&mut dispatcher);
    if dispatcher.world().is_over() {
        dispatcher.log().emit(WorldEvent::TurnEnded);
    }
    dispatcher.finish(None)
}
