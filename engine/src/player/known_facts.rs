//! The player's knowledge as the SDK's queries read it, so that a mod's bot can learn nothing more.

use super::knowledge::Knowledge;
use crate::world::{Terrain, World};
use shiver_sdk::facts::{DistanceMapCache, Facts, Gait};
use shiver_sdk::geometry::Steps;
use shiver_sdk::{
    Action, Actor, ActorId, Category, Definition, GroupId, Id, Item, ItemId, LevelInfo, Noise, Pos,
    Rect, Refusal, Scope, Stance, Tile, Value,
};

/// The [`Facts`] that the player knows. Terrain is as it is remembered, actors out of sight do not
/// exist, and mods' state and flags are hidden.
pub struct KnownFacts<'a> {
    pub knowledge: Knowledge<'a>,
    world: &'a World,
    /// The player, and the others in sight.
    actors: Vec<(ActorId, Pos)>,
    /// These maps are of the remembered terrain, so the world's own cache cannot be shared.
    distance_maps: DistanceMapCache,
}

impl<'a> KnownFacts<'a> {
    pub fn of(world: &'a World) -> Self {
        let knowledge = Knowledge::of(world);
        let actors = knowledge.actors().into_iter().chain([world.player()]);
        Self {
            actors: actors.map(|actor| (actor.id, actor.pos)).collect(),
            knowledge,
            world,
            distance_maps: DistanceMapCache::default(),
        }
    }

    fn is_seen(&self, actor: ActorId) -> bool {
        self.position(actor).is_some()
    }

    fn remembered(&self, pos: Pos) -> Option<&Terrain> {
        self.knowledge.terrain(pos)
    }
}

impl Facts for KnownFacts<'_> {
    fn bounds(&self) -> Rect {
        self.world.bounds()
    }

    fn level(&self) -> LevelInfo {
        self.world.level()
    }

    fn steps(&self) -> Steps {
        self.world.steps()
    }

    fn opaque(&self, pos: Pos) -> bool {
        if self.knowledge.sees(pos) {
            self.world.opaque(pos)
        } else {
            self.remembered(pos).is_none_or(|terrain| terrain.opaque)
        }
    }

    fn solid(&self, pos: Pos) -> bool {
        self.remembered(pos).is_none_or(Terrain::is_solid)
    }

    fn closed(&self, pos: Pos) -> bool {
        self.remembered(pos).is_some_and(Terrain::is_closed)
    }

    fn cost(&self, pos: Pos, _: Gait) -> Option<u32> {
        self.knowledge.cost(pos)
    }

    fn terrain(&self, pos: Pos) -> Option<(&Id, &[Id])> {
        self.remembered(pos).map(|terrain| (&terrain.cell.tile, &terrain.def.about.tags[..]))
    }

    fn tile(&self, pos: Pos, gait: Gait) -> Option<Tile> {
        if self.knowledge.sees(pos) {
            self.world.tile(pos, gait)
        } else {
            Some(self.remembered(pos)?.describe(gait))
        }
    }

    fn distance_map_cache(&self) -> &DistanceMapCache {
        &self.distance_maps
    }

    fn actor_at(&self, pos: Pos) -> Option<ActorId> {
        self.world.actor_at(pos).filter(|&actor| self.is_seen(actor))
    }

    fn actors_in(&self, area: Rect) -> Vec<(ActorId, Pos)> {
        self.actors.iter().copied().filter(|&(_, pos)| area.contains(pos)).collect()
    }

    fn position(&self, actor: ActorId) -> Option<Pos> {
        self.actors.iter().find(|&&(id, _)| id == actor).map(|&(_, pos)| pos)
    }

    fn describe_actor(&self, actor: ActorId, viewer: ActorId) -> Option<Actor> {
        if !self.is_seen(actor) {
            return None;
        }
        let mut described = self.world.describe_actor(actor, viewer)?;
        // A player cannot tell who belongs with whom, so each actor seems to be a group of one.
        described.group = GroupId(actor.0);
        Some(described)
    }

    fn stance(&self, a: ActorId, b: ActorId) -> Stance {
        self.world.stance(a, b)
    }

    fn hidden(&self, _: ActorId) -> bool {
        false
    }

    fn gait(&self, _: ActorId) -> Gait {
        self.knowledge.player_gait
    }

    fn stat_of(&self, actor: ActorId, stat: &str) -> Option<i32> {
        if self.is_seen(actor) { self.world.stat_of(actor, stat) } else { None }
    }

    fn noises_heard(&self, _: ActorId) -> Vec<Noise> {
        Vec::new()
    }

    fn last_action(&self, _: ActorId) -> (Action, Option<Refusal>) {
        self.world.last_action(ActorId::PLAYER)
    }

    fn items_in(&self, area: Rect) -> Vec<(ItemId, Pos)> {
        self.knowledge.items(area).map(|(pos, item)| (item.id, pos)).collect()
    }

    fn describe_item(&self, item: ItemId) -> Option<Item> {
        let subject = self.world.item(item)?;
        let is_known = match subject.holder() {
            Some(holder) => holder == ActorId::PLAYER,
            None => subject.noticed,
        };
        if is_known { self.world.describe_item(item) } else { None }
    }

    fn inventory(&self, actor: ActorId) -> Vec<ItemId> {
        if actor == ActorId::PLAYER { self.world.inventory(actor) } else { Vec::new() }
    }

    fn resolve(&self, category: Category, owner: &str, name: &Id) -> Result<Id, String> {
        self.world.resolve(category, owner, name)
    }

    fn definition(&self, category: Category, id: &Id) -> Option<Definition> {
        self.world.definition(category, id)
    }

    fn definitions(&self, category: Category, tag: Option<&Id>) -> Vec<Id> {
        self.world.definitions(category, tag)
    }

    fn state(&self, _: &str, _: Scope, _: &Id) -> Option<&[u8]> {
        None
    }

    fn flag(&self, _: &Id) -> i32 {
        0
    }

    fn setting(&self, setting: &Id) -> Result<Value, String> {
        self.world.setting(setting)
    }
}
