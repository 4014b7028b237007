//! Finds room for an actor or an item near where it was meant to be.

use crate::world::World;
use shiver_sdk::facts::{Facts, Gait, free_cell_near, is_free};
use shiver_sdk::geometry::in_line_of_sight;
use shiver_sdk::{ActorId, Id, Place, Pos};

/// How far from where it was meant to be a thing may end up.
const MAX_DISTANCE: i32 = 8;

/// The cell nearest to `centre` that `fits`, on the same side of any wall if there is one.
fn nearest_cell(world: &World, centre: Pos, fits: impl Fn(Pos) -> bool) -> Option<Pos> {
    let fits_in_the_open = |pos| fits(pos) && in_line_of_sight(centre, pos, |pos| world.solid(pos));
    free_cell_near(centre, MAX_DISTANCE, fits_in_the_open)
        .or_else(|| free_cell_near(centre, MAX_DISTANCE, &fits))
}

/// Where an actor with `gait` can stand, at or near `centre`.
pub fn cell_for_actor(world: &World, centre: Pos, gait: Gait) -> Option<Pos> {
    nearest_cell(world, centre, |pos| is_free(world, pos, gait))
}

/// Where an item meant for `place` can go. It never lands where no walker could fetch it while
/// there is ground nearby, and at worst it comes to the player's feet, so it is never lost.
///
/// A full pack takes an item of a `kind` that it has a stack of, until that turns out to differ.
pub fn place_for_item(world: &World, kind: &Id, place: Place) -> Option<Place> {
    let centre = match place {
        Place::Carried(holder) => {
            let holder = world.actor(holder)?;
            let has_stack =
                || world.carried(holder).any(|item| item.def.stacks && item.kind == *kind);
            if world.can_carry_more(holder) || (holder.has_room_for_item() && has_stack()) {
                return Some(place);
            }
            holder.pos
        }
        Place::Floor(pos) => pos,
        _ => return None,
    };
    let ground = nearest_cell(world, centre, |pos| can_fetch_from(world, pos));
    ground.or(world.position(ActorId::PLAYER)).map(Place::Floor)
}

fn can_fetch_from(world: &World, pos: Pos) -> bool {
    // Someone who is there to be talked to may never step off the cell.
    let occupant = world.actor_at(pos).and_then(|id| world.actor(id));
    let is_blocked_for_good = occupant.is_some_and(|actor| actor.def.encounter.is_some());
    world.cost(pos, Gait::WALK).is_some() && !world.closed(pos) && !is_blocked_for_good
}
