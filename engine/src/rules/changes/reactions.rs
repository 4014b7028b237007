//! The events that behaviours are yet to be told of.

use crate::rules::hook_target::HookTarget;
use crate::rules::listeners::listeners_of_event;
use crate::rules::mods::Mods;
use crate::world::World;
use shiver_sdk::Event;
use std::collections::VecDeque;

/// Something that happened, and the behaviours that are to hear of it.
pub struct QueuedEvent {
    pub event: Event,
    pub listeners: Vec<HookTarget>,
    /// How many events led to it, itself included.
    pub depth: u32,
}

pub struct ReactionQueue<'a> {
    mods: &'a dyn Mods,
    queue: VecDeque<QueuedEvent>,
    /// How many events led to what is happening now. A limit on this stops endless chain reactions.
    pub depth: u32,
}

impl<'a> ReactionQueue<'a> {
    pub fn new(mods: &'a dyn Mods) -> Self {
        Self { mods, queue: VecDeque::new(), depth: 0 }
    }

    /// Queues `event` for the behaviours that it concerns as `world` now stands.
    pub fn push(&mut self, world: &World, event: Event) {
        let listeners = listeners_of_event(world, self.mods, &event);
        if !listeners.is_empty() {
            self.queue.push_back(QueuedEvent { event, listeners, depth: self.depth + 1 });
        }
    }

    pub fn len(&self) -> usize {
        self.queue.len()
    }

    /// Forgets all but the oldest `count` events.
    pub fn truncate(&mut self, count: usize) {
        self.queue.truncate(count);
    }

    /// Takes the oldest event.
    pub fn pop(&mut self) -> Option<QueuedEvent> {
        self.queue.pop_front()
    }
}
