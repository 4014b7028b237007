//! Which behaviours hear what, and in which order.
//!
//! First come those of whatever is concerned. For an actor that is the tile under it, its kind, its
//! statuses by id, then its items, oldest first. Then come the game's, and last each mod's own in
//! load order.

use super::{Chain, Hooks};
use crate::content::Behaviours;
use crate::world::Call;
use shiver_sdk::abi::{Occasion, Owner};
use shiver_sdk::facts::Facts;
use shiver_sdk::{Action, ActorId, Effect, Event, Id, ItemId, Pos, Scope, Topic, Usage};

/// One part, called for one owner.
#[derive(Debug, Clone, PartialEq)]
pub struct Site {
    pub part: Id,
    pub owner: Owner,
    /// What its memory belongs to.
    pub scope: Scope,
}

impl Site {
    pub fn brain(part: Id, actor: ActorId) -> Self {
        Self { part, owner: Owner { actor: Some(actor), ..Owner::default() }, scope: actor.into() }
    }

    /// The record of calling it.
    pub fn call(&self, occasion: Occasion, nth: u32, chain: Chain) -> Call {
        Call {
            part: self.part.clone(),
            hook: occasion.hook().into(),
            owner: self.owner.clone(),
            scope: self.scope,
            occasion: (!is_implied(&occasion)).then_some(occasion),
            nth,
            wrapped: chain.wrapped.to_vec(),
            askers: chain.askers.to_vec(),
            next_id: chain.next_id,
        }
    }

    /// A part that belongs to nothing smaller than the run.
    pub fn global(part: Id) -> Self {
        Self { part, owner: Owner::default(), scope: Scope::Mod }
    }
}

/// Whether the world tells all of `occasion`, so that it need not be recorded.
pub(super) fn is_implied(occasion: &Occasion) -> bool {
    matches!(occasion, Occasion::MonsterTurn(_) | Occasion::Field(_) | Occasion::TurnEnd)
}

/// A list of sites being gathered for one topic.
pub struct Listeners<'a> {
    hooks: Hooks<'a>,
    topic: Topic,
    /// False if no behaviour anywhere has the topic, which saves looking.
    is_heard: bool,
    pub sites: Vec<Site>,
}

impl<'a> Hooks<'a> {
    pub fn listeners(self, topic: Topic) -> Listeners<'a> {
        Listeners {
            hooks: self,
            topic,
            is_heard: self.mods.all_topics().contains(topic),
            sites: Vec::new(),
        }
    }

    pub fn listeners_of_event(self, event: &Event) -> Vec<Site> {
        let mut found = self.listeners(event.topic());
        match event {
            Event::Attacked { attacker, target, .. } => found.actors([*attacker, *target]),
            Event::Arrived { .. } | Event::Chose { .. } => found.actors([ActorId::PLAYER]),
            Event::ItemMoved { item, from, .. } => {
                found.item(item.id).actors(item.holder.into_iter().chain(*from))
            }
            Event::Equipped { actor, item, .. } => found.item(*item).actors([*actor]),
            Event::Landed { item, hit, .. } => found.item(item.id).cell(item.pos).actors(*hit),
            Event::TileChanged { pos, .. } => found.cell(*pos).actors(self.world.actor_at(*pos)),
            Event::Signal { signal, .. } => {
                signal.item.into_iter().for_each(|item| _ = found.item(item));
                signal.pos.into_iter().for_each(|pos| _ = found.cell(pos));
                found.actors(signal.actor)
            }
            _ => found.actors(subject_of_event(event)),
        };
        found.and_the_world()
    }

    pub fn listeners_of_action(self, actor: ActorId, action: &Action) -> Vec<Site> {
        let mut found = self.listeners(Topic::Action);
        found.actors([actor]);
        use Action::{Drop, Equip, PickUp, Throw, Unequip, Use};
        if let PickUp(item)
        | Drop(item)
        | Equip(item)
        | Unequip(item)
        | Use(item, _)
        | Throw(item, _) = *action
        {
            found.item(item);
        }
        found.and_the_world()
    }

    /// A mod's state and flags are its own business, so nobody hears those effects.
    pub fn listeners_of_effect(self, effect: &Effect) -> Vec<Site> {
        let mut found = self.listeners(Topic::Effect);
        if let Effect::Damage { by, .. } = effect {
            found.sites = std::mem::take(&mut self.listeners(Topic::Dealing).actors(*by).sites);
        }
        match *effect {
            Effect::Store { .. } | Effect::SetFlag { .. } => return Vec::new(),
            Effect::Take { item, .. } => {
                found.item(item).actors(self.world.item(item).and_then(|it| it.holder()))
            }
            Effect::SetTile { pos, .. } => found.cell(pos),
            _ => found.actors(effect.target()),
        };
        found.and_the_world()
    }

    /// Only the item's and the ability's own behaviours carry out a use.
    pub fn listeners_of_use(self, usage: &Usage) -> Vec<Site> {
        let mut found = self.listeners(Topic::Use);
        usage.item.into_iter().for_each(|item| _ = found.item(item));
        if let Some((id, def)) =
            usage.ability.as_ref().and_then(|id| Some((id, self.world.defs.abilities.get(id)?)))
        {
            let owner = Owner {
                actor: Some(usage.user),
                kind: Some(id.clone()),
                item: usage.item,
                cell: None,
            };
            found.add(&def.behaviours, usage.user.into(), || owner.clone());
        }
        found.sites
    }
}

