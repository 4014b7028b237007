//! Changes to an actor's stats, other than by damage.

use super::death::{Dying, name_of_owner};
use super::state::Changes;
use super::statuses::cap_hp;
use crate::content::BuiltinStat;
use crate::world::WorldEvent;
use shiver_sdk::abi::Owner;
use shiver_sdk::{ActorId, DamageSource, Event, Id};

/// Sets a stat to what `change` makes of its value before modifiers, within the stat's range. If
/// that leaves no `hp`, this returns the actor's death, with `owner` named as the cause.
pub fn change_stat(
    changes: &mut Changes,
    id: ActorId,
    stat: Id,
    owner: &Owner,
    change: impl FnOnce(i32) -> i32,
) -> Option<Dying> {
    let world = changes.world();
    let actor = world.actor(id)?;
    let old = world.base_stat(actor, &stat)?;
    let range = world.stat_range(actor, &stat)?;

    let is_hp = &*stat == BuiltinStat::Hp.name();
    let is_spared = is_hp && changes.spares_player && actor.is_player();
    let lowest = if is_spared { old.min(1) } else { *range.start() };
    let value = change(old).min(*range.end()).max(lowest);
    if value == old {
        return None;
    }

    changes.log.emit(WorldEvent::StatSet { actor: id, stat: stat.clone(), value });
    changes.announce(Event::stat_changed(id, stat, old, value));
    if is_hp && value == 0 {
        let cause = name_of_owner(changes.world(), owner);
        return Some(Dying::new(id, None, DamageSource::Other, cause));
    }
    cap_hp(&mut changes.log, id);
    None
}
