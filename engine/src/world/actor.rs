//! An actor in the world: the player or a monster.

use crate::content::{BuiltinStat, BuiltinStatValues, Def, Definitions, MonsterDef, StatusDef};
use shiver_sdk::abi::Thought;
use shiver_sdk::facts::Gait;
use shiver_sdk::{Action, ActorId, GroupId, Id, ItemId, Noise, Overrides, Pos, Refusal};
use std::collections::BTreeMap;
use std::sync::Arc;

/// This is more than any `capacity`, because dormant items do not count against that.
const MAX_ITEMS: usize = 256;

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
    /// The `own_` fields hold what has come to differ from the actor's definition. Everything else
    /// follows the definition, even when that changes.
    pub own_stats: BTreeMap<Id, i32>,
    pub own_faction: Option<Id>,
    pub own_brain: Option<Id>,
    /// These are never empty.
    pub overrides: Option<Box<Overrides>>,
    /// Each status, and the turn at whose end it expires, if it does.
    pub statuses: BTreeMap<Id, Option<u32>>,
    /// For each ability that was used, the last turn in which it is not ready.
    pub cooldowns: BTreeMap<Id, u32>,
    /// What it carries, oldest first.
    pub items: Vec<ItemId>,
    /// The time on the world's clock at which it is next due to act.
    pub next_at: u64,
    /// How many actions it has taken.
    pub actions: u32,
    pub last_action: Action,
    /// Why its last action was refused, if it was.
    pub refusal: Option<Refusal>,
    /// The latest noises that it has heard since it last acted.
    pub heard: Vec<Noise>,
    pub thought: Option<Thought>,
    pub derived: Derived,
}

impl Actor {
    pub fn is_player(&self) -> bool {
        self.id == ActorId::PLAYER
    }

    /// Whether its pack could hold another item, whatever its `capacity`.
    pub fn has_room_for_item(&self) -> bool {
        self.items.len() < MAX_ITEMS
    }

    pub fn brain(&self) -> &Id {
        self.own_brain.as_ref().unwrap_or(&self.def.brain)
    }

    /// Its definition's tags, and then its own.
    pub fn tags(&self) -> impl Iterator<Item = &Id> {
        self.def.about.tags.iter().chain(self.overrides.iter().flat_map(|own| &own.tags))
    }

    /// A built-in stat, with its modifiers.
    pub fn builtin_stat(&self, stat: BuiltinStat) -> i32 {
        if stat == BuiltinStat::Hp { self.hp } else { self.derived.builtin_stats[stat] }
    }

    /// Its statuses that are not dormant.
    pub fn active_statuses<'a>(
        &'a self,
        defs: &'a Definitions,
    ) -> impl Iterator<Item = (&'a Id, &'a Def<StatusDef>)> {
        self.statuses.keys().filter_map(|id| Some((id, &**defs.statuses.get(id)?)))
    }
}

/// What follows from an actor's definition, statuses and items. It is kept so that a turn need not
/// work it out again.
#[derive(Debug, Clone)]
pub struct Derived {
    pub(super) builtin_stats: BuiltinStatValues,
    pub gait: Gait,
    pub faction: Id,
    /// How far the brightest of itself, its statuses and its items shines.
    pub shine: i32,
}

impl Default for Derived {
    fn default() -> Self {
        Self {
            builtin_stats: BuiltinStatValues::default(),
            gait: Gait::WALK,
            faction: Id::default(),
            shine: 0,
        }
    }
}
