//! Applies the event that lays overrides over an actor, an item or a kind.

use super::actors::{actor_mut, update_derived};
use super::checks::require;
use super::items::item_mut;
use crate::content::MAX_SHINE;
use crate::world::{WorldError, WorldState};
use shiver_sdk::{Overrides, Subject};

pub fn set(
    state: &mut WorldState,
    subject: &Subject,
    overrides: &Overrides,
) -> Result<(), WorldError> {
    let shine = i32::from(overrides.shine.unwrap_or(0));
    require(shine <= MAX_SHINE, "something shines too far")?;
    state.longest_shine = state.longest_shine.max(shine);

    let own = if overrides.is_empty() { None } else { Some(Box::new(overrides.clone())) };
    match subject {
        Subject::Actor(id) => {
            actor_mut(&mut state.here, *id)?.overrides = own;
            update_derived(state, *id);
        }
        Subject::Item(id) => {
            let item = item_mut(&mut state.here, *id)?;
            item.overrides = own;
            if let Some(holder) = item.holder() {
                update_derived(state, holder);
            }
        }
        Subject::Kind(category, kind) => {
            let key = (*category, kind.clone());
            match own {
                Some(own) => state.kind_overrides.insert(key, *own),
                None => state.kind_overrides.remove(&key),
            };
        }
        _ => return Err(WorldError("overrides are laid over nothing")),
    }
    Ok(())
}
