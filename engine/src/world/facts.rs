//! The world as the SDK's perception and queries read it.

use super::level::UNOCCUPIED;
use super::lights::lights_near;
use super::{Level, World};
use crate::content::{BuiltinStat, DefInfo, DefTable, Definitions, Stats};
use crate::diagnostic::suggest;
use shiver_sdk::facts::{DistanceMapCache, Facts, Gait, Light};
use shiver_sdk::geometry::Steps;
use shiver_sdk::standard::ReadStats;
use shiver_sdk::{
    Action, Actor, ActorId, Category, Definition, Id, Item, ItemId, LevelInfo, Noise, Overrides,
    Place, Pos, Rect, Refusal, Scope, Stance, Subject, Text, Tile, Value,
};

/// Visiting one actor of a level takes about as long as scanning this many cells.
const CELLS_PER_ACTOR_VISIT: usize = 16;

impl Facts for World {
    fn bounds(&self) -> Rect {
        self.here.bounds()
    }

    fn level(&self) -> LevelInfo {
        let mut info = LevelInfo::default();
        info.id = self.here.id.clone();
        info.depth = self.here.depth;
        info.bounds = self.bounds();
        info.is_scenario = &*self.here.id == Level::SCENARIO;
        info.is_dark = self.here.is_dark;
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
        tile.opaque = self.opaque(pos);
        tile.threatened = self.is_threatened(pos);
        for (id, intensity) in self.here.fields_at(pos) {
            if let Some(def) = self.defs.fields.get(id) {
                tile.hazard |= def.hazard;
                tile.fields.push((id.clone(), intensity));
            }
        }
        Some(tile)
    }

    fn distance_map_cache(&self) -> &DistanceMapCache {
        &self.here.distance_maps
    }

    #[inline]
    fn is_dark(&self) -> bool {
        self.here.is_dark
    }

    fn lights_near(&self, area: Rect) -> Vec<Light> {
        lights_near(self, area)
    }

    #[inline]
    fn actor_at(&self, pos: Pos) -> Option<ActorId> {
        self.here.occupants.get(pos).filter(|&&id| id != UNOCCUPIED).map(|&id| ActorId(id))
    }

    fn actors_in(&self, area: Rect) -> Vec<(ActorId, Pos)> {
        let area = area.intersection(self.bounds());
        // Go through the actors or through the cells, whichever is quicker.
        if self.here.actors.len() * CELLS_PER_ACTOR_VISIT < area.area() {
            let everyone = self.here.actors.values().map(|actor| (actor.id, actor.pos));
            return everyone.filter(|&(_, pos)| area.contains(pos)).collect();
        }
        occupants_of(&self.here, area)
    }

    fn enemies_in(&self, area: Rect, actor: ActorId) -> Vec<(ActorId, Pos)> {
        let Some(faction) = self.actor(actor).map(|actor| &actor.derived.faction) else {
            return Vec::new();
        };
        let mut found = self.actors_in(area);
        found.retain(|(other, _)| {
            let other = &self.here.actors[other].derived.faction;
            !std::ptr::eq::<str>(&**other, &**faction)
                && self.defs.stance(faction, other) == Stance::Enemy
        });
        found
    }

    fn position(&self, actor: ActorId) -> Option<Pos> {
        Some(self.actor(actor)?.pos)
    }

    fn describe_actor(&self, actor: ActorId, viewer: ActorId) -> Option<Actor> {
        let subject = self.actor(actor)?;
        let mut described = Actor::default();
        described.id = subject.id;
        described.kind = subject.kind.clone();
        described.pos = subject.pos;
        described.group = subject.group;
        described.hp = subject.hp;
        described.max_hp = subject.builtin_stat(BuiltinStat::MaxHp);
        described.stance = self.stance(viewer, actor);
        described.faction = subject.derived.faction.clone();
        described.asleep = subject.asleep;
        described.hidden = subject.hidden;
        described.tags = subject.tags().cloned().collect();
        described.statuses =
            subject.active_statuses(&self.defs).map(|(id, _)| id.clone()).collect();
        Some(described)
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
        match self.actor(actor) {
            Some(actor) => (actor.last_action.clone(), actor.refusal.clone()),
            None => (Action::Unknown, None),
        }
    }

