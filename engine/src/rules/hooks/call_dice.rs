//! The key of the dice that a hook is given.

use crate::rules::dice::DiceKey;
use crate::rules::hook_target::HookTarget;
use crate::world::World;
use shiver_sdk::ActorId;
use shiver_sdk::abi::{Audience, Occasion};

/// A brain's dice belong to its monster's action, a generator's to its level, and a behaviour's to
/// the turn and its owner.
pub fn dice_key(world: &World, turn: u32, target: &HookTarget, occasion: &Occasion) -> DiceKey {
    if let Occasion::Generate(brief) = occasion {
        return DiceKey::of_level(world, &brief.level.id).and_text(&target.part);
    }
    if let Occasion::Migrate(..) = occasion {
        return DiceKey(0);
    }
    let mut key = key_of_part(world, target, occasion.hook());
    match occasion {
        Occasion::MonsterTurn(_) => return key,
        // Several choices can be made with no turn between them.
        Occasion::EncounterChoice(option, ..) => {
            key = key.and_text(option).and(world.encounters.choices);
        }
        Occasion::EncounterStart => key = key.and(world.encounters.choices),
        _ => {}
    }
    if let Some(subject) = subject(occasion) {
        key = key.and(subject.0);
    }
    if let Some(item) = target.owner.item {
        key = key.and(item.0);
    }
    if let Some(pos) = target.owner.cell {
        key = key.and(pos.x as u32).and(pos.y as u32);
    }
    key.and(turn)
}

/// A preview has dice of its own, so that it does not give away the roll that is to come.
pub fn preview_dice_key(world: &World, target: &HookTarget) -> DiceKey {
    key_of_part(world, target, "preview")
}

fn key_of_part(world: &World, target: &HookTarget, purpose: &str) -> DiceKey {
    let key = match target.owner.actor.and_then(|id| world.actor(id)) {
        Some(actor) => DiceKey::of(world, actor, purpose),
        None => DiceKey::new(world, purpose),
    };
    key.and_text(&target.part)
}

/// The actor that a call is chiefly about. It is in the key, so that a behaviour's rolls about one
/// actor do not shift with what it is told about others.
fn subject(occasion: &Occasion) -> Option<ActorId> {
    match occasion {
        Occasion::Event(event) => Audience::of(event).subject,
        Occasion::Action(actor, _) => Some(*actor),
        Occasion::Effect(effect) => effect.target(),
        Occasion::Death(death) | Occasion::Kill(death) => Some(death.actor),
        _ => None,
    }
}
