//! Which brains think for a monster.

use crate::rules::mods::Mods;
use crate::world::{Actor, World};
use shiver_sdk::Id;
use shiver_sdk::abi::Role;
use std::cmp::Reverse;

#[derive(Default)]
pub struct Brains {
    /// The brains that think for the monster, outermost first: its wrappers, and then its own brain
    /// or the game's fallback.
    pub active: Vec<Id>,
    /// The brains that would be among them if they were not benched.
    pub benched: Vec<Id>,
}

/// Whether `part` is to be called at all just now.
pub fn can_call(world: &World, part: &Id) -> bool {
    world.defs.has_mod(part.owner()) && !world.is_benched(part)
}

pub fn brains_of(world: &World, mods: &dyn Mods, actor: &Actor) -> Brains {
    let exists = |brain: &&Id| world.defs.has_mod(brain.owner()) && mods.has(brain, Role::Brain);
    let own = [actor.brain(), &actor.def.brain].into_iter().find(exists);
    let fallback = world.game.fallback.as_deref();
    let innermost = [own, fallback].into_iter().flatten().find(|brain| can_call(world, brain));

    let mut brains = Brains::default();
    for wrapper in wrappers_of(world, actor) {
        if Some(wrapper) == innermost {
            continue;
        }
        if world.is_benched(wrapper) {
            brains.benched.push(wrapper.clone());
        } else if can_call(world, wrapper) && !brains.active.contains(wrapper) {
            brains.active.push(wrapper.clone());
        }
    }
    if let Some(innermost) = innermost {
        brains.active.push(innermost.clone());
    }
    if let Some(own) = own
        && world.is_benched(own)
    {
        brains.benched.push(own.clone());
    }
    brains
}

/// The brains of the wrappers that apply to `actor`. The one whose mod loaded last comes first.
fn wrappers_of<'a>(world: &'a World, actor: &Actor) -> impl Iterator<Item = &'a Id> {
    let defs = &world.defs;
    let mut wrappers = Vec::new();
    for (id, def) in defs.wrappers.iter() {
        let is_for_all = def.kinds.is_empty() && def.tagged.is_empty();
        let is_listed = def.kinds.iter().any(|kind| kind.0 == actor.kind);
        let is_tagged = def.tagged.iter().any(|tag| actor.tags().any(|own| own == tag));
        if !def.about.disabled && (is_for_all || is_listed || is_tagged) {
            wrappers.push((id, def));
        }
    }
    wrappers
        .sort_by_key(|(id, _)| Reverse(defs.mods.iter().position(|info| *info.id == *id.owner())));
    wrappers.into_iter().map(|(_, def)| &def.brain.0)
}
