//! The player's knowledge as the SDK's queries read it, so that a mod's bot can learn nothing more.

use super::knowledge::Knowledge;
use crate::world::{Terrain, World, known_overrides};
use shiver_sdk::facts::{DistanceMapCache, Facts, Gait, Light};
use shiver_sdk::geometry::Steps;
use shiver_sdk::{
    Action, Actor, ActorId, Category, Definition, GroupId, Id, Item, ItemId, LevelInfo, Noise,
    Overrides, Pos, Rect, Refusal, Scope, Stance, Subject, Text, Tile, Value,
};

/// The [`Facts`] that the player knows. Terrain is as it is remembered, actors out of sight do not
/// exist, what has not been learnt about a thing is left out, and mods' state and flags are hidden.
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

    fn is_known_thing(&self, subject: &Subject) -> bool {
        match subject {
            Subject::Actor(actor) => self.is_seen(*actor),
            Subject::Item(item) => self.describe_item(*item).is_some(),
            _ => false,
        }
    }

    fn remembered(&self, pos: Pos) -> Option<&Terrain> {
        self.knowledge.terrain(pos)
    }
}

/// Takes what the player has not learnt out of a thing's `kind` and `tags`, which end with its `own`.
fn hide_secrets(kind: &mut Id, tags: &mut Vec<Id>, own: Option<&Overrides>, is_kind_known: bool) {
    let first_own_tag = tags.len() - own.map_or(0, |own| own.tags.len());
    if own.is_some_and(|own| own.is_secret) {
        tags.truncate(first_own_tag);
    }
    if !is_kind_known {
        *kind = Id::default();
        tags.drain(..first_own_tag);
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

    fn is_dark(&self) -> bool {
        self.world.is_dark()
    }

    fn lights_near(&self, area: Rect) -> Vec<Light> {
        self.world.lights_near(area)
    }

    fn knows_light_at(&self, pos: Pos) -> bool {
        self.knowledge.sees(pos)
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
        let subject = self.world.actor(actor)?;
        let is_kind_known = self.world.is_kind_of_actor_known(subject);
        hide_secrets(
            &mut described.kind,
            &mut described.tags,
            subject.overrides.as_deref(),
            is_kind_known,
        );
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
        if self.is_seen(actor) {
            self.world.known_stat(self.world.actor(actor)?, stat)
        } else {
            None
        }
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
        let mut described = self.world.describe_item(item).filter(|_| is_known)?;
        let is_kind_known = self.world.is_kind_of_item_known(subject);
        hide_secrets(
            &mut described.kind,
            &mut described.tags,
            subject.overrides.as_deref(),
            is_kind_known,
        );
        let monster = described.corpse_of.as_ref();
        let disguise =
            monster.and_then(|kind| self.world.overrides_of_kind(Category::Monster, kind));
        if disguise.is_some_and(|disguise| disguise.name.is_some()) {
            described.corpse_of = Some(Id::default());
        }
        Some(described)
    }

    fn overrides(&self, subject: &Subject) -> Overrides {
        if self.is_known_thing(subject) {
            known_overrides(Some(&self.world.overrides(subject)))
        } else {
            Overrides::new()
        }
    }

    fn name_of(&self, subject: &Subject) -> Option<Text> {
        match subject {
            // How a kind appears in this run is just what the player has yet to learn.
            Subject::Kind(category, kind) => Some(self.definition(*category, kind)?.name),
            _ => self.world.name_of(subject).filter(|_| self.is_known_thing(subject)),
        }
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
