//! Which brains think for a monster.

use super::Hooks;
use crate::world::Actor;
use shiver_sdk::Id;
use shiver_sdk::abi::Role;
use std::cmp::Reverse;

impl Hooks<'_> {
    /// The brains that think for `actor`: its wrappers, the last loaded outermost, then its own or
    /// the fallback. After those come the ones that would, were they not benched.
    pub fn brains(&self, actor: &Actor) -> (Vec<Id>, Vec<Id>) {
        let defs = &self.world.defs;
        let is_there =
            |brain: &&Id| defs.has_mod(brain.owner()) && self.mods.has(brain, Role::Brain);
        let own = [actor.brain(), &actor.def.brain].into_iter().find(is_there);
        let innermost =
            own.into_iter().chain(self.world.game.fallback.as_deref()).find(|it| self.can_call(it));
        let mut wrappers: Vec<_> = defs.wrappers.iter().collect();
        wrappers.retain(|(_, def)| {
            let listed = def.kinds.iter().any(|kind| kind.0 == actor.kind);
            let tagged = def.tagged.iter().any(|tag| actor.def.about.tags.contains(tag));
            listed || tagged || (def.kinds.is_empty() && def.tagged.is_empty())
        });
        wrappers.sort_by_key(|(id, _)| {
            Reverse(defs.mods.iter().position(|info| *info.id == *id.owner()))
        });
        let wrappers =
            wrappers.into_iter().map(|(_, def)| &def.brain.0).filter(|&it| Some(it) != innermost);
        let mut brains: Vec<Id> = Vec::new();
        for brain in wrappers.clone().filter(|it| self.can_call(it)).chain(innermost) {
            if !brains.contains(brain) {
                brains.push(brain.clone());
            }
        }
        (brains, wrappers.chain(own).filter(|it| self.world.is_benched(it)).cloned().collect())
    }
}
