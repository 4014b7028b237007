//! Finds a reason to ask the player before an action is played.

use super::forecast::events_that_remove_secrets;
use super::knowledge::Knowledge;
use super::known_facts::KnownFacts;
use crate::game::Game;
use crate::rules::{self, check, splash, usage};
use crate::world::{Actor, Outcome, World, WorldEvent};
use shiver_sdk::facts::line_of_fire;
use shiver_sdk::{Action, ActorId, Pos, Stance};

/// An action counts as sure to kill if it does so with each of this many sets of dice.
const TRIALS: u64 = 24;

/// The question to ask before `action`, if there is one. `was_just_hurt` says whether the last turn
/// cost the player hit points.
pub fn question_before(game: &Game, action: &Action, was_just_hurt: bool) -> Option<String> {
    let world = game.world();
    let action = check(world, ActorId::PLAYER, action.clone()).ok()?;
    let knowledge = Knowledge::of(world);
    let here = world.player().pos;

    let (verb, destination) = match action {
        Action::Move(dir) => ("That step", here + dir),
        Action::Wait => ("Waiting", here),
        Action::Throw(..) => ("That throw", here),
        Action::Use(..) | Action::Ability(..) => {
            return question_about_friend(game, &knowledge, &action);
        }
        _ => return None,
    };
    // Trying the turn costs as much as playing it, so it is done only where there is some sign of danger.
    let is_in_danger = was_just_hurt
        || matches!(action, Action::Throw(..))
        || knowledge.danger(destination).is_some()
        || knowledge.danger(here).is_some()
        || world.player().active_statuses(&world.defs).any(|(_, def)| !def.perk);
    if is_in_danger && is_sure_to_kill(game, &knowledge, &action) {
        return Some(format!("{verb} will almost surely kill you. Go on?"));
    }

    if knowledge.danger(here).is_none()
        && knowledge.actor_at(destination).is_none()
        && let Some(danger) = knowledge.danger(destination)
    {
        return Some(format!("Step into {}?", danger.the()));
    }
    question_about_friend(game, &knowledge, &action)
}

/// Plays the turn on copies of the world that hold only what the player knows.
fn is_sure_to_kill(game: &Game, knowledge: &Knowledge, action: &Action) -> bool {
    let real = game.world();
    // Every action of a helpless player comes to the same, so there is no choice to warn of.
    if real.helpless_status_name(real.player()).is_some() {
        return false;
    }
    let unknowing = events_that_remove_the_unknown(knowledge);
    for trial in 0..TRIALS {
        let mut world = real.with_other_dice(trial);
        let is_played = unknowing.iter().all(|event| world.apply(event).is_ok())
            && rules::act(&mut world, game.mods(), action.clone()).is_ok();
        if !is_played || world.outcome != Outcome::Dead {
            return false;
        }
    }
    true
}

fn events_that_remove_the_unknown(knowledge: &Knowledge) -> Vec<WorldEvent> {
    let world = knowledge.world;
    let mut events = Vec::new();
    for actor in world.here.actors.values() {
        if actor.is_player() || knowledge.actor_at(actor.pos).is_some() {
            events.extend(events_that_remove_secrets(world, actor));
        } else {
            events.push(WorldEvent::WentDormant { actor: actor.id });
        }
    }
    events
}

fn question_about_friend(game: &Game, knowledge: &Knowledge, action: &Action) -> Option<String> {
    let world = knowledge.world;
    for pos in cells_struck(world, action) {
        if let Some(actor) = knowledge.actor_at(pos)
            && !actor.is_player()
            && knowledge.stance_toward(actor) != Stance::Enemy
            && would_harm(game, action, actor)
        {
            return Some(format!("That will strike {}. Go on?", world.actor_noun(actor).the()));
        }
    }
    None
}

/// Where a throw comes down and splashes, or the cells that a use covers.
pub fn cells_struck(world: &World, action: &Action) -> Vec<Pos> {
    let &Action::Throw(item, aim) = action else {
        return usage(world, ActorId::PLAYER, action).map(|usage| usage.cells).unwrap_or_default();
    };
    let line = line_of_fire(&KnownFacts::of(world), world.player().pos, aim);
    let Some(&landing) = line.last() else { return Vec::new() };
    let mut cells = vec![landing];
    if let Some(item) = world.item(item).filter(|item| world.is_kind_of_item_known(item)) {
        cells.extend(splash(world, &item.def, landing));
    }
    cells
}

fn would_harm(game: &Game, action: &Action, friend: &Actor) -> bool {
    let world = game.world();
    if let &(Action::Throw(item, _) | Action::Use(item, _)) = action {
        let Some(item) = world.item(item) else { return false };
        // For all that the player can tell, an unknown thing may do harm.
        let is_splash = matches!(action, Action::Throw(..)) && item.def.splash.is_some();
        if is_splash || !world.is_kind_of_item_known(item) {
            return true;
        }
    }
    rules::aimed_odds(world, game.mods(), action, friend.id).is_some_and(|odds| odds.hits > 0)
}
