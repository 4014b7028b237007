//! Takes the player to another level, and makes the level if it is new.

use super::dormancy::{bring_back, update_dormancy};
use super::followers::party;
use super::generate::generate_level;
use super::stairways::StairsTaken;
use crate::rules::changes::Changes;
use crate::rules::changes::actors::spawn_actor;
use crate::rules::changes::items::{make_item, settle_stacks};
use crate::rules::changes::terrain::without_disabled_tiles;
use crate::rules::dispatcher::Dispatcher;
use crate::rules::event_log::EventLog;
use crate::world::{NewLevel, Tone, Word, World, WorldEvent};
use shiver_sdk::abi::Layout;
use shiver_sdk::facts::Facts;
use shiver_sdk::{ActorId, Event, GroupId, Id, ItemId, Spawn, Stance, Text, Way};
use std::collections::BTreeMap;

/// Ends an action: tells behaviours of everything that it caused, and then takes the player to any
/// level that one of its effects named.
pub fn finish_action(dispatcher: &mut Dispatcher) {
    let_things_settle(dispatcher);
    let Some(level) = dispatcher.changes.destination.take() else { return };
    if dispatcher.is_over() {
        return;
    }
    if level != dispatcher.world().here.id {
        match layout_if_new(dispatcher, &level) {
            Ok(layout) => arrive(dispatcher, &level, layout, None),
            Err(why) => dispatcher.log().say(Tone::Notice, "{why}", [("why", Word::Plain(why))]),
        }
    }
    let_things_settle(dispatcher);
    // A level that sends the player straight on would otherwise never let the turn end.
    dispatcher.changes.destination = None;
}

/// Tells behaviours of the queued events, and only then joins equal items into stacks.
fn let_things_settle(dispatcher: &mut Dispatcher) {
    dispatcher.deliver_events();
    // The first round may drop what does not fit in a pack, and the second stacks that on the floor.
    for _ in 0..2 {
        if !dispatcher.changes.loose_items.is_empty() && !dispatcher.is_over() {
            settle_stacks(&mut dispatcher.changes);
            dispatcher.deliver_events();
        }
    }
}

/// Generates `level`, unless the player has been there. The error is a sentence for the player.
pub fn layout_if_new(dispatcher: &mut Dispatcher, level: &Id) -> Result<Option<Layout>, Text> {
    if dispatcher.world().elsewhere.contains_key(level) {
        return Ok(None);
    }
    match generate_level(dispatcher, level) {
        Ok(layout) => Ok(Some(layout)),
        Err(why) => Err(Text::clipped(&format!("The way is shut: {why}."))),
    }
}

/// Moves the player and those that follow to `level`, which is first made if there is a
/// `new_layout`. If they took stairs that lead `by_stairs`, they arrive on the partner of those.
/// Otherwise, or if there is none, they arrive at the level's start.
pub fn arrive(
    dispatcher: &mut Dispatcher,
    level: &Id,
    new_layout: Option<Layout>,
    by_stairs: Option<Way>,
) {
    let party = party(dispatcher, by_stairs.is_some());
    let changes = &mut dispatcher.changes;
    let log = &mut changes.log;
    let Some(from) = log.world().position(ActorId::PLAYER) else { return };
    let stairs = by_stairs.map(|way| StairsTaken::new(&log.world().here, from, way, level));
    if let Some(layout) = &new_layout {
        make_level(log, level, layout);
    }
    log.emit(WorldEvent::Arrived { level: level.clone(), party: party.clone() });

    let here = &log.world().here;
    let entry = stairs.and_then(|stairs| stairs.partner_on(here)).unwrap_or(here.start);
    // Whoever stands on the stairs gives way, and comes back beside them.
    if let Some(actor) = log.world().actor_at(entry) {
        log.emit(WorldEvent::WentDormant { actor });
    }
    log.emit(WorldEvent::Returned { actor: ActorId::PLAYER, at: entry });
    for member in party {
        if member != ActorId::PLAYER {
            bring_back(log, member, entry);
            if log.world().actor(member).is_some()
                && log.world().stance(member, ActorId::PLAYER) == Stance::Enemy
            {
                let words = [("a", log.actor_word(member))];
                log.say(Tone::Bad, "{a} {a:come|comes} after you.", words);
            }
        }
    }
    update_dormancy(log);

    let is_first_visit = new_layout.is_some();
    if let Some(layout) = new_layout {
        populate(changes, layout, None);
    }
    announce_arrival(changes, level.clone(), is_first_visit);
}

/// Adds a level with the terrain of `layout` to the world.
pub fn make_level(log: &mut EventLog, id: &Id, layout: &Layout) {
    log.emit(WorldEvent::LevelMade(new_level(log.world(), id, layout).into()));
}

pub fn new_level(world: &World, id: &Id, layout: &Layout) -> NewLevel {
    NewLevel {
        id: id.clone(),
        depth: world.defs.level_depth(id).unwrap_or(0),
        start: layout.start.unwrap_or_default(),
        palette: without_disabled_tiles(world, &layout.palette),
        cells: layout.cells.clone(),
        is_dark_scenario: false,
    }
}

/// Puts a new level's monsters and items on it, after the `player` if the run is just beginning.
pub fn populate(changes: &mut Changes, layout: Layout, player: Option<Spawn>) {
    let spawns: Vec<Spawn> = player.into_iter().chain(layout.monsters).collect();
    let mut id = changes.log.reserve_ids(spawns.len() + layout.items.len());

    // A layout numbers its groups as it likes. In the world, a group is named after its first
    // member.
    let mut groups = BTreeMap::new();
    for mut spawn in spawns {
        if let Some(group) = &mut spawn.group {
            *group = *groups.entry(*group).or_insert(GroupId(id));
        }
        spawn_actor(changes, ActorId(id), &spawn);
        id += 1;
    }
    for (pos, kind) in layout.items {
        make_item(changes, ItemId(id), kind, pos.into(), None);
        id += 1;
    }
}

/// Tells behaviours that the player has come to `level`, and on a first visit shows its `arrival`
/// text.
pub fn announce_arrival(changes: &mut Changes, level: Id, is_first_visit: bool) {
    // Only the first floor of an endless level has the id of its definition, and so tells this.
    if is_first_visit && let Some(def) = changes.world().defs.levels.get(&level).cloned() {
        changes.log.narrate(&def.arrival);
    }
    changes.announce(Event::arrived(level, is_first_visit));
}
