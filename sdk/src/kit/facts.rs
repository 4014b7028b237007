//! The ASCII map as perception and queries read it.

use super::map::Map;
use crate::facts::{DistanceMapCache, Facts, Gait, Light};
use crate::geometry::{ORDINARY_COST, Steps};
use crate::{
    Action, Actor, ActorId, Category, Definition, Id, Item, ItemId, LevelInfo, Noise, Overrides,
    Pos, Rect, Refusal, Scope, Stance, Subject, Text, Tile, Value,
};

impl Facts for Map {
    fn bounds(&self) -> Rect {
        self.cells.bounds()
    }

    fn level(&self) -> LevelInfo {
        LevelInfo {
            id: "scenario".into(),
            depth: 0,
            bounds: self.bounds(),
            is_scenario: true,
            is_dark: self.is_dark,
        }
    }

    fn steps(&self) -> Steps {
        Steps::EIGHT_WAY
    }

    fn opaque(&self, pos: Pos) -> bool {
        self.cells.get(pos).is_none_or(|&glyph| glyph == '#')
    }

    fn solid(&self, pos: Pos) -> bool {
        self.opaque(pos)
    }

    fn closed(&self, _: Pos) -> bool {
        false
    }

    fn cost(&self, pos: Pos, _: Gait) -> Option<u32> {
        if self.solid(pos) { None } else { Some(ORDINARY_COST) }
    }

    fn terrain(&self, pos: Pos) -> Option<(&Id, &[Id])> {
        let kind = if *self.cells.get(pos)? == '#' { &self.wall } else { &self.floor };
        Some((kind, &[]))
    }

    fn tile(&self, pos: Pos, gait: Gait) -> Option<Tile> {
        let (kind, _) = self.terrain(pos)?;
        let solid = self.solid(pos);
        Some(Tile {
            kind: kind.clone(),
            cost: self.cost(pos, gait),
            opaque: solid,
            solid,
            ..Tile::default()
        })
    }

    fn distance_map_cache(&self) -> &DistanceMapCache {
        &self.distance_maps
    }

    fn is_dark(&self) -> bool {
        self.is_dark
    }

    fn lights_near(&self, _: Rect) -> Vec<Light> {
        self.lights.clone()
    }

    fn actor_at(&self, pos: Pos) -> Option<ActorId> {
        self.actors.iter().find(|actor| actor.pos == pos).map(|actor| actor.id)
    }

    fn actors_in(&self, area: Rect) -> Vec<(ActorId, Pos)> {
        let all = self.actors.iter().map(|actor| (actor.id, actor.pos));
        all.filter(|&(_, pos)| area.contains(pos)).collect()
    }

    fn position(&self, actor: ActorId) -> Option<Pos> {
        Some(self.actor_by_id(actor)?.pos)
    }

    fn describe_actor(&self, actor: ActorId, viewer: ActorId) -> Option<Actor> {
        Some(Actor { stance: self.stance(actor, viewer), ..self.actor_by_id(actor)?.clone() })
    }

    fn stance(&self, a: ActorId, b: ActorId) -> Stance {
        let faction = |id| self.actor_by_id(id).map(|actor| &actor.faction);
        if faction(a) == faction(b) { Stance::Ally } else { Stance::Enemy }
    }

    fn hidden(&self, actor: ActorId) -> bool {
        self.actor_by_id(actor).is_some_and(|actor| actor.hidden)
    }

    fn gait(&self, _: ActorId) -> Gait {
        Gait::WALK
    }

    fn stat_of(&self, actor: ActorId, stat: &str) -> Option<i32> {
        for given in &self.stats {
            if given.actor == actor && *given.stat == *stat {
                return Some(given.value);
            }
        }
        let actor = self.actor_by_id(actor)?;
        Some(match stat {
            "hp" => actor.hp,
            "max_hp" => actor.max_hp,
            "sight" => 8,
            "speed" => 100,
            "attack" | "reach" => 1,
            _ => 0,
        })
    }

    fn noises_heard(&self, _: ActorId) -> Vec<Noise> {
        Vec::new()
    }

    fn last_action(&self, _: ActorId) -> (Action, Option<Refusal>) {
        (Action::Unknown, None)
    }

    fn items_in(&self, _: Rect) -> Vec<(ItemId, Pos)> {
        Vec::new()
    }

    fn describe_item(&self, item: ItemId) -> Option<Item> {
        self.items.iter().find(|carried| carried.id == item).cloned()
    }

    fn inventory(&self, actor: ActorId) -> Vec<ItemId> {
        self.items.iter().filter(|item| item.holder == Some(actor)).map(|item| item.id).collect()
    }

    fn overrides(&self, subject: &Subject) -> Overrides {
        let given = self.overrides.iter().rfind(|(given, _)| given == subject);
        given.map(|(_, overrides)| overrides.clone()).unwrap_or_default()
    }

    fn name_of(&self, subject: &Subject) -> Option<Text> {
        let (category, kind) = match subject {
            Subject::Actor(actor) => (Category::Monster, self.actor_by_id(*actor)?.kind.clone()),
            Subject::Item(item) => (Category::Item, self.describe_item(*item)?.kind),
            Subject::Kind(category, kind) => (*category, kind.clone()),
            Subject::Unknown => return None,
        };
        let bare_name = Text::from(kind.name());
        let name_of_kind = self.overrides(&Subject::Kind(category, kind)).name;
        self.overrides(subject).name.or(name_of_kind).or(Some(bare_name))
    }

    fn resolve(&self, category: Category, owner: &str, name: &Id) -> Result<Id, String> {
        let built_in = matches!(category, Category::Stat | Category::Faction);
        Ok(if built_in { name.clone() } else { name.within(owner) })
    }

    fn definition(&self, _: Category, _: &Id) -> Option<Definition> {
        None
    }

    fn definitions(&self, _: Category, _: Option<&Id>) -> Vec<Id> {
        Vec::new()
    }

    fn state(&self, _: &str, scope: Scope, name: &Id) -> Option<&[u8]> {
        self.stored.get(&(scope, name.clone())).map(Vec::as_slice)
    }

    fn flag(&self, _: &Id) -> i32 {
        0
    }

    fn setting(&self, setting: &Id) -> Result<Value, String> {
        Err(format!("the kit has no settings, so no `{}`: use a scenario", setting.name()))
    }
}
