//! The state that changes and effects work on during one command.

use super::reactions::ReactionQueue;
use crate::rules::event_log::EventLog;
use crate::rules::mods::Mods;
use crate::world::World;
use shiver_sdk::{Event, Id};

pub struct Changes<'a> {
    pub log: EventLog<'a>,
    pub reactions: ReactionQueue<'a>,
    /// Whether harm stops at the player's last hit point, as it does in an encounter.
    pub spares_player: bool,
    /// The level that an effect has sent the player to, once the current action is over.
    pub destination: Option<Id>,
}

impl<'a> Changes<'a> {
    pub fn new(world: &'a mut World, mods: &'a dyn Mods, turn: u32) -> Self {
        Self {
            log: EventLog::new(world, turn),
            reactions: ReactionQueue::new(mods),
            spares_player: false,
            destination: None,
        }
    }

    pub fn world(&self) -> &World {
        self.log.world()
    }

    /// Queues `event` for the behaviours that it concerns. They hear of it when the action is over.
    pub fn announce(&mut self, event: Event) {
        self.reactions.push(self.log.world(), event);
    }
}
