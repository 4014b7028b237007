//! All the facts of a run, and the questions that can be asked of them.

use super::stats::StatCalculator;
use super::{
    Actor, Chronicle, Encounters, Fault, FaultCount, HeldItem, Holdings, Item, Level, LevelOrder,
    LogLine, ModState, Outcome, ProfileWrites, StateKey, WorldError,
};
use crate::content::expr::Variable;
use crate::content::{
    ACTORS_PER_LEVEL, BuiltinStat, CommandDef, Def, Definitions, GameDef, ITEMS_PER_LEVEL, MAP_SIDE,
};
use shiver_sdk::{ActorId, Category, Id, ItemId, Overrides, Pos, Rect, Scope, Signal, Text};
use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The most cells that a run's levels have between them.
const MAX_CELLS_PER_RUN: usize = 32 * (MAP_SIDE as usize).pow(2);

/// The facts of a [`World`](super::World), which hands them out only to be read.
#[derive(Debug, Clone)]
pub struct WorldState {
    pub seed: u64,
    pub game_id: Id,
    pub game: Arc<Def<GameDef>>,
    pub defs: Arc<Definitions>,
    /// How many turns are finished.
    pub turn: u32,
    /// When the player next acts. Everyone due before then acts in this turn.
    pub clock: u64,
    pub outcome: Outcome,
    /// The text with which the run ended.
    pub last_words: Text,
    /// The lowest id that is still free for an actor or an item.
    pub next_id: u32,
    /// The player's level. Time passes on no other.
    pub here: Level,
    /// Every other level that has been made.
    pub elsewhere: BTreeMap<Id, Level>,
    pub level_order: LevelOrder,
    pub kind_overrides: BTreeMap<(Category, Id), Overrides>,
    /// Nothing in the run shines farther than this. It only saves looking for lights.
    pub(super) longest_shine: i32,
    pub stored: ModState,
    pub profile_writes: ProfileWrites,
    /// The actors and items that were removed in this turn. Mods' state for them lasts until the
    /// end of the turn, so that behaviours can still read it as they react.
    pub removed_this_turn: Vec<Scope>,
    pub flags: BTreeMap<Id, i32>,
    /// Signals by the turn at whose end they are sent.
    pub timers: BTreeMap<u32, Vec<Signal>>,
    pub encounters: Encounters,
    /// For each part that has faulted, how near it is to being benched.
    pub fault_counts: BTreeMap<Id, FaultCount>,
    /// Every fault of the run, in order.
    pub faults: Vec<Fault>,
    pub log: VecDeque<LogLine>,
    pub chronicle: Chronicle,
}

