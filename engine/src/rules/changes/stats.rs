//! Changes to an actor's stats, other than by damage.

use super::damage::{kill, name_of_owner};
use super::state::Changes;
use super::statuses::cap_hp;
use crate::content::BuiltinStat;
use crate::world::WorldEvent;
use shiver_sdk::abi::Owner;
use shiver_sdk::{ActorId, Event, Id};

/// Sets a stat to what `change` makes of its value before modifiers, within the stat's range. An
/// actor whose `hp` becomes 0 dies, and `owner` is named as the cause.
pub fn change_stat(
    changes: &mut Changes,
    id: ActorId,
    stat: Id,
    owner: &Owner,
    change: impl FnOnce(i32) -> i32,
) {
    let world = changes.world();
    let Some(actor) = world.actor(id) else { return };
    let Some(old) = world.base_stat(actor, &stat) else { return };
    let Some(range) = world.stat_range(actor, &stat) else { return };

    let is_hp = &*stat == BuiltinStat::Hp.name();
    let is_spared = is_hp && changes.spares_player && actor.is_player();
    let lowest = if is_spared { old.min(1) } else { *range.start() };
    let value = change(old).min(*range.end()).max(lowest);
    if value == old {
        return;
    }

    changes.log.emit(WorldEvent::StatSet { actor: id, stat: stat.clone(), value });
    changes.announce(Event::stat_changed(id, stat, old, value));
    if is_hp && value == 0 {
        let cause = name_of_owner(changes.world(), owner);
        kill(changes, id, None, cause);
    } else {
        cap_hp(&mut changes.log, id);
    }
}
