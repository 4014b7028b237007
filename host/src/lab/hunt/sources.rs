//! Finds the things through which an encounter or an ability comes into play.

use super::quarry::{Sort, Thing};
use crate::content::{Definitions, EncounterDef, Ref};
use shiver_sdk::Id;

/// The monsters and tiles through which `encounter` is met. If it has any, its code may rely on
/// that, so it is never started in another way.
pub fn hosts_of(defs: &Definitions, encounter: &Id) -> Vec<Thing> {
    let is_it = |listed: &Option<Ref<EncounterDef>>| listed.as_deref() == Some(encounter);
    let monsters = defs.monsters.iter().filter(|(_, def)| is_it(&def.encounter));
    let tiles = defs.tiles.iter().filter(|(_, def)| is_it(&def.encounter));
    let mut hosts: Vec<Thing> = monsters.map(|(id, _)| Thing::new(Sort::Monster, id)).collect();
    hosts.extend(tiles.map(|(id, _)| Thing::new(Sort::Tile, id)));
    hosts
}

/// The things that give an actor `ability`.
pub fn sources_of(defs: &Definitions, ability: &Id) -> Vec<Thing> {
    let lists_it = |list: &[Ref<_>]| list.iter().any(|listed| listed.0 == *ability);
    let mut sources = Vec::new();
    for (id, def) in defs.items.iter() {
        if lists_it(&def.abilities) || lists_it(def.ability.as_slice()) {
            sources.push(Thing::new(Sort::Item, id));
        }
    }
    for (id, _) in defs.statuses.iter().filter(|(_, def)| lists_it(&def.abilities)) {
        sources.push(Thing::new(Sort::Status, id));
    }
    for (id, _) in defs.monsters.iter().filter(|(_, def)| lists_it(&def.abilities)) {
        sources.push(Thing::new(Sort::Monster, id));
    }
    sources
}
