//! One actor striking at another.

use super::attack_roll::{RollBands, damage_effect};
use crate::content::GameDef;
use crate::rules::changes::actors::expose;
use crate::rules::changes::damage::{CombatMessage, Hit, HitSource, deal_damage};
use crate::rules::dice::DiceKey;
use crate::rules::dispatcher::Dispatcher;
use crate::rules::hook_target::actor_as_owner;
use crate::rules::hooks::intercept_effect;
use shiver_sdk::{ActorId, Effect, Event, Strike};

/// How many cells the sound of a fight carries.
const NOISE_RANGE: i32 = 4;

pub fn attack(dispatcher: &mut Dispatcher, attacker_id: ActorId, target_id: ActorId) {
    let world = dispatcher.world();
    let Some(attacker) = world.actor(attacker_id) else { return };
    let Some(target) = world.actor(target_id) else { return };
    let game = world.game.clone();

    let roll = DiceKey::of(world, attacker, "attack").dice().roll(0..=game.dice.0);
    let bands = RollBands::new(world, attacker, target);
    let result = bands.result_of(roll);
    let template = template_for(&game, result.strike, bands.is_high(roll));
    let message = CombatMessage { actor: attacker_id, template, roll: Some(roll) };
    let damage = damage_effect(world, attacker, target_id, result.damage);
    let noise = Effect::noise(target.pos, NOISE_RANGE, "fight".into());

    expose(dispatcher.log(), attacker_id);
    expose(dispatcher.log(), target_id);
    dispatcher.changes.announce(Event::attacked(attacker_id, target_id, result.strike));
    if result.strike.landed() {
        land_blow(dispatcher, target_id, damage, message);
    } else {
        message.say(dispatcher.log(), target_id, 0);
    }
    dispatcher.request_effect(noise, &actor_as_owner(attacker_id));
}

/// Lets behaviours change or refuse a blow's `damage`, and applies what is left of it.
fn land_blow(dispatcher: &mut Dispatcher, target: ActorId, damage: Effect, message: CombatMessage) {
    let effect = intercept_effect(dispatcher, damage);
    if let Some(Effect::Damage { target, amount, kind, by, .. }) = effect {
        let hit = Hit { target, amount, kind, dealer: by, source: HitSource::Attack(message) };
        let experience = deal_damage(&mut dispatcher.changes, hit);
        dispatcher.give_experience(experience);
        return;
    }

    let no_effect = CombatMessage { template: "{a} {a:hit|hits} {b}, to no effect.", ..message };
    no_effect.say(dispatcher.log(), target, 0);
    if let Some(replacement) = effect {
        dispatcher.apply_effect(replacement, &actor_as_owner(message.actor));
    }
}

/// The game's own words for a blow, or else the usual ones.
fn template_for(game: &GameDef, strike: Strike, is_high: bool) -> &str {
    let blows = &game.blows;
    match strike {
        Strike::Miss => blows.miss.as_deref().unwrap_or("{a} {a:miss|misses} {b}."),
        Strike::Block => blows.block.as_deref().unwrap_or("{b} {b:block|blocks} {a}."),
        Strike::Critical => {
            blows.critical.as_deref().unwrap_or("{a} {a:hit|hits} {b} critically for {n}!")
        }
        _ => {
            let own = if is_high { &blows.high } else { &blows.low };
            own.as_deref().unwrap_or("{a} {a:hit|hits} {b} for {n}.")
        }
    }
}