impl WorldState {
    /// A run of the game `game_id` with nothing in it yet.
    pub(super) fn new(seed: u64, game_id: Id, defs: Definitions) -> Result<Self, WorldError> {
        let game = game_def(&defs, &game_id)?;
        let mut level_order = LevelOrder::default();
        level_order.follow(&game);
        Ok(Self {
            seed,
            game,
            game_id,
            kind_overrides: BTreeMap::new(),
            longest_shine: longest_shine(&defs),
            profile_writes: ProfileWrites::default(),
            defs: Arc::new(defs),
            turn: 0,
            clock: 0,
            outcome: Outcome::Playing,
            last_words: Text::default(),
            next_id: ActorId::PLAYER.0,
            here: Level::default(),
            elsewhere: BTreeMap::new(),
            level_order,
            stored: ModState::default(),
            removed_this_turn: Vec::new(),
            flags: BTreeMap::new(),
            timers: BTreeMap::new(),
            encounters: Encounters::default(),
            fault_counts: BTreeMap::new(),
            faults: Vec::new(),
            log: VecDeque::new(),
            chronicle: Chronicle::default(),
        })
    }

    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::Playing
    }

    /// Whether the game's `opening` is waiting for a choice, so that the first level is not shown.
    pub fn is_opening(&self) -> bool {
        self.encounters.open.as_ref().is_some_and(|open| open.trigger.is_opening)
    }

    /// Whether `level` is among the game's `levels`.
    pub fn is_level_listed(&self, level: &Id) -> bool {
        self.game.levels.iter().any(|listed| listed.0 == *level)
    }

    /// Whether a brain or behaviour has faulted too often to be called.
    pub fn is_benched(&self, part: &Id) -> bool {
        self.fault_counts.get(part).is_some_and(FaultCount::is_benched)
    }

    /// Where `name`, a full id, is stored in `scope`.
    pub fn state_key(&self, scope: Scope, name: Id) -> StateKey {
        let is_part_of_level = matches!(scope, Scope::Level | Scope::Cell(_));
        let level = if is_part_of_level { Some(self.here.id.clone()) } else { None };
        StateKey { scope, level, name }
    }

    /// The mods' commands that this game has.
    pub fn commands(&self) -> impl Iterator<Item = (&Id, &Def<CommandDef>)> {
        let commands = self.defs.commands.iter();
        commands.filter(|(_, def)| !def.about.disabled && def.games.includes(&self.game_id))
    }

    /// The player, who is on the level between any two commands.
    pub fn player(&self) -> &Actor {
        &self.here.actors[&ActorId::PLAYER]
    }

    /// An actor that is on the current level and not dormant.
    pub fn actor(&self, id: ActorId) -> Option<&Actor> {
        self.here.actors.get(&id)
    }

    /// An item of the current level, unless it or its holder is dormant.
    pub fn item(&self, id: ItemId) -> Option<&Item> {
        let item = self.here.items.get(&id)?;
        let is_dormant = item.def.about.absent
            || item.holder().is_some_and(|holder| self.actor(holder).is_none());
        if is_dormant { None } else { Some(item) }
    }

    /// What `actor` carries, oldest first, without what is dormant.
    pub fn carried<'a>(&'a self, actor: &'a Actor) -> impl Iterator<Item = &'a Item> {
        let items = actor.items.iter().filter_map(|id| self.here.items.get(id));
        let is_here = self.actor(actor.id).is_some();
        items.filter(move |item| is_here && !item.def.about.absent)
    }

    /// A stat before modifiers, or `None` if no mod declares it.
    pub fn base_stat(&self, actor: &Actor, stat: &str) -> Option<i32> {
        self.stat_calculator().base(actor, stat)
    }

    /// A stat with its modifiers, or `None` if no mod declares it.
    pub fn stat(&self, actor: &Actor, stat: &str) -> Option<i32> {
        if let Some(builtin) = BuiltinStat::named(stat) {
            return Some(actor.builtin_stat(builtin));
        }
        let value = self.stat_calculator().modified(actor, stat)?;
        let range = self.stat_range(actor, stat)?;
        Some(value.min(*range.end()))
    }

    /// The values that a stat can have for `actor`. The range is never empty.
    pub fn stat_range(&self, actor: &Actor, stat: &str) -> Option<RangeInclusive<i32>> {
        if stat == "hp" {
            return Some(0..=actor.builtin_stat(BuiltinStat::MaxHp));
        }
        let def = self.defs.stat(stat)?;
        let limit =
            def.limit.as_ref().and_then(|limit| self.stat_calculator().modified(actor, limit));
        let highest = limit.unwrap_or(i32::MAX).min(def.max.0).max(def.min.0);
        Some(def.min.0..=highest)
    }

    pub(super) fn stat_calculator(&self) -> StatCalculator<'_> {
        StatCalculator {
            defs: &self.defs,
            game: &self.game,
            items: &self.here.items,
            only_known: None,
        }
    }

    /// The name of the status that keeps `actor` from acting, if it has one.
    pub fn helpless_status_name<'a>(&'a self, actor: &'a Actor) -> Option<&'a Text> {
        let (_, status) = actor.active_statuses(&self.defs).find(|(_, def)| def.helpless)?;
        Some(&status.about.name)
    }

    /// Whether a blow has been announced on `pos`, and can still fall.
    pub fn is_threatened(&self, pos: Pos) -> bool {
        let Some(&attacker) = self.here.attackers.get(&pos) else {
            return self.here.threats.contains_key(&pos);
        };
        self.actor(attacker).is_some_and(|actor| self.helpless_status_name(actor).is_none())
    }

    /// The abilities that `actor` has from its kind, its statuses and its items, in order of id.
    /// The player also has those of the game's commands.
    pub fn abilities<'a>(&'a self, actor: &'a Actor) -> Vec<&'a Id> {
        let from_statuses = actor.active_statuses(&self.defs).flat_map(|(_, def)| &def.abilities);
        let items_in_effect = self.carried(actor).filter(|item| item.is_in_effect());
        let from_items = items_in_effect.flat_map(|item| &item.def.abilities);
        let granted = actor.def.abilities.iter().chain(from_statuses).chain(from_items);

        let mut ids: Vec<&Id> = granted.map(|ability| &ability.0).collect();
        if actor.is_player() {
            ids.extend(self.commands().filter_map(|(_, def)| def.ability.as_deref()));
        }
        ids.retain(|id| self.defs.abilities.get(id).is_some());
        ids.sort();
        ids.dedup();
        ids
    }

    /// What the player has now.
    pub fn holdings(&self) -> Holdings {
        let player = self.player();
        // The stats may be given back in this order. A lower `max_hp` would cap `hp`, so the
        // built-in ones are reversed to put `max_hp` first.
        let builtin = BuiltinStat::ALL.iter().rev().map(|stat| Id::from(stat.name()));
        let declared = self.defs.stats.iter().map(|(id, _)| id.clone());
        let mut stats = Vec::new();
        for stat in builtin.chain(declared) {
            if let Some(value) = self.base_stat(player, &stat) {
                stats.push((stat, value));
            }
        }
        let mut individuals = Vec::new();
        for item in self.carried(player) {
            if item.count > 1 || item.overrides.is_some() {
                let overrides = item.overrides.as_deref().cloned().unwrap_or_default();
                individuals.push(HeldItem { id: item.id, count: item.count, overrides });
            }
        }
        Holdings {
            stats,
            individuals,
            items: self.carried(player).map(|item| (item.id, item.kind.clone())).collect(),
            statuses: player.active_statuses(&self.defs).map(|(id, _)| id.clone()).collect(),
        }
    }

    /// The value of something that an encounter's expression reads.
    pub fn read(&self, variable: &Variable) -> i32 {
        let player = self.player();
        match variable {
            Variable::Stat(stat) => self.stat(player, stat).unwrap_or(0),
            Variable::Depth => self.here.depth,
            Variable::Turn => self.turn as i32,
            Variable::Has(kind) => {
                let items = self.carried(player).filter(|item| item.kind == *kind);
                items.map(|item| item.count as i32).sum()
            }
            Variable::Status(status) => player.statuses.contains_key(status).into(),
            Variable::Flag(flag) => self.flags.get(flag).copied().unwrap_or(0),
            Variable::Met(encounter) => self.encounters.times_met(encounter) as i32,
        }
    }

    /// Whether the run has room for another level of this size.
    pub fn has_room_for_level(&self, bounds: Rect) -> bool {
        let levels = self.elsewhere.values().chain([&self.here]);
        let cells: usize = levels.map(|level| level.bounds().area()).sum();
        cells + bounds.area() <= MAX_CELLS_PER_RUN
    }

    /// Whether the current level can take another monster.
    pub fn has_room_for_actor(&self) -> bool {
        self.here.actors.len() + self.here.dormant.len() <= ACTORS_PER_LEVEL
    }

    /// Whether the current level can take another item.
    pub fn has_room_for_item(&self) -> bool {
        self.here.items.len() < ITEMS_PER_LEVEL
    }

    /// Whether `actor` can carry another item.
    pub fn can_carry_more(&self, actor: &Actor) -> bool {
        let capacity = actor.builtin_stat(BuiltinStat::Capacity) as usize;
        self.carried(actor).count() < capacity && actor.has_room_for_item()
    }

    /// Whether `actor` can carry `item`, as one more or in a stack that it already has.
    pub fn can_take(&self, actor: &Actor, item: &Item) -> bool {
        let has_stack = || self.carried(actor).any(|stack| self.can_join(item, stack));
        self.can_carry_more(actor) || (actor.has_room_for_item() && has_stack())
    }

    /// Whether `item` would become part of `stack`, if both were in one place.
    pub fn can_join(&self, item: &Item, stack: &Item) -> bool {
        let state_of = |item: &Item| {
            self.stored.in_scope(item.id.into()).map(|(key, value)| (&key.name, value))
        };
        item.def.stacks
            && item.id != stack.id
            && item.kind == stack.kind
            && item.corpse_of == stack.corpse_of
            && item.overrides == stack.overrides
            && item.count + stack.count <= Item::MAX_COUNT
            && state_of(item).eq(state_of(stack))
    }
}

/// The definition of the game `id`, even if its mod is missing.
pub(super) fn game_def(defs: &Definitions, id: &Id) -> Result<Arc<Def<GameDef>>, WorldError> {
    defs.games.get_even_if_absent(id).cloned().ok_or(WorldError("its game is not defined"))
}

/// How far the brightest thing in `defs` shines.
pub(super) fn longest_shine(defs: &Definitions) -> i32 {
    let tiles = defs.tiles.entries.values().map(|def| def.shine.0);
    let fields = defs.fields.entries.values().map(|def| def.shine.0);
    let items = defs.items.entries.values().map(|def| def.shine.0);
    let statuses = defs.statuses.entries.values().map(|def| def.shine.0);
    let monsters = defs.monsters.entries.values().map(|def| def.shine.0);
    tiles.chain(fields).chain(items).chain(statuses).chain(monsters).max().unwrap_or(0)
}
