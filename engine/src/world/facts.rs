//! The world as the SDK's perception and queries read it.

use super::{Level, World};
use crate::content::{About, BuiltinStat, Definitions, Stats};
use crate::diagnostic::suggest;
use shiver_sdk::facts::{DistanceMapCache, Facts, Gait};
use shiver_sdk::geometry::Steps;
use shiver_sdk::{
    Action, Actor, ActorId, Category, Definition, Id, Item, ItemId, LevelInfo, Noise, Place, Pos,
    Rect, Refusal, Scope, Stance, Tile, Value,
};

impl Facts for World {
    fn bounds(&self) -> Rect {
        self.here.bounds()
    }

    fn level(&self) -> LevelInfo {
        let mut info = LevelInfo::default();
        (info.id, info.depth, info.bounds) = (self.here.id.clone(), self.here.depth, self.bounds());
        info.is_scenario = &*self.here.id == Level::SCENARIO;
        info
    }

    fn steps(&self) -> Steps {
        if self.game.diagonals { Steps::EIGHT_WAY } else { Steps::FOUR_WAY }
    }

    #[inline]
    fn opaque(&self, pos: Pos) -> bool {
        self.here.opaque.get(pos).is_none_or(|&opaque| opaque)
    }

    fn solid(&self, pos: Pos) -> bool {
        self.here.terrain(pos).is_none_or(|terrain| terrain.is_solid())
    }

    fn closed(&self, pos: Pos) -> bool {
        self.here.terrain(pos).is_some_and(|terrain| terrain.is_closed())
    }

    #[inline]
    fn cost(&self, pos: Pos, gait: Gait) -> Option<u32> {
        self.here.terrain(pos)?.cost(gait)
    }

    fn terrain(&self, pos: Pos) -> Option<(&Id, &[Id])> {
        self.here.terrain(pos).map(|terrain| (&terrain.cell.tile, &terrain.def.about.tags[..]))
    }

    fn tile(&self, pos: Pos, gait: Gait) -> Option<Tile> {
        let mut tile = self.here.terrain(pos)?.describe(gait);
        (tile.opaque, tile.threatened) = (self.opaque(pos), self.here.threats.contains_key(&pos));
        for (id, intensity) in self.here.fields_at(pos) {
            if let Some(def) = self.defs.fields.get(id) {
                tile.hazard |= def.hazard;
                tile.fields.push((id.clone(), intensity));
            }
        }
        Some(tile)
    }

    fn distance_map_cache(&self) -> &DistanceMapCache {
        &self.here.maps
    }

    #[inline]
    fn actor_at(&self, pos: Pos) -> Option<ActorId> {
        self.here.occupants.get(pos).filter(|&&id| id != 0).map(|&id| ActorId(id))
    }

    fn actors_in(&self, area: Rect) -> Vec<(ActorId, Pos)> {
        // Whichever is shorter to go through: the actors, or the cells.
        let (bounds, area) = (self.bounds(), area.intersection(self.bounds()));
        if self.here.actors.len() * 16 < area.area() {
            let all = self.here.actors.values().map(|actor| (actor.id, actor.pos));
            return all.filter(|&(_, pos)| area.contains(pos)).collect();
        }
        let mut found = Vec::with_capacity(self.here.actors.len().min(area.area()));
        for y in (area.y..area.y + area.height).filter(|_| area.width > 0) {
            let row = &self.here.occupants.values()[(y * bounds.width + area.x) as usize..];
            let taken = row[..area.width as usize].iter().zip(area.x..).filter(|(id, _)| **id != 0);
            found.extend(taken.map(|(&id, x)| (ActorId(id), Pos::new(x, y))));
        }
        found
    }

    fn position(&self, actor: ActorId) -> Option<Pos> {
        Some(self.actor(actor)?.pos)
    }

    fn describe_actor(&self, actor: ActorId, viewer: ActorId) -> Option<Actor> {
        let (it, mut seen) = (self.actor(actor)?, Actor::default());
        (seen.id, seen.kind, seen.pos, seen.group) = (it.id, it.kind.clone(), it.pos, it.group);
        (seen.hp, seen.max_hp) = (it.hp, it.number(BuiltinStat::MaxHp));
        (seen.stance, seen.faction) = (self.stance(viewer, actor), it.derived.faction.clone());
        (seen.asleep, seen.hidden, seen.tags) = (it.asleep, it.hidden, it.def.about.tags.clone());
        seen.statuses = it.live_statuses(&self.defs).map(|(id, _)| id.clone()).collect();
        Some(seen)
    }

    fn stance(&self, a: ActorId, b: ActorId) -> Stance {
        match (self.actor(a), self.actor(b)) {
            (Some(a), Some(b)) => self.defs.stance(&a.derived.faction, &b.derived.faction),
            _ => Stance::Neutral,
        }
    }

    fn hidden(&self, actor: ActorId) -> bool {
        self.actor(actor).is_some_and(|actor| actor.hidden)
    }

    fn gait(&self, actor: ActorId) -> Gait {
        self.actor(actor).map_or(Gait::WALK, |actor| actor.derived.gait)
    }

    fn stat_of(&self, actor: ActorId, stat: &str) -> Option<i32> {
        self.stat(self.actor(actor)?, stat)
    }

    fn noises_heard(&self, actor: ActorId) -> Vec<Noise> {
        self.actor(actor).map(|actor| actor.heard.clone()).unwrap_or_default()
    }

