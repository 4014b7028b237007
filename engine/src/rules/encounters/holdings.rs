//! What an encounter has changed for the player, so that it can be listed or undone.

use crate::rules::changes::Changes;
use crate::rules::changes::items::{make_item_even_if_disabled, move_item};
use crate::rules::changes::stats::change_stat;
use crate::rules::changes::statuses::remove_status;
use crate::rules::hook_target::actor_as_owner;
use crate::world::{Holdings, World};
use shiver_sdk::facts::sees;
use shiver_sdk::{ActorId, Id, ItemId, Text};
use std::collections::BTreeMap;

const PLAYER: ActorId = ActorId::PLAYER;
const MAX_LISTED_CHANGES: usize = 32;

/// How things stood at one moment, to compare with later.
pub struct Checkpoint {
    holdings: Holdings,
    /// Any actor with this id or a higher one was made afterwards.
    next_id: u32,
}

impl Checkpoint {
    pub fn new(world: &World) -> Self {
        Self { holdings: world.holdings(), next_id: world.next_id }
    }

    /// How the player has changed since, and which monsters have appeared, in a few words each.
    pub fn list_changes(&self, world: &World) -> Vec<Text> {
        let now = world.holdings();
        let mut changes = Vec::new();
        changes.extend(stat_changes(world, &self.holdings, &now));
        changes.extend(item_changes(world, &self.holdings, &now));
        changes.extend(status_changes(world, &self.holdings, &now));
        changes.extend(new_monsters(world, self.next_id));
        changes.iter().take(MAX_LISTED_CHANGES).map(|change| Text::clipped(change)).collect()
    }
}

fn stat_changes(world: &World, before: &Holdings, now: &Holdings) -> Vec<String> {
    let mut changes = Vec::new();
    for ((stat, new), (_, old)) in now.stats.iter().zip(&before.stats).rev() {
        if new != old {
            let difference = i64::from(*new) - i64::from(*old);
            changes.push(format!("{difference:+} {}", world.defs.stats.name(stat)));
        }
    }
    changes
}

fn item_changes(world: &World, before: &Holdings, now: &Holdings) -> Vec<String> {
    let mut gained: BTreeMap<&Id, i32> = BTreeMap::new();
    for (_, kind) in &now.items {
        *gained.entry(kind).or_default() += 1;
    }
    for (_, kind) in &before.items {
        *gained.entry(kind).or_default() -= 1;
    }
    let mut changes = Vec::new();
    for (kind, count) in gained {
        if count != 0 {
            changes.push(format!("{count:+} {}", world.defs.items.name(kind)));
        }
    }
    changes
}

fn status_changes(world: &World, before: &Holdings, now: &Holdings) -> Vec<String> {
    let mut changes = Vec::new();
    for status in &now.statuses {
        if !before.statuses.contains(status) {
            changes.push(format!("now {}", world.defs.statuses.name(status)));
        }
    }
    for status in &before.statuses {
        if !now.statuses.contains(status) {
            changes.push(format!("no longer {}", world.defs.statuses.name(status)));
        }
    }
    changes
}

/// The monsters in the player's sight whose id is `first_new_id` or higher.
fn new_monsters(world: &World, first_new_id: u32) -> Vec<String> {
    let mut counts: BTreeMap<&Text, u32> = BTreeMap::new();
    for actor in world.here.actors.values().rev() {
        if actor.id.0 < first_new_id {
            break;
        }
        if sees(world, PLAYER, actor.id) {
            *counts.entry(&actor.def.about.name).or_default() += 1;
        }
    }
    let mut changes = Vec::new();
    for (name, count) in counts {
        changes.push(match count {
            1 => format!("{name} appears"),
            _ => format!("{name} appears ×{count}"),
        });
    }
    changes
}

/// Undoes the player's losses since `before`: takes away each new status, and restores each item
/// that is gone and each stat that is lower. No behaviour can refuse this.
pub fn refund(changes: &mut Changes, before: &Holdings) {
    let now = changes.world().holdings();
    for status in now.statuses {
        if !before.statuses.contains(&status) {
            remove_status(changes, PLAYER, status);
        }
    }
    for held in &before.items {
        if now.items.contains(held) {
            continue;
        }
        let (item, kind) = held;
        if changes.world().item(*item).is_some() {
            move_item(changes, *item, PLAYER.into());
        } else if !changes.world().here.items.contains_key(item) {
            let replacement = ItemId(changes.log.reserve_ids(1));
            make_item_even_if_disabled(changes, replacement, kind.clone(), PLAYER.into(), None);
        }
    }
    for (stat, old) in &before.stats {
        change_stat(changes, PLAYER, stat.clone(), &actor_as_owner(PLAYER), |now| now.max(*old));
    }
}
