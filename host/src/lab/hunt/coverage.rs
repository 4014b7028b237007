//! Notes which things a hunt has reached.

use super::quarry::{Quarry, Sort, Thing};
use crate::world::{Actor, World};
use shiver_sdk::{Action, Id};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Coverage {
    reached: BTreeSet<Thing>,
    /// The options that the sought encounters have shown. Those in code are known in no other way.
    offered: BTreeSet<Thing>,
}

impl Coverage {
    /// Notes what is in play in `world`. A monster counts once it has acted, and an item once it is
    /// carried.
    pub fn observe(&mut self, world: &World, quarry: &Quarry) {
        self.add(Sort::Game, &world.game_id);
        self.add(Sort::Level, &world.here.id);
        for field in world.here.fields.keys() {
            self.add(Sort::Field, field);
        }
        for actor in world.here.actors.values().filter(|actor| actor.actions > 0) {
            self.observe_actor(world, actor);
        }
        for pos in world.player().pos.neighbours().into_iter().chain([world.player().pos]) {
            if let Some(terrain) = world.here.terrain(pos) {
                self.add(Sort::Tile, &terrain.cell.tile);
            }
        }

        // An encounter that ends as it starts is never seen open.
        for encounter in world.encounters.met.keys() {
            self.add(Sort::Encounter, encounter);
        }
        let Some(open) = &world.encounters.open else { return };
        let encounter = &open.trigger.encounter;
        self.add(Sort::Encounter, encounter);
        if !open.is_stuck && quarry.has(Sort::Encounter, encounter) {
            for option in &open.options {
                self.offered.insert(Thing::option(encounter, &open.step, &option.id));
            }
        }
    }

    fn observe_actor(&mut self, world: &World, actor: &Actor) {
        self.add(Sort::Monster, &actor.kind);
        for status in actor.statuses.keys() {
            self.add(Sort::Status, status);
        }
        for item in world.carried(actor) {
            self.add(Sort::Item, &item.kind);
        }
        if let Action::Ability(ability, _) = &actor.last_action
            && actor.refusal.is_none()
        {
            self.add(Sort::Ability, ability);
        }
    }

    pub fn add(&mut self, sort: Sort, id: &Id) {
        self.reached.insert(Thing::new(sort, id));
    }

    pub fn merge(&mut self, other: Self) {
        self.reached.extend(other.reached);
        self.offered.extend(other.offered);
    }

    /// What the mods under test have that was never reached.
    pub fn unreached(&self, quarry: &Quarry) -> Vec<Thing> {
        let known: BTreeSet<&Thing> =
            quarry.by_mod.values().flatten().chain(&self.offered).collect();
        known.into_iter().filter(|thing| !self.reached.contains(thing)).cloned().collect()
    }

    /// The mods under test of which nothing ran. If a mod has code, only its code counts.
    pub fn untried_mods(&self, quarry: &Quarry) -> Vec<Id> {
        let mut untried = Vec::new();
        for (owner, things) in &quarry.by_mod {
            let has_code = things.iter().any(|thing| thing.sort == Sort::Part);
            let has_run = self.reached.iter().any(|thing| match thing.sort {
                Sort::Part => thing.id.owner() == &**owner,
                _ => !has_code && things.contains(thing),
            });
            if !has_run {
                untried.push(owner.clone());
            }
        }
        untried
    }
}
