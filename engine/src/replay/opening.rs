//! Works out from the first step of a recording how its scenario was set up.
//!
//! A recording holds only what came of the setup. Whatever agrees with a definition is taken to have
//! come from that definition, so that it follows when the definition changes.

use crate::content::{BuiltinStat, Definitions};
use crate::profile::Profile;
use crate::rules::Opening;
use crate::world::{Level, NewActor, WorldEvent};
use shiver_sdk::{ActorId, Id, ItemId, Place, Scope, Spawn};
use std::collections::BTreeMap;

/// The opening that gave `events` under `defs`. A whole game has none.
pub fn recorded_opening(events: &[WorldEvent], defs: &Definitions) -> Option<Opening> {
    let first = events.iter().position(|event| matches!(event, WorldEvent::LevelMade(_)))?;
    let (earlier, events) = events.split_at(first);
    let Some(WorldEvent::LevelMade(level)) = events.first() else { return None };

    let mut reader = OpeningReader::default();
    if earlier.iter().any(|event| matches!(event, WorldEvent::ScenarioStartsOn { .. })) {
        reader.opening.level = Some(level.id.clone());
    } else if &*level.id != Level::SCENARIO {
        return None;
    }
    reader.opening.is_dark = level.is_dark_scenario;
    reader.opening.depth = level.depth;
    reader.opening.layout.palette = level.palette.clone();
    reader.opening.layout.cells = level.cells.clone();
    reader.opening.layout.start = Some(level.start);
    for event in events.iter().take_while(|event| !ends_setup(event)) {
        reader.read(event, defs);
    }
    let mut opening = reader.opening;
    drop_implied_max_hp(&mut opening.stats);
    Some(opening)
}

/// The profile that the run of `events` began with, under the definitions `defs`.
pub fn recorded_profile(events: &[WorldEvent], defs: &Definitions) -> Profile {
    let mut profile = Profile::default();
    for event in events.iter().take_while(|event| !matches!(event, WorldEvent::LevelMade(_))) {
        if let WorldEvent::Stored { key, value } = event
            && key.scope == Scope::Profile
        {
            profile.insert(&key.name, value.0.clone(), defs);
        }
    }
    profile
}

/// A scenario that gives the player only `hp` has a `max_hp` set to match, before any other stat.
fn drop_implied_max_hp(stats: &mut Vec<(Id, i32)>) {
    let Some((first, max_hp)) = stats.first() else { return };
    let hp = (Id::from(BuiltinStat::Hp.name()), *max_hp);
    if &**first == BuiltinStat::MaxHp.name() && stats.contains(&hp) {
        stats.remove(0);
    }
}

/// The setup is over once a hook is called, or the player has looked around.
fn ends_setup(event: &WorldEvent) -> bool {
    matches!(
        event,
        WorldEvent::Decided(_)
            | WorldEvent::Faulted { .. }
            | WorldEvent::Seen { .. }
            | WorldEvent::EncounterDequeued
            | WorldEvent::CountSet { .. }
    )
}

#[derive(Default)]
struct OpeningReader {
    opening: Opening,
    /// The ids below this are those of the map's own actors and items.
    first_id_after_map: Option<u32>,
    /// How many of the items that each actor's definition gives it are still to come.
    usual_items_left: BTreeMap<ActorId, usize>,
    /// The last item that the scenario gave the player.
    last_given: Option<ItemId>,
}

impl OpeningReader {
    fn read(&mut self, event: &WorldEvent, defs: &Definitions) {
        let opening = &mut self.opening;
        match event {
            WorldEvent::IdsReserved { next_id } => {
                self.first_id_after_map.get_or_insert(*next_id);
            }
            WorldEvent::Spawned(actor) => self.add_actor(actor, defs),
            WorldEvent::ItemMade { item, kind, place, .. } => self.add_item(*item, kind, *place),
            WorldEvent::EquippedSet { item, .. } if Some(*item) == self.last_given => {
                opening.equipped.extend(opening.items.pop());
            }
            WorldEvent::StatusGained { status, .. } => opening.statuses.push(status.clone()),
            WorldEvent::StatSet { actor: ActorId::PLAYER, stat, value } => {
                opening.stats.push((stat.clone(), *value));
            }
            WorldEvent::FlagSet { flag, value } => opening.flags.push((flag.clone(), *value)),
            WorldEvent::EncounterEnded { encounter, .. } => opening.met.push(encounter.clone()),
            WorldEvent::EncounterQueued(trigger) => opening.encounter = Some(trigger.clone()),
            // Anything else only follows from the setup.
            _ => {}
        }
    }

    fn add_actor(&mut self, actor: &NewActor, defs: &Definitions) {
        let Some(def) = defs.monsters.get(&actor.kind) else { return };
        self.usual_items_left.insert(actor.id, def.equipped.len() + def.items.len());
        if actor.id == ActorId::PLAYER {
            return;
        }

        let usual_hp = def.stats.get(BuiltinStat::Hp.name()).map(|hp| hp.0);
        let mut spawn = Spawn::new(&actor.kind, actor.pos).group(actor.group);
        spawn.hp = Some(actor.hp).filter(|&hp| Some(hp) != usual_hp);
        spawn.asleep = Some(actor.asleep).filter(|&asleep| asleep != def.asleep);
        spawn.hidden = Some(actor.hidden).filter(|&hidden| hidden != def.hidden);
        spawn.faction = actor.faction.clone();
        spawn.brain = actor.brain.clone();
        self.opening.layout.monsters.push(spawn);
    }

    fn add_item(&mut self, item: ItemId, kind: &Id, place: Place) {
        let is_on_map = self.first_id_after_map.is_some_and(|first| item.0 < first);
        if is_on_map && let Place::Floor(pos) = place {
            self.opening.layout.items.push((pos, kind.clone()));
        }

        let Place::Carried(holder) = place else { return };
        if let Some(left @ 1..) = self.usual_items_left.get_mut(&holder) {
            *left -= 1;
        } else if holder == ActorId::PLAYER {
            self.opening.items.push(kind.clone());
            self.last_given = Some(item);
        } else if let Some(monster) = self.opening.layout.monsters.last_mut() {
            monster.items.push(kind.clone());
        }
    }
}
