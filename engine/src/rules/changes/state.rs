//! The state that changes and effects work on during one command.

use super::reactions::ReactionQueue;
use crate::rules::event_log::{EventLog, LogCheckpoint};
use crate::rules::mods::Mods;
use crate::world::{Fault, Tone, World};
use shiver_sdk::{ActorId, Event, Id, ItemId};
use std::collections::BTreeSet;

pub struct Changes<'a> {
    pub log: EventLog<'a>,
    pub reactions: ReactionQueue<'a>,
    /// Whether harm stops at the player's last hit point, as it does in an encounter.
    pub spares_player: bool,
    /// The level that an effect has sent the player to, once the current action is over.
    pub destination: Option<Id>,
    /// The items that may join a stack, once the current action is over.
    pub loose_items: BTreeSet<ItemId>,
    /// The actors whose deaths are being decided. Nothing can kill them a second time.
    pub dying: Vec<ActorId>,
    /// Whether behaviours are being told that the run ends.
    pub is_ending: bool,
    /// The tone of what mods say.
    pub tone: Tone,
}

/// How the changes stood earlier in an action.
pub struct Checkpoint {
    log: LogCheckpoint,
    queued_events: usize,
    destination: Option<Id>,
    loose_items: BTreeSet<ItemId>,
}

impl<'a> Changes<'a> {
    pub fn new(world: &'a mut World, mods: &'a dyn Mods, turn: u32) -> Self {
        Self {
            log: EventLog::new(world, turn),
            reactions: ReactionQueue::new(mods),
            spares_player: false,
            destination: None,
            loose_items: BTreeSet::new(),
            dying: Vec::new(),
            is_ending: false,
            tone: Tone::Story,
        }
    }

    pub fn world(&self) -> &World {
        self.log.world()
    }

    /// Queues `event` for the behaviours that it concerns. They hear of it when the action is over.
    pub fn announce(&mut self, event: Event) {
        self.reactions.push(self.log.world(), event);
    }

    pub fn checkpoint(&mut self) -> Checkpoint {
        Checkpoint {
            log: self.log.checkpoint(),
            queued_events: self.reactions.len(),
            destination: self.destination.clone(),
            loose_items: self.loose_items.clone(),
        }
    }

    /// Undoes everything since `checkpoint`, and returns the faults that were among it.
    pub fn go_back_to(&mut self, checkpoint: Checkpoint) -> Vec<Fault> {
        self.reactions.truncate(checkpoint.queued_events);
        self.destination = checkpoint.destination;
        self.loose_items = checkpoint.loose_items;
        self.log.go_back_to(checkpoint.log)
    }
}
