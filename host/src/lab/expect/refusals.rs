//! Counts the turns in a row in which each monster's action has been refused.

use super::values::ActionName;
use crate::world::{Actor, World};
use shiver_sdk::{ActorId, Id, Refusal};
use std::collections::BTreeMap;
use std::fmt;

/// The refusals of one monster since it last did anything.
#[derive(Debug, Clone)]
pub struct RefusalStreak {
    pub actor: ActorId,
    pub kind: Id,
    pub turns: u32,
    /// The turn of the first of them.
    pub first_turn: u32,
    /// What it last tried.
    pub action: ActionName,
    refusal: Refusal,
    /// The monster's count of actions, by which it is known whether it has had another turn.
    actions: u32,
}

impl fmt::Display for RefusalStreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, actor, turns, action, refusal, .. } = self;
        write!(f, "`{kind}` {actor} was refused {turns} turns in a row, ")?;
        write!(f, "last for `{action}` with `Refusal::{refusal:?}`")
    }
}

#[derive(Default)]
pub struct RefusalStreaks {
    unbroken: BTreeMap<ActorId, RefusalStreak>,
    longest: Option<RefusalStreak>,
}

impl RefusalStreaks {
    /// Looks at the world as it is at the start, or after a command.
    pub fn observe(&mut self, world: &World) {
        let mut earlier = std::mem::take(&mut self.unbroken);
        for actor in world.here.actors.values() {
            let Some(refusal) = refusal_of_brain(world, actor) else { continue };
            let before = earlier.remove(&actor.id);
            let has_acted = before.as_ref().is_none_or(|before| before.actions != actor.actions);
            let streak = RefusalStreak {
                actor: actor.id,
                kind: actor.kind.clone(),
                turns: before.as_ref().map_or(0, |before| before.turns) + u32::from(has_acted),
                first_turn: before.map_or(world.turn, |before| before.first_turn),
                action: ActionName::of(&actor.last_action),
                refusal: refusal.clone(),
                actions: actor.actions,
            };
            if self.longest.as_ref().is_none_or(|longest| longest.turns < streak.turns) {
                self.longest = Some(streak.clone());
            }
            self.unbroken.insert(actor.id, streak);
        }
    }

    /// The streaks that are still going on.
    pub fn unbroken(&self) -> impl Iterator<Item = &RefusalStreak> {
        self.unbroken.values()
    }

    pub fn longest(&self) -> Option<&RefusalStreak> {
        self.longest.as_ref()
    }
}

/// Why a monster's last action was refused, unless one of its statuses may have forbidden it. A
/// brain that struggles while it is held fast has made no mistake.
fn refusal_of_brain<'a>(world: &World, actor: &'a Actor) -> Option<&'a Refusal> {
    let refusal = actor.refusal.as_ref()?;
    let is_held = matches!(refusal, Refusal::Forbidden(_))
        && actor.active_statuses(&world.defs).any(|(_, status)| !status.behaviours.is_empty());
    if is_held || actor.is_player() { None } else { Some(refusal) }
}