impl Listeners<'_> {
    pub fn add(&mut self, behaviours: &Behaviours, scope: Scope, owner: impl Fn() -> Owner) {
        for part in
            behaviours.iter().filter(|part| self.hooks.mods.topics(part).contains(self.topic))
        {
            let site = Site { part: part.0.clone(), owner: owner(), scope };
            if !self.sites.contains(&site) {
                self.sites.push(site);
            }
        }
    }

    pub fn actors(&mut self, ids: impl IntoIterator<Item = ActorId>) -> &mut Self {
        let (world, is_heard) = (self.hooks.world, self.is_heard);
        for actor in ids.into_iter().filter(|_| is_heard).filter_map(|id| world.actor(id)) {
            let owner = |kind: &Id| Owner {
                actor: Some(actor.id),
                kind: Some(kind.clone()),
                ..Owner::default()
            };
            self.cell(actor.pos);
            self.add(&actor.def.behaviours, actor.id.into(), || owner(&actor.kind));
            for (id, status) in actor.live_statuses(&world.defs) {
                self.add(&status.behaviours, actor.id.into(), || owner(id));
            }
            for item in world.carried(actor).filter(|item| item.is_in_effect()) {
                self.item(item.id);
            }
        }
        self
    }

    fn item(&mut self, id: ItemId) -> &mut Self {
        if let Some(item) = self.hooks.world.item(id) {
            let owner = || Owner {
                actor: item.holder(),
                kind: Some(item.kind.clone()),
                item: Some(id),
                cell: None,
            };
            self.add(&item.def.behaviours, id.into(), owner);
        }
        self
    }

    fn cell(&mut self, pos: Pos) -> &mut Self {
        let world = self.hooks.world;
        if let Some(terrain) = world.here.terrain(pos) {
            let kind = &terrain.cell.tile;
            let owner = || Owner {
                actor: world.actor_at(pos),
                kind: Some(kind.clone()),
                item: None,
                cell: Some(pos),
            };
            self.add(&terrain.def.behaviours, pos.into(), owner);
        }
        self
    }

    /// Those so far, then the behaviours that hear everything.
    pub fn and_the_world(mut self) -> Vec<Site> {
        let world = self.hooks.world;
        if self.is_heard {
            let mods =
                world.defs.mods.iter().filter(|info| !info.absent).map(|info| &info.behaviours);
            for behaviours in [&world.game.behaviours].into_iter().chain(mods) {
                self.add(behaviours, Scope::Mod, Owner::default);
            }
        }
        self.sites
    }
}

/// The actor that an event is chiefly about.
fn subject_of_event(event: &Event) -> Option<ActorId> {
    match event {
        Event::Moved { actor, .. }
        | Event::Attacked { attacker: actor, .. }
        | Event::Damaged { target: actor, .. }
        | Event::Spawned { actor, .. }
        | Event::Equipped { actor, .. }
        | Event::Status { actor, .. }
        | Event::StatChanged { actor, .. } => Some(*actor),
        Event::Died { actor, .. } => Some(actor.id),
        Event::Used { usage, .. } => Some(usage.user),
        _ => None,
    }
}

/// The actor that a call is chiefly about. It keys the dice, so that a behaviour's rolls about one
/// actor do not shift with what it is told about others.
pub(super) fn subject(occasion: &Occasion) -> Option<ActorId> {
    match occasion {
        Occasion::Event(event) => subject_of_event(event),
        Occasion::Action(actor, _) => Some(*actor),
        Occasion::Effect(effect) => effect.target(),
        _ => None,
    }
}
