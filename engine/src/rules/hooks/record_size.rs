//! How many bytes a call and its reply add to the recording, for the limit on a mod's turn.

use crate::rules::hook_target::follows_from_world;
use shiver_sdk::abi::{Choice, Occasion, Reply};
use shiver_sdk::wire::encode;

/// About what the record of any call takes, with an action for its answer.
const BYTES_PER_CALL: usize = 32;
const BYTES_PER_MARK: usize = 6;

/// The bytes that the record of a call takes, if none of its names has been recorded before.
pub fn size_of_call(occasion: Option<&Occasion>) -> usize {
    match occasion {
        Some(occasion) if !follows_from_world(occasion) => BYTES_PER_CALL + encode(occasion).len(),
        _ => BYTES_PER_CALL,
    }
}

/// The bytes that the record of a reply takes. Most replies have little in them, and are not
/// encoded to find that out.
pub fn size_of_reply(reply: &Reply) -> usize {
    let mut bytes = 0;
    if let Some(choice) = &reply.choice
        && !matches!(choice, Choice::Action(_))
    {
        bytes += encode(choice).len();
    }
    if !reply.effects.is_empty() {
        bytes += encode(&reply.effects).len();
    }
    if let Some(memory) = &reply.memory {
        bytes += memory.0.len();
    }
    if let Some(thought) = &reply.thought {
        bytes += thought.text.len() + thought.marks.len() * BYTES_PER_MARK;
    }
    bytes
}
