//! A hook's reply, once it has passed every check.

use crate::world::Call;
use shiver_sdk::abi::{Reply, Thought};

/// A reply that is safe to carry out, with every name in it written in full.
pub struct AcceptedReply {
    pub call: Call,
    pub reply: Reply,
    /// The ids that it and its advisers give to new actors and items.
    pub new_ids: Vec<u32>,
    /// The first id that it and its advisers leave free.
    pub next_id: u32,
    /// The replies of the brains that it asked, in order.
    pub advisers: Vec<AcceptedReply>,
}

impl AcceptedReply {
    /// Its own thought, or else that of the adviser whose action it took.
    pub fn thought(&self) -> Option<&Thought> {
        if let Some(thought) = &self.reply.thought {
            return Some(thought);
        }
        let mut advisers = self.advisers.iter();
        advisers.find(|adviser| adviser.reply.choice == self.reply.choice)?.thought()
    }
}
