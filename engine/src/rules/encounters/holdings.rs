//! What an encounter has changed for the player, so that it can be listed or undone.

use crate::rules::changes::Changes;
use crate::rules::changes::items::{make_item_even_if_disabled, move_item, set_count};
use crate::rules::changes::stats::change_stat;
use crate::rules::changes::statuses::remove_status;
use crate::rules::hook_target::actor_as_owner;
use crate::world::{HeldItem, Holdings, Item, World, WorldEvent};
use shiver_sdk::facts::sees;
use shiver_sdk::{ActorId, Category, Id, ItemId, Text};
use std::collections::{BTreeMap, BTreeSet};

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
        if new != old && !world.defs.stats.get(stat).is_some_and(|def| def.unlisted) {
            let difference = i64::from(*new) - i64::from(*old);
            changes.push(world.stat_change(stat, difference));
        }
    }
    changes
}

fn item_changes(world: &World, before: &Holdings, now: &Holdings) -> Vec<String> {
    let kinds: BTreeSet<&Id> =
        now.items.iter().chain(&before.items).map(|(_, kind)| kind).collect();
    let mut changes = Vec::new();
    for kind in kinds {
        let gained = now.count_of(kind) - before.count_of(kind);
        if gained != 0 {
            changes.push(format!("{gained:+} {}", name_of_change(world, before, now, kind)));
        }
    }
    changes
}

/// What the player calls the items of `kind` that have come or gone. They may have a name of their
/// own, which then must not give way to the kind's.
fn name_of_change(world: &World, before: &Holdings, now: &Holdings, kind: &Id) -> Text {
    for (these, others) in [(now, before), (before, now)] {
        for held @ (id, held_kind) in &these.items {
            let has_changed =
                !others.items.contains(held) || others.held(*id).count != these.held(*id).count;
            if held_kind == kind
                && has_changed
                && let Some(name) = these.held(*id).overrides.name
            {
                return name;
            }
        }
    }
    world.kind_name(Category::Item, kind)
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
    let mut counts: BTreeMap<Text, u32> = BTreeMap::new();
    for actor in world.here.actors.values().rev() {
        if actor.id.0 < first_new_id {
            break;
        }
        if sees(world, PLAYER, actor.id) {
            *counts.entry(world.actor_name(actor)).or_default() += 1;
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
    for (item, kind) in &before.items {
        // An item may be gone only because it has joined another stack.
        let missing = before.count_of(kind) - changes.world().holdings().count_of(kind);
        let stacks = changes.world().defs.items.get(kind).is_some_and(|def| def.stacks);
        if !stacks || missing > 0 {
            give_back(changes, kind, before.held(*item), missing.max(0) as u32);
        }
    }
    for (stat, old) in &before.stats {
        change_stat(changes, PLAYER, stat.clone(), &actor_as_owner(PLAYER), |now| now.max(*old));
    }
}

/// Gives the player `held` again. Of a stack, at most `missing` are given.
fn give_back(changes: &mut Changes, kind: &Id, held: HeldItem, missing: u32) {
    if let Some(item) = changes.world().item(held.id) {
        let count = held.count.min(item.count + missing).max(item.count);
        set_count(changes, held.id, count);
        move_item(changes, held.id, PLAYER.into());
    } else if !changes.world().here.items.contains_key(&held.id) {
        let item = ItemId(changes.log.reserve_ids(1));
        make_item_even_if_disabled(changes, item, kind.clone(), PLAYER.into(), None);
        set_count(changes, item, held.count.min(missing).clamp(1, Item::MAX_COUNT));
        if !held.overrides.is_empty() && changes.world().item(item).is_some() {
            let overrides = held.overrides.into();
            changes.log.emit(WorldEvent::OverridesSet { subject: item.into(), overrides });
        }
    }
}
