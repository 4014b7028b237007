//! Gives sleepers their chances to wake, and hidden actors their chances to be found.

use super::runner::HookRunner;
use crate::rules::changes::actors::{expose, wake};
use crate::rules::dice::DiceKey;
use crate::rules::hooks::rulebook::notice_chance;
use crate::rules::situations::glimpse;
use shiver_sdk::facts::Facts;
use shiver_sdk::{ActorId, Noise, Notice, Stance};

/// Lets the player and `monster` notice each other at the end of a turn, if they are enemies.
pub fn glance<'a>(runner: &mut impl HookRunner<'a>, monster: ActorId) {
    let world = runner.world();
    let Some(actor) = world.actor(monster) else { return };
    let may_notice = actor.asleep || world.hidden(ActorId::PLAYER);
    let may_be_noticed = actor.hidden;
    if !(may_notice || may_be_noticed) || world.stance(monster, ActorId::PLAYER) != Stance::Enemy {
        return;
    }
    let key = DiceKey::of(world, actor, "wake").and(runner.changes().log.turn());
    if may_notice {
        look_for(runner, monster, ActorId::PLAYER, key);
    }
    if may_be_noticed {
        look_for(runner, ActorId::PLAYER, monster, key.and_text("found"));
    }
}

fn look_for<'a>(
    runner: &mut impl HookRunner<'a>,
    observer: ActorId,
    target: ActorId,
    key: DiceKey,
) {
    let world = runner.world();
    let Some(observing) = world.actor(observer) else { return };
    let Some(notice) = world.actor(target).and_then(|target| glimpse(world, observing, target))
    else {
        return;
    };
    if key.dice().chance(notice_chance(runner, &notice)) {
        let log = &mut runner.changes().log;
        wake(log, observer);
        expose(log, target);
    }
}

/// Gives a sleeper that has heard `noise` its chance to wake.
pub(super) fn hear<'a>(runner: &mut impl HookRunner<'a>, sleeper: ActorId, noise: &Noise) {
    let turn = runner.changes().log.turn();
    let Some(actor) = runner.world().actor(sleeper) else { return };
    let key = DiceKey::of(runner.world(), actor, "hear").and(turn);
    let key = key.and(runner.count_roll(key));

    let mut notice = Notice::default();
    notice.observer = sleeper;
    notice.target = noise.by;
    notice.noise = Some(noise.clone());
    if key.dice().chance(notice_chance(runner, &notice)) {
        wake(&mut runner.changes().log, sleeper);
    }
}
