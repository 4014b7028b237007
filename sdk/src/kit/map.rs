//! The ASCII map: a world with walls, floor and actors, and nothing else.

use super::run::{Decision, KitHost, Shown};
use crate::abi::Occasion;
use crate::facts::{DistanceMapCache, Facts, Gait};
use crate::geometry::{ORDINARY_COST, Steps};
use crate::hooks::encode_memory;
use crate::wire::Bytes;
use crate::{
    Action, Actor, ActorId, Category, Definition, Encounter, Grid, GroupId, Id, Item, ItemId,
    LevelInfo, Monster, Noise, Pos, Rect, Refusal, Scope, Stance, Tile, Value,
};

/// Monsters are numbered from here, whether or not the map has a player.
const FIRST_MONSTER_ID: u32 = 2;

/// A level drawn in text: `#` is a wall, `.` is floor, `@` is the player, and any other character
/// is a monster. All the monsters are one group. Every actor has 10 hit points and a sight of 8.
#[derive(Debug, Clone)]
pub struct Map {
    cells: Grid<char>,
    /// The player, if there is one, then the monsters in reading order.
    actors: Vec<Actor>,
    wall: Id,
    floor: Id,
    seed: u64,
    /// The stats that were given with [`Self::stat`], newest first.
    stats: Vec<StatOverride>,
    distance_maps: DistanceMapCache,
}

#[derive(Debug, Clone)]
struct StatOverride {
    actor: ActorId,
    stat: Id,
    value: i32,
}

impl Map {
    /// Reads a map. Blank lines and the spaces around each row are ignored.
    ///
    /// # Panics
    /// If the rows differ in length.
    #[track_caller]
    pub fn new(map: &str) -> Self {
        let rows: Vec<&str> = map.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
        let width = rows.first().map_or(0, |row| row.chars().count());
        assert!(rows.iter().all(|row| row.chars().count() == width), "the rows differ in length");
        let bounds = Rect::new(0, 0, width as i32, rows.len() as i32);
        let cells = Grid::from_values(bounds, rows.concat().chars().collect()).unwrap_or_default();
        Self {
            actors: read_actors(&cells),
            cells,
            wall: "core:wall".into(),
            floor: "core:floor".into(),
            seed: 0,
            stats: Vec::new(),
            distance_maps: DistanceMapCache::default(),
        }
    }

    /// Sets the seed of the dice that hooks roll on this map. It is 0 at first.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Calls `change` on every actor that is drawn as `glyph`, for example to set its hit points,
    /// tags or faction.
    pub fn with(mut self, glyph: char, change: impl Fn(&mut Actor)) -> Self {
        for actor in &mut self.actors {
            if self.cells[actor.pos] == glyph {
                change(actor);
            }
        }
        self
    }

    /// Sets a stat, such as `gold`, of the first actor that is drawn as `glyph`.
    #[track_caller]
    pub fn stat(mut self, glyph: char, stat: &str, value: i32) -> Self {
        let actor = self.actor(glyph).id;
        self.stats.insert(0, StatOverride { actor, stat: stat.into(), value });
        self
    }

    /// The first actor that is drawn as `glyph`.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn actor(&self, glyph: char) -> &Actor {
        let found = self.actors.iter().find(|actor| self.cells[actor.pos] == glyph);
        let Some(actor) = found else { panic!("no actor is drawn as `{glyph}`") };
        actor
    }

    /// Gives the first actor that is drawn as `glyph` one turn with `brain`. Afterwards `brain`
    /// holds what it would remember in the game.
    #[track_caller]
    pub fn decide<T: Monster>(&self, glyph: char, brain: &mut T) -> Decision {
        self.host_for(self.actor(glyph).id).call_brain(brain)
    }

    /// Starts `encounter` for the player, and returns its first step.
    pub fn start<T: Encounter>(&self, encounter: &mut T) -> Shown {
        self.host_for(ActorId::PLAYER).call_encounter(encounter, Occasion::EncounterStart)
    }

    /// Gives `encounter` the player's `choice`, and returns its next step. The effects of its
    /// earlier steps have not changed the map.
    pub fn choose<T: Encounter>(&self, encounter: &mut T, choice: T::Choice) -> Shown {
        let occasion = Occasion::EncounterChoice("choice".into(), Bytes(encode_memory(&choice)));
        self.host_for(ActorId::PLAYER).call_encounter(encounter, occasion)
    }

    fn host_for(&self, actor: ActorId) -> KitHost<'_, Self> {
        let next_id = FIRST_MONSTER_ID + self.actors.len() as u32;
        KitHost { facts: self, actor, seed: self.seed, next_id }
    }

    fn actor_by_id(&self, id: ActorId) -> Option<&Actor> {
        self.actors.iter().find(|actor| actor.id == id)
    }
}

/// The first `@`, if there is one, then the monsters in reading order.
fn read_actors(cells: &Grid<char>) -> Vec<Actor> {
    let mut actors = Vec::new();
    if let Some((pos, &glyph)) = cells.iter().find(|&(_, &glyph)| glyph == '@') {
        actors.push(new_actor(ActorId::PLAYER, glyph, pos));
    }
    let monsters = cells.iter().filter(|&(_, glyph)| !matches!(glyph, '#' | '.' | '@'));
    for (id, (pos, &glyph)) in (FIRST_MONSTER_ID..).zip(monsters) {
        actors.push(new_actor(ActorId(id), glyph, pos));
    }
    actors
}

fn new_actor(id: ActorId, glyph: char, pos: Pos) -> Actor {
    let is_player = id == ActorId::PLAYER;
    Actor {
        id,
        kind: format!("test:{glyph}").into(),
        pos,
        hp: 10,
        max_hp: 10,
        faction: if is_player { "player" } else { "monsters" }.into(),
        group: if is_player { GroupId(1) } else { GroupId(2) },
        ..Actor::default()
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
