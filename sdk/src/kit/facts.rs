//! The ASCII map as a world with walls, floor and actors, and nothing else.

use super::Map;
use crate::facts::{Facts, Gait, Maps};
use crate::geometry::Steps;
use crate::{
    Action, Actor, ActorId, Category, Definition, Id, Item, ItemId, LevelInfo, Noise, Pos, Rect,
    Refusal, Scope, Stance, Tile, Value,
};

impl Map {
    fn find(&self, id: ActorId) -> Option<&Actor> {
        self.actors.iter().find(|actor| actor.id == id)
    }
}

impl Facts for Map {
    fn bounds(&self) -> Rect {
        self.cells.bounds()
    }

    fn level(&self) -> LevelInfo {
        LevelInfo { id: "scenario".into(), depth: 0, bounds: self.bounds(), is_scenario: true }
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
        (!self.solid(pos)).then_some(100)
    }

    fn terrain(&self, pos: Pos) -> Option<(&Id, &[Id])> {
        Some((if *self.cells.get(pos)? == '#' { &self.wall } else { &self.floor }, &[]))
    }

    fn tile(&self, pos: Pos, gait: Gait) -> Option<Tile> {
        let (kind, solid) = (self.terrain(pos)?.0.clone(), self.solid(pos));
        Some(Tile { kind, cost: self.cost(pos, gait), opaque: solid, solid, ..Tile::default() })
    }

    fn maps(&self) -> &Maps {
        &self.maps
    }

    fn actor_at(&self, pos: Pos) -> Option<ActorId> {
        self.actors.iter().find(|actor| actor.pos == pos).map(|actor| actor.id)
    }

    fn actors_in(&self, area: Rect) -> Vec<(ActorId, Pos)> {
        let all = self.actors.iter().map(|actor| (actor.id, actor.pos));
        all.filter(|&(_, pos)| area.contains(pos)).collect()
    }

    fn position(&self, actor: ActorId) -> Option<Pos> {
        Some(self.find(actor)?.pos)
    }

    fn describe_actor(&self, actor: ActorId, viewer: ActorId) -> Option<Actor> {
        Some(Actor { stance: self.stance(actor, viewer), ..self.find(actor)?.clone() })
    }

    fn stance(&self, a: ActorId, b: ActorId) -> Stance {
        let faction = |id| self.find(id).map(|actor| &actor.faction);
        if faction(a) == faction(b) { Stance::Ally } else { Stance::Enemy }
    }

    fn hidden(&self, actor: ActorId) -> bool {
        self.find(actor).is_some_and(|actor| actor.hidden)
    }

    fn gait(&self, _: ActorId) -> Gait {
        Gait::WALK
    }

    fn stat_of(&self, actor: ActorId, stat: &str) -> Option<i32> {
        if let Some(&(.., value)) =
            self.stats.iter().find(|(id, name, _)| *id == actor && **name == *stat)
        {
            return Some(value);
        }
        let actor = self.find(actor)?;
        Some(match stat {
            "hp" => actor.hp,
            "max_hp" => actor.max_hp,
            "sight" => 8,
            "speed" => 100,
            "attack" | "reach" => 1,
            _ => 0,
        })
    }

    fn heard(&self, _: ActorId) -> Vec<Noise> {
        Vec::new()
    }

    fn last_action(&self, _: ActorId) -> (Action, Option<Refusal>) {
        (Action::Unknown, None)
    }

    fn items_in(&self, _: Rect) -> Vec<(ItemId, Pos)> {
        Vec::new()
    }

    fn describe_item(&self, _: ItemId) -> Option<Item> {
        None
    }

    fn inventory(&self, _: ActorId) -> Vec<ItemId> {
        Vec::new()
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

    fn state(&self, _: &str, _: Scope, _: &Id) -> Option<&[u8]> {
        None
    }

    fn flag(&self, _: &Id) -> i32 {
        0
    }

    fn setting(&self, setting: &Id) -> Result<Value, String> {
        Err(format!("the kit has no settings, so no `{}`: use a scenario", setting.name()))
    }
}