    fn items_in(&self, area: Rect) -> Vec<(ItemId, Pos)> {
        let active = self.here.floor_items(area).filter(|&(_, id)| self.item(id).is_some());
        active.map(|(pos, id)| (id, pos)).collect()
    }

    fn describe_item(&self, item: ItemId) -> Option<Item> {
        let subject = self.item(item)?;
        let mut described = Item::default();
        described.id = subject.id;
        described.kind = subject.kind.clone();
        described.tags = subject.tags().cloned().collect();
        described.holder = subject.holder();
        described.equipped = subject.equipped;
        described.extra_count = subject.count - 1;
        described.corpse_of = subject.corpse_of.clone();
        described.pos = if let Place::Floor(pos) = subject.place {
            pos
        } else {
            self.position(subject.holder()?)?
        };
        Some(described)
    }

    fn inventory(&self, actor: ActorId) -> Vec<ItemId> {
        match self.actor(actor) {
            Some(actor) => self.carried(actor).map(|item| item.id).collect(),
            None => Vec::new(),
        }
    }

    fn overrides(&self, subject: &Subject) -> Overrides {
        let overrides = match subject {
            Subject::Actor(id) => self.actor(*id).and_then(|actor| actor.overrides.as_deref()),
            Subject::Item(id) => self.item(*id).and_then(|item| item.overrides.as_deref()),
            Subject::Kind(category, kind) => self.overrides_of_kind(*category, kind),
            _ => None,
        };
        overrides.cloned().unwrap_or_default()
    }

    fn name_of(&self, subject: &Subject) -> Option<Text> {
        match subject {
            Subject::Actor(id) => Some(self.actor_name(self.actor(*id)?)),
            Subject::Item(id) => Some(self.item_name(self.item(*id)?)),
            Subject::Kind(category, kind) => {
                let about = table_of(&self.defs, *category).about(kind)?;
                Some(self.overrides(subject).name.unwrap_or(about.name.clone()))
            }
            _ => None,
        }
    }

    fn resolve(&self, category: Category, owner: &str, name: &Id) -> Result<Id, String> {
        let is_declared = || self.defs.stats.get(&name.within(owner)).is_some();
        if is_builtin(category, name) && !(BuiltinStat::yields_to_mods(name) && is_declared()) {
            return Ok(name.clone());
        }
        let id = name.within(owner);
        let table = table_of(&self.defs, category);
        if table.about(&id).is_some() {
            return Ok(id);
        }
        let mut candidates: Vec<&str> = table.ids().into_iter().map(|id| &**id).collect();
        if category == Category::Stat {
            candidates.extend(BuiltinStat::ALL.iter().map(|stat| stat.name()));
        }
        let hint = suggest(&id, candidates);
        let category_name = format!("{category:?}").to_lowercase();
        Err(format!("unknown {category_name} `{name}`; {hint}"))
    }

    fn definition(&self, category: Category, id: &Id) -> Option<Definition> {
        let about = table_of(&self.defs, category).about(id)?;
        let mut described = Definition::default();
        described.id = id.clone();
        described.name = about.name.clone();
        described.tags = about.tags.clone();
        described.description = about.description.clone();
        if let Some(stats) = stats_of(&self.defs, category, id) {
            described.stats =
                stats.iter().map(|(stat, amount)| (stat.0.clone(), amount.0)).collect();
        }
        for (property, def) in self.defs.properties.iter() {
            let value = about.properties.get(property).unwrap_or(&def.default);
            described.properties.push((property.clone(), value.to_value()));
        }
        Some(described)
    }

