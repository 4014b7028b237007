//! An actor in the world, and what can be asked of it.

use super::State;
use super::derived::{Derived, Sources};
use crate::content::{BuiltinStat, CommandDef, Def, Definitions, MonsterDef, StatusDef};
use shiver_sdk::abi::Thought;
use shiver_sdk::{Action, ActorId, GroupId, Id, ItemId, Noise, Pos, Refusal, Text};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct Actor {
    pub id: ActorId,
    pub kind: Id,
    pub def: Arc<Def<MonsterDef>>,
    pub pos: Pos,
    pub hp: i32,
    pub group: GroupId,
    pub asleep: bool,
    pub hidden: bool,
    /// Where it has come to differ from its definition. All else follows the definition, even
    /// when that changes.
    pub own_stats: BTreeMap<Id, i32>,
    pub own_faction: Option<Id>,
    pub own_brain: Option<Id>,
    /// Each status, and the turn at whose end it goes.
    pub statuses: BTreeMap<Id, Option<u32>>,
    /// For each ability that was used, the last turn in which it is not ready.
    pub cooldowns: BTreeMap<Id, u32>,
    pub items: Vec<ItemId>,
    pub next_at: u64,
    pub actions: u32,
    pub last_action: Action,
    pub refusal: Option<Refusal>,
    pub heard: Vec<Noise>,
    pub thought: Option<Thought>,
    pub derived: Derived,
}

impl Actor {
    pub fn is_player(&self) -> bool {
        self.id == ActorId::PLAYER
    }

    pub fn brain(&self) -> &Id {
        self.own_brain.as_ref().unwrap_or(&self.def.brain)
    }

    /// A built-in stat, with its modifiers.
    pub fn number(&self, stat: BuiltinStat) -> i32 {
        if stat == BuiltinStat::Hp { self.hp } else { self.derived.numbers[stat] }
    }

    /// Its statuses that are not dormant.
    pub fn live_statuses<'a>(
        &'a self,
        defs: &'a Definitions,
    ) -> impl Iterator<Item = (&'a Id, &'a Def<StatusDef>)> {
        self.statuses.keys().filter_map(|id| Some((id, &**defs.statuses.get(id)?)))
    }
}

impl State {
    fn sources(&self) -> Sources<'_> {
        Sources { defs: &self.defs, game: &self.game, items: &self.here.items }
    }

    /// A stat before modifiers, unless no mod declares it.
    pub fn base_stat(&self, actor: &Actor, stat: &str) -> Option<i32> {
        self.sources().base(actor, stat)
    }

    /// A stat with its modifiers, unless no mod declares it.
    pub fn stat(&self, actor: &Actor, stat: &str) -> Option<i32> {
        if let Some(builtin) = BuiltinStat::named(stat) {
            return Some(actor.number(builtin));
        }
        Some(self.sources().modified(actor, stat)?.min(*self.stat_range(actor, stat)?.end()))
    }

    /// The values that a stat can have for `actor`; never empty.
    pub fn stat_range(&self, actor: &Actor, stat: &str) -> Option<std::ops::RangeInclusive<i32>> {
        if stat == "hp" {
            return Some(0..=actor.number(BuiltinStat::MaxHp));
        }
        let def = self.defs.stat(stat)?;
        let limit = def.limit.as_ref().and_then(|limit| self.sources().modified(actor, limit));
        Some(def.min.0..=limit.unwrap_or(i32::MAX).min(def.max.0).max(def.min.0))
    }

    /// The mods' commands that this game has.
    pub fn commands(&self) -> impl Iterator<Item = (&Id, &Def<CommandDef>)> {
        self.defs.commands.iter().filter(|(_, def)| def.games.has(&self.game_id))
    }

    /// The status that keeps `actor` from acting, if it has one.
    pub fn helplessness<'a>(&'a self, actor: &'a Actor) -> Option<&'a Text> {
        actor
            .live_statuses(&self.defs)
            .find(|(_, def)| def.helpless)
            .map(|(_, def)| &def.about.name)
    }

    /// The abilities that `actor` has, by its kind, statuses and items and, for the player, commands.
    pub fn abilities<'a>(&'a self, actor: &'a Actor) -> Vec<&'a Id> {
        let statuses = actor.live_statuses(&self.defs).flat_map(|(_, def)| &def.abilities);
        let items = self
            .carried(actor)
            .filter(|item| item.is_in_effect())
            .flat_map(|item| &item.def.abilities);
        let commands = self.commands().filter(|_| actor.is_player()).map(|(_, def)| &def.ability);
        let all = actor.def.abilities.iter().chain(statuses).chain(items).chain(commands);
        let mut ids: Vec<&Id> =
            all.map(|id| &id.0).filter(|id| self.defs.abilities.get(id).is_some()).collect();
        ids.sort();
        ids.dedup();
        ids
    }
}
