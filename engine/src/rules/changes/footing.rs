//! Notices when an actor loses the way of moving that holds it on its cell.

use super::state::Changes;
use crate::world::World;
use shiver_sdk::facts::Facts;
use shiver_sdk::{ActorId, Event};

/// Makes a `change` that may take a way of moving from `actor`, and announces if that strands it.
pub fn watch_footing(
    changes: &mut Changes,
    actor: Option<ActorId>,
    change: impl FnOnce(&mut Changes),
) {
    let standing = actor.filter(|&id| has_footing(changes.world(), id));
    change(changes);
    if let Some(id) = standing
        && !has_footing(changes.world(), id)
    {
        changes.announce(Event::stranded(id));
    }
}

fn has_footing(world: &World, id: ActorId) -> bool {
    world.actor(id).is_some_and(|actor| world.cost(actor.pos, actor.derived.gait).is_some())
}