    fn definitions(&self, category: Category, tag: Option<&Id>) -> Vec<Id> {
        let table = table_of(&self.defs, category);
        let mut ids = table.ids();
        // Code draws from this list as a level draws from a spawn table.
        ids.retain(|id| table.about(id).is_some_and(|about| !about.disabled));
        // An extra's things must not turn up by chance in another mod's game.
        ids.retain(|id| id.owner() == self.game_id.owner() || !self.defs.is_extra(id.owner()));
        if let Some(tag) = tag {
            ids.retain(|id| table.about(id).is_some_and(|about| about.tags.contains(tag)));
        }
        ids.into_iter().cloned().collect()
    }

    fn state(&self, owner: &str, scope: Scope, name: &Id) -> Option<&[u8]> {
        let key = self.state_key(scope, format!("{owner}:{name}").into());
        self.stored.get(&key).map(Vec::as_slice)
    }

    fn flag(&self, flag: &Id) -> i32 {
        self.flags.get(flag).copied().unwrap_or(0)
    }

    fn setting(&self, setting: &Id) -> Result<Value, String> {
        if let Some(value) = self.defs.setting(setting) {
            return Ok(value.to_value());
        }
        let hint = suggest(setting, self.defs.settings.iter().map(|(id, _)| &**id));
        Err(format!("unknown setting `{setting}`; {hint}"))
    }
}

impl ReadStats for World {
    fn read_stat(&self, actor: ActorId, stat: &str) -> i32 {
        self.stat_of(actor, stat).unwrap_or(0)
    }
}

/// The actors in `area`, in reading order, found by scanning its cells. `area` lies within `level`.
fn occupants_of(level: &Level, area: Rect) -> Vec<(ActorId, Pos)> {
    if area.width <= 0 {
        return Vec::new();
    }
    let level_width = level.bounds().width;
    let mut found = Vec::with_capacity(level.actors.len().min(area.area()));
    for y in area.y..area.y + area.height {
        let row_start = (y * level_width + area.x) as usize;
        let row = &level.occupants.values()[row_start..row_start + area.width as usize];
        for (&occupant, x) in row.iter().zip(area.x..) {
            if occupant != UNOCCUPIED {
                found.push((ActorId(occupant), Pos::new(x, y)));
            }
        }
    }
    found
}

/// Whether `name` is one of the host's own stats or factions, which belong to no mod.
fn is_builtin(category: Category, name: &Id) -> bool {
    match category {
        Category::Stat => BuiltinStat::named(name).is_some(),
        Category::Faction => matches!(&**name, "player" | "monsters"),
        _ => false,
    }
}

/// The stats of a monster, or the modifiers of an item or a status. Nothing else has any.
fn stats_of<'a>(defs: &'a Definitions, category: Category, id: &Id) -> Option<&'a Stats> {
    match category {
        Category::Monster => defs.monsters.get(id).map(|def| &def.stats),
        Category::Item => defs.items.get(id).map(|def| &def.modifiers),
        Category::Status => defs.statuses.get(id).map(|def| &def.modifiers),
        _ => None,
    }
}

/// A table of any kind of definition.
trait AnyTable {
    fn about(&self, id: &str) -> Option<&DefInfo>;
    fn ids(&self) -> Vec<&Id>;
}

impl<T: Clone> AnyTable for DefTable<T> {
    fn about(&self, id: &str) -> Option<&DefInfo> {
        self.get(id).map(|def| &def.about)
    }

    fn ids(&self) -> Vec<&Id> {
        self.iter().map(|(id, _)| id).collect()
    }
}

/// The table for a category that this host does not know.
struct EmptyTable;

impl AnyTable for EmptyTable {
    fn about(&self, _: &str) -> Option<&DefInfo> {
        None
    }

    fn ids(&self) -> Vec<&Id> {
        Vec::new()
    }
}

fn table_of(defs: &Definitions, category: Category) -> &dyn AnyTable {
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
        _ => &EmptyTable,
    }
}
