//! The one way to die: behaviours may avert it, the rules reward it, and it is announced.

use super::ending::{end_run, tell_at_once};
use super::runner::HookRunner;
use crate::content::BuiltinStat;
use crate::rules::changes::Changes;
use crate::rules::changes::actors::{move_actor, wake};
use crate::rules::changes::death::{Dying, remove_dead_monster};
use crate::rules::changes::placement::cell_for_actor;
use crate::rules::effects::fill_in_source;
use crate::rules::hook_target::actor_as_owner;
use crate::rules::hooks::rulebook::own_rules;
use crate::rules::listeners::listeners_of_death;
use crate::world::{World, WorldEvent};
use shiver_sdk::abi::{Choice, Occasion};
use shiver_sdk::facts::Facts;
use shiver_sdk::{ActorId, DamageSource, Death, Effect, Event, Topic, standard};

pub fn die<'a>(runner: &mut impl HookRunner<'a>, dying: Dying) {
    let death = &dying.death;
    let changes = runner.changes();
    let is_too_late = changes.is_ending && death.actor == ActorId::PLAYER;
    if is_too_late || changes.dying.contains(&death.actor) {
        return;
    }

    changes.dying.push(death.actor);
    if is_averted(runner, death) {
        survive(runner.changes(), death);
    } else if !runner.changes().log.is_over() {
        set_hp(runner.changes(), death.actor, 0);
        if death.actor == ActorId::PLAYER {
            kill_player(runner, &dying);
        } else {
            kill_monster(runner, death);
        }
    }
    runner.changes().dying.pop();
}

fn is_averted<'a>(runner: &mut impl HookRunner<'a>, death: &Death) -> bool {
    for behaviour in listeners_of_death(runner.world(), runner.mods(), death.actor) {
        if let Some(Choice::Refuse(_)) = runner.ask(&behaviour, Occasion::Death(death.clone())) {
            return true;
        }
    }
    false
}

/// Leaves the actor with at least one hit point and, after a fall, on ground that holds it.
fn survive(changes: &mut Changes, death: &Death) {
    let world = changes.world();
    let Some(actor) = world.actor(death.actor).filter(|_| !changes.log.is_over()) else { return };
    let hp = actor.hp.max(1);
    let gait = actor.derived.gait;
    if death.source == DamageSource::Fall
        && world.cost(actor.pos, gait).is_none()
        && let Some(ground) = cell_for_actor(world, actor.pos, gait)
    {
        move_actor(changes, death.actor, ground);
    }
    set_hp(changes, death.actor, hp);
    wake(&mut changes.log, death.actor);
}

fn set_hp(changes: &mut Changes, actor: ActorId, value: i32) {
    if changes.world().actor(actor).is_some_and(|actor| actor.hp != value) {
        changes.log.emit(WorldEvent::StatSet { actor, stat: BuiltinStat::Hp.name().into(), value });
    }
}

fn kill_player<'a>(runner: &mut impl HookRunner<'a>, dying: &Dying) {
    let last_words = dying.last_words(&runner.changes().log);
    if let Some(died) = died_event(runner.world(), &dying.death) {
        // Whatever a behaviour asks for now, it is this death that ends the run.
        runner.changes().is_ending = true;
        tell_at_once(runner, died);
        runner.changes().is_ending = false;
    }
    set_hp(runner.changes(), ActorId::PLAYER, 0);
    end_run(runner, false, last_words);
}

fn kill_monster<'a>(runner: &mut impl HookRunner<'a>, death: &Death) {
    let Some(died) = died_event(runner.world(), death) else { return };
    let killer = death.by.unwrap_or(death.actor);
    let reward = reward_for(runner, death, killer);
    let changes = runner.changes();
    changes.announce(died);
    remove_dead_monster(changes, death);

    // A reward may kill in its turn, so it counts towards the limit on chains of events.
    changes.reactions.depth += 1;
    for mut effect in reward {
        fill_in_source(&mut effect, DamageSource::Other);
        runner.request_effect(effect, &actor_as_owner(killer));
    }
    runner.changes().reactions.depth -= 1;
}

fn reward_for<'a>(runner: &mut impl HookRunner<'a>, death: &Death, killer: ActorId) -> Vec<Effect> {
    if let Some(rules) = own_rules(runner.world(), runner.mods(), Topic::Kill, killer)
        && let Some(effects) = runner.effects_of_hook(&rules, Occasion::Kill(death.clone()))
    {
        return effects;
    }
    standard::reward(runner.world(), death).into_iter().collect()
}

fn died_event(world: &World, death: &Death) -> Option<Event> {
    let as_last_seen = world.describe_actor(death.actor, ActorId::PLAYER)?;
    Some(Event::died(as_last_seen, death.by, death.source))
}
