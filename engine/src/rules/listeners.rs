//! Which behaviours hear what, and in which order.
//!
//! First come the behaviours of whatever is concerned. For an actor those are the behaviours of the
//! tile under it, of its kind, of its statuses by id, and of its items, oldest first. Then come the
//! game's behaviours, and last each mod's own in load order.

use super::hook_target::HookTarget;
use super::mods::Mods;
use crate::content::Behaviours;
use crate::world::World;
use shiver_sdk::abi::{Audience, Owner};
use shiver_sdk::facts::Facts;
use shiver_sdk::{Action, ActorId, Event, Id, ItemId, Pos, Scope, Topic, Usage};

/// Gathers the behaviours that listen for one topic. Each is listed once for each owner.
pub struct Listeners<'a> {
    world: &'a World,
    mods: &'a dyn Mods,
    topic: Topic,
    /// False if no behaviour anywhere has the topic, which saves looking.
    is_heard: bool,
    targets: Vec<HookTarget>,
}

impl<'a> Listeners<'a> {
    pub fn new(world: &'a World, mods: &'a dyn Mods, topic: Topic) -> Self {
        let is_heard = mods.all_topics().contains(topic);
        Self { world, mods, topic, is_heard, targets: Vec::new() }
    }

    /// Adds those of `behaviours` that listen for the topic.
    pub fn add(&mut self, behaviours: &Behaviours, scope: Scope, owner: impl Fn() -> Owner) {
        for part in behaviours.iter() {
            if !self.mods.topics(part).contains(self.topic) {
                continue;
            }
            let target = HookTarget { part: part.0.clone(), owner: owner(), scope };
            if !self.targets.contains(&target) {
                self.targets.push(target);
            }
        }
    }

    pub fn add_actor(&mut self, id: ActorId) {
        if !self.is_heard {
            return;
        }
        let world = self.world;
        let Some(actor) = world.actor(id) else { return };
        let owner =
            |kind: &Id| Owner { actor: Some(id), kind: Some(kind.clone()), ..Owner::default() };

        self.add_cell(actor.pos);
        self.add(&actor.def.behaviours, id.into(), || owner(&actor.kind));
        for (status_id, status) in actor.active_statuses(&world.defs) {
            self.add(&status.behaviours, id.into(), || owner(status_id));
        }
        for item in world.carried(actor) {
            if !item.def.behaviours.is_empty() && item.is_in_effect() {
                self.add_item(item.id);
            }
        }
    }

    /// Adds the behaviours of an actor that listen for `topic`, in place of this list's own topic.
    pub fn add_actor_for_topic(&mut self, id: ActorId, topic: Topic) {
        let mut others = Self::new(self.world, self.mods, topic);
        others.add_actor(id);
        self.targets.append(&mut others.targets);
    }

    pub fn add_item(&mut self, id: ItemId) {
        let Some(item) = self.world.item(id) else { return };
        self.add(&item.def.behaviours, id.into(), || Owner {
            actor: item.holder(),
            kind: Some(item.kind.clone()),
            item: Some(id),
            cell: None,
        });
    }

    pub fn add_item_and_holder(&mut self, id: ItemId) {
        self.add_item(id);
        if let Some(holder) = self.world.item(id).and_then(|item| item.holder()) {
            self.add_actor(holder);
        }
    }

    pub fn add_cell(&mut self, pos: Pos) {
        let world = self.world;
        let Some(terrain) = world.here.terrain(pos) else { return };
        self.add(&terrain.def.behaviours, pos.into(), || Owner {
            actor: world.actor_at(pos),
            kind: Some(terrain.cell.tile.clone()),
            item: None,
            cell: Some(pos),
        });
    }

    /// Adds the game's behaviours and each mod's, which hear their topics whoever is concerned.
    pub fn add_global(&mut self) {
        if !self.is_heard {
            return;
        }
        let world = self.world;
        self.add(&world.game.behaviours, Scope::Mod, Owner::default);
        for info in &world.defs.mods {
            if !info.absent {
                self.add(&info.behaviours, Scope::Mod, Owner::default);
            }
        }
    }

    pub fn into_targets(self) -> Vec<HookTarget> {
        self.targets
    }
}

pub fn listeners_of_event(world: &World, mods: &dyn Mods, event: &Event) -> Vec<HookTarget> {
    let audience = Audience::of(event);
    let mut listeners = Listeners::new(world, mods, event.topic());
    if let Some(item) = audience.item {
        listeners.add_item(item);
    }
    if let Some(pos) = audience.cell {
        listeners.add_cell(pos);
        if audience.includes_occupant
            && let Some(occupant) = world.actor_at(pos)
        {
            listeners.add_actor(occupant);
        }
    }
    if let Some(subject) = audience.subject {
        listeners.add_actor(subject);
    }
    for actor in audience.other_actors.into_iter().flatten() {
        listeners.add_actor(actor);
    }
    listeners.add_global();
    listeners.into_targets()
}

pub fn listeners_of_action(
    world: &World,
    mods: &dyn Mods,
    actor: ActorId,
    action: &Action,
) -> Vec<HookTarget> {
    let mut listeners = Listeners::new(world, mods, Topic::Action);
    listeners.add_actor(actor);
    if let Action::PickUp(item)
    | Action::Drop(item)
    | Action::Equip(item)
    | Action::Unequip(item)
    | Action::Use(item, _)
    | Action::Throw(item, _) = *action
    {
        listeners.add_item(item);
    }
    listeners.add_global();
    listeners.into_targets()
}

/// Only the item's and the ability's own behaviours carry out a use.
pub fn listeners_of_use(world: &World, mods: &dyn Mods, usage: &Usage) -> Vec<HookTarget> {
    let mut listeners = Listeners::new(world, mods, Topic::Use);
    if let Some(item) = usage.item {
        listeners.add_item(item);
    }
    if let Some(ability) = &usage.ability
        && let Some(def) = world.defs.abilities.get(ability)
    {
        listeners.add(&def.behaviours, usage.user.into(), || Owner {
            actor: Some(usage.user),
            kind: Some(ability.clone()),
            item: usage.item,
            cell: None,
        });
    }
    listeners.into_targets()
}

pub fn listeners_of_death(world: &World, mods: &dyn Mods, actor: ActorId) -> Vec<HookTarget> {
    let mut listeners = Listeners::new(world, mods, Topic::Death);
    listeners.add_actor(actor);
    listeners.add_global();
    listeners.into_targets()
}