    fn last_action(&self, actor: ActorId) -> (Action, Option<Refusal>) {
        self.actor(actor).map(|it| (it.last_action.clone(), it.refusal.clone())).unwrap_or_default()
    }

    fn items_in(&self, area: Rect) -> Vec<(ItemId, Pos)> {
        let live = self.here.floor_items(area).filter(|&(_, id)| self.item(id).is_some());
        live.map(|(pos, id)| (id, pos)).collect()
    }

    fn describe_item(&self, item: ItemId) -> Option<Item> {
        let (it, mut seen) = (self.item(item)?, Item::default());
        (seen.id, seen.kind, seen.tags) = (it.id, it.kind.clone(), it.def.about.tags.clone());
        (seen.holder, seen.equipped, seen.corpse_of) =
            (it.holder(), it.equipped, it.corpse_of.clone());
        seen.pos =
            if let Place::Floor(pos) = it.place { pos } else { self.position(it.holder()?)? };
        Some(seen)
    }

    fn inventory(&self, actor: ActorId) -> Vec<ItemId> {
        self.actor(actor)
            .into_iter()
            .flat_map(|actor| self.carried(actor))
            .map(|item| item.id)
            .collect()
    }

    fn resolve(&self, category: Category, owner: &str, name: &Id) -> Result<Id, String> {
        let is_built_in = match category {
            Category::Stat => BuiltinStat::named(name).is_some(),
            Category::Faction => ["player", "monsters"].contains(&&**name),
            _ => false,
        };
        if is_built_in {
            return Ok(name.clone());
        }
        let (id, table) = (name.within(owner), table(&self.defs, category));
        if table.about(&id).is_some() {
            return Ok(id);
        }
        let stats =
            BuiltinStat::ALL.iter().filter(|_| category == Category::Stat).map(|stat| stat.name());
        let hint = suggest(&id, table.ids().into_iter().map(|id| &**id).chain(stats));
        Err(format!("unknown {} `{name}`; {hint}", format!("{category:?}").to_lowercase()))
    }

    fn definition(&self, category: Category, id: &Id) -> Option<Definition> {
        let (about, mut it) = (table(&self.defs, category).about(id)?, Definition::default());
        (it.id, it.name, it.tags) = (id.clone(), about.name.clone(), about.tags.clone());
        it.description = about.description.clone();
        let stats: Option<&Stats> = match category {
            Category::Monster => self.defs.monsters.get(id).map(|def| &def.stats),
            Category::Item => self.defs.items.get(id).map(|def| &def.modifiers),
            Category::Status => self.defs.statuses.get(id).map(|def| &def.modifiers),
            _ => None,
        };
        it.stats =
            stats.into_iter().flatten().map(|(stat, amount)| (stat.0.clone(), amount.0)).collect();
        let properties = self.defs.properties.iter();
        let values = properties.map(|(id, def)| {
            (id.clone(), about.properties.get(id).unwrap_or(&def.default).to_value())
        });
        it.properties = values.collect();
        Some(it)
    }

    fn definitions(&self, category: Category, tag: Option<&Id>) -> Vec<Id> {
        let table = table(&self.defs, category);
        let tagged = |id: &&Id| {
            tag.is_none_or(|tag| table.about(id).is_some_and(|about| about.tags.contains(tag)))
        };
        table.ids().into_iter().filter(tagged).cloned().collect()
    }

    fn state(&self, owner: &str, scope: Scope, name: &Id) -> Option<&[u8]> {
        self.stored.get(&self.state_key(scope, format!("{owner}:{name}").into())).map(Vec::as_slice)
    }

    fn flag(&self, flag: &Id) -> i32 {
        self.flags.get(flag).copied().unwrap_or(0)
    }

    fn setting(&self, setting: &Id) -> Result<Value, String> {
        self.defs.setting(setting).map(|value| value.to_value()).ok_or_else(|| {
            let hint = suggest(setting, self.defs.settings.iter().map(|(id, _)| &**id));
            format!("unknown setting `{setting}`; {hint}")
        })
    }
}

/// A table of any kind of definition.
trait AnyTable {
    fn about(&self, id: &str) -> Option<&About>;
    fn ids(&self) -> Vec<&Id>;
}

impl<T: Clone> AnyTable for crate::content::Table<T> {
    fn about(&self, id: &str) -> Option<&About> {
        self.get(id).map(|def| &def.about)
    }

    fn ids(&self) -> Vec<&Id> {
        self.iter().map(|(id, _)| id).collect()
    }
}

/// The table for a category that this host does not know.
impl AnyTable for () {
    fn about(&self, _: &str) -> Option<&About> {
        None
    }

    fn ids(&self) -> Vec<&Id> {
        Vec::new()
    }
}

fn table(defs: &Definitions, category: Category) -> &dyn AnyTable {
    match category {
        Category::Monster => &defs.monsters,
        Category::Tile => &defs.tiles,
        Category::Item => &defs.items,
        Category::Status => &defs.statuses,
        Category::Ability => &defs.abilities,
        Category::Field => &defs.fields,
        Category::Faction => &defs.factions,
        Category::Stat => &defs.stats,
        Category::Damage => &defs.damages,
        Category::Level => &defs.levels,
        Category::Encounter => &defs.encounters,
        _ => &(),
    }
}
