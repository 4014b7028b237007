//! The order in which monsters act.

use crate::world::{Actor, World};
use shiver_sdk::ActorId;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// However fast a monster is, it acts at most this often in one turn.
pub const MAX_ACTIONS_PER_TURN: u64 = 100;

/// A monster's next action. The earliest comes first, and then the lowest id.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct DueAction {
    time: u64,
    actor: ActorId,
}

/// The monsters that are due to act before a given time.
pub struct MonsterQueue {
    deadline: u64,
    due: BinaryHeap<Reverse<DueAction>>,
    /// Only a recording that was tampered with has monsters so far behind the clock that this runs
    /// out.
    actions_left: u64,
}

impl MonsterQueue {
    pub fn new(world: &World, deadline: u64) -> Self {
        let actors = world.here.actors.values();
        let due: BinaryHeap<_> =
            actors.filter_map(|actor| due_action(actor, deadline)).map(Reverse).collect();
        let actions_left = (MAX_ACTIONS_PER_TURN + 1) * due.len() as u64;
        Self { deadline, due, actions_left }
    }

    /// The next monster to act. One that has died or fallen asleep since it was queued is passed
    /// over.
    pub fn pop(&mut self, world: &World) -> Option<ActorId> {
        loop {
            let Reverse(queued) = self.due.pop()?;
            self.actions_left = self.actions_left.saturating_sub(1);
            if self.actions_left == 0 {
                return None;
            }
            let actor = world.actor(queued.actor);
            if actor.and_then(|actor| due_action(actor, self.deadline)).as_ref() == Some(&queued) {
                return Some(queued.actor);
            }
        }
    }

    /// Queues a monster that has just acted, if it is due again.
    pub fn push(&mut self, world: &World, id: ActorId) {
        if let Some(action) = world.actor(id).and_then(|actor| due_action(actor, self.deadline)) {
            self.due.push(Reverse(action));
        }
    }
}

fn due_action(actor: &Actor, deadline: u64) -> Option<DueAction> {
    if actor.asleep || actor.is_player() || actor.next_at >= deadline {
        return None;
    }
    Some(DueAction { time: actor.next_at, actor: actor.id })
}
