//! The checks that several kinds of event share.

use crate::world::{Level, WorldError};
use shiver_sdk::{ActorId, ItemId};

/// Ids, turns and other counts stay below this, so that adding to one cannot overflow.
pub const MAX_COUNT: u32 = u32::MAX / 2;

/// Fails with `problem` unless `condition` holds.
pub fn require(condition: bool, problem: &'static str) -> Result<(), WorldError> {
    if condition { Ok(()) } else { Err(WorldError(problem)) }
}

/// Fails unless `id` has been reserved and nothing on `level` has it.
pub fn require_unused_id(level: &Level, id: u32, next_id: u32) -> Result<(), WorldError> {
    let is_reserved = (1..next_id).contains(&id);
    let is_used = level.actors.contains_key(&ActorId(id))
        || level.dormant.contains_key(&ActorId(id))
        || level.items.contains_key(&ItemId(id));
    require(is_reserved && !is_used, "an id is used twice, or was not reserved")
}
