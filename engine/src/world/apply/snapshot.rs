//! A whole world at the end of a turn, so that a recording can be opened from there.
//!
//! A snapshot comes from a file, so it is put back together by the same checked steps that apply
//! events. The order of each record's fields is its format. A pair is written without the frame
//! that a record has, so the pairs here cannot become records.

use super::checks::{MAX_COUNT, require};
use super::{World, actors, encounters, items, levels, overrides, run};
use crate::content::{Definitions, MAP_SIDE};
use crate::world::{
    Actor, Chronicle, EncounterResult, EncounterTrigger, Fault, FaultCount, Item, Level, LogLine,
    MetRecord, NewActor, NewLevel, OpenEncounter, ProfileWrite, StateKey, WorldError, WorldState,
};
use shiver_sdk::abi::Thought;
use shiver_sdk::wire::Bytes;
use shiver_sdk::{
    Action, ActorId, Grid, Id, ItemId, Noise, Overrides, Place, Pos, Rect, Refusal, Scope, Signal,
    Subject, record,
};
use std::collections::BTreeMap;

record! {
    pub struct Snapshot {
        defs: Definitions,
        turn: u32,
        clock: u64,
        next_id: u32,
        /// The current level is the last.
        levels: Vec<LevelSnapshot>,
        stored: Vec<(StateKey, Bytes)>,
        removed_this_turn: Vec<Scope>,
        flags: Vec<(Id, i32)>,
        timers: Vec<(u32, Vec<Signal>)>,
        /// Each part, with the `turns` and the `last_turn` of its [`FaultCount`].
        fault_counts: Vec<(Id, (u32, u32))>,
        faults: Vec<Fault>,
        log: Vec<LogLine>,
        open_encounter: Option<OpenEncounter>,
        waiting_encounters: Vec<EncounterTrigger>,
        /// Each encounter, with the `times` and the `last_turn` of its [`MetRecord`].
        met: Vec<(Id, (u32, u32))>,
        /// How many choices were made in the run, and how many in this turn.
        choices: (u32, u32),
        last_result: Option<EncounterResult>,
        game_id: Id,
        level_order: Vec<Id>,
        kind_overrides: Vec<(Subject, Overrides)>,
        used_up_options: Vec<(Id, (Id, Id))>,
        profile_run: u64,
        profile_writes: Vec<(Id, ProfileWrite)>,
        chronicle: Chronicle,
        /// Whether `defs` has only what differs from the definitions that the run began with.
        are_defs_changes: bool,
    }
}

record! {
    struct LevelSnapshot {
        new: NewLevel,
        remembered: Grid<Option<u16>>,
        fields: Vec<(Id, Vec<(Pos, u8)>)>,
        threats: Vec<(Pos, u32)>,
        dormant: Vec<ActorSnapshot>,
        actors: Vec<ActorSnapshot>,
        floor: Vec<ItemSnapshot>,
        was_made_last: bool,
        attackers: Vec<(Pos, ActorId)>,
    }
}

record! {
    struct ActorSnapshot {
        new: NewActor,
        stats: Vec<(Id, i32)>,
        statuses: Vec<(Id, Option<u32>)>,
        cooldowns: Vec<(Id, u32)>,
        items: Vec<ItemSnapshot>,
        next_at: u64,
        actions: u32,
        last_action: Action,
        refusal: Option<Refusal>,
        heard: Vec<Noise>,
        thought: Option<Thought>,
        overrides: Option<Box<Overrides>>,
    }
}

record! {
    struct ItemSnapshot {
        id: ItemId,
        kind: Id,
        place: Place,
        equipped: bool,
        corpse_of: Option<Id>,
        noticed: bool,
        count: u32,
        overrides: Option<Box<Overrides>>,
        letter: Option<char>,
        was_dropped: bool,
    }
}

fn entries_of<K: Clone, V: Clone>(map: &BTreeMap<K, V>) -> Vec<(K, V)> {
    map.clone().into_iter().collect()
}

// Each function that takes a snapshot names every field, so that a new one cannot be forgotten.

fn snapshot_item(item: &Item) -> ItemSnapshot {
    let Item {
        id,
        kind,
        def: _,
        place,
        equipped,
        corpse_of,
        noticed,
        count,
        overrides,
        letter,
        was_dropped,
    } = item.clone();
    ItemSnapshot {
        id,
        kind,
        place,
        equipped,
        corpse_of,
        noticed,
        count,
        overrides,
        letter,
        was_dropped,
    }
}

fn snapshot_actor(actor: &Actor, level: &Level) -> ActorSnapshot {
    #[rustfmt::skip]
    let Actor {
        id, kind, def: _, pos, hp, group, asleep, hidden, own_stats, own_faction: faction,
        own_brain: brain, statuses, cooldowns, items, next_at, actions, last_action, refusal, heard,
        thought, overrides, derived: _,
    } = actor.clone();
    ActorSnapshot {
        new: NewActor { id, kind, pos, hp, group, asleep, hidden, faction, brain },
        stats: entries_of(&own_stats),
        statuses: entries_of(&statuses),
        cooldowns: entries_of(&cooldowns),
        items: items.iter().filter_map(|id| level.items.get(id)).map(snapshot_item).collect(),
        next_at,
        actions,
        last_action,
        refusal,
        heard,
        thought,
        overrides,
    }
}

fn snapshot_level(level: &Level) -> LevelSnapshot {
    #[rustfmt::skip]
    let Level {
        id, depth, start, palette, cells, remembered, fields, threats, attackers, actors, dormant, items,
        was_made_last, is_dark_scenario, is_dark: _, palette_indexes: _, opaque: _, occupants: _, floor: _,
        distance_maps: _,
    } = level;
    let palette = palette.iter().map(|terrain| terrain.cell.clone()).collect();
    LevelSnapshot {
        new: NewLevel {
            id: id.clone(),
            depth: *depth,
            start: *start,
            palette,
            cells: cells.clone(),
            is_dark_scenario: *is_dark_scenario,
        },
        remembered: remembered.clone(),
        fields: fields.iter().map(|(id, cells)| (id.clone(), entries_of(cells))).collect(),
        threats: entries_of(threats),
        dormant: dormant.values().map(|actor| snapshot_actor(actor, level)).collect(),
        actors: actors.values().map(|actor| snapshot_actor(actor, level)).collect(),
        floor: items.values().filter(|item| item.holder().is_none()).map(snapshot_item).collect(),
        was_made_last: *was_made_last,
        attackers: entries_of(attackers),
    }
}

impl Snapshot {
    /// Goes up whenever the world gains a fact. A snapshot of another version is passed over.
    pub const VERSION: u32 = 5;

    /// The snapshot of a run that is not over, and that began with `first_defs`.
    pub fn of(state: &WorldState, first_defs: &Definitions) -> Self {
        #[rustfmt::skip]
        let WorldState {
            seed: _, game: _, outcome: _, last_words: _, game_id, defs, turn, clock, next_id, here,
            elsewhere, level_order, stored, removed_this_turn, flags, timers, encounters,
            fault_counts, faults, log, kind_overrides, profile_writes, chronicle, longest_shine: _,
        } = state;
        let mut kinds = Vec::new();
        for ((category, kind), overrides) in kind_overrides.clone() {
            kinds.push((Subject::Kind(category, kind), overrides));
        }
        let writes = profile_writes.iter().map(|(name, write)| (name.clone(), write.clone()));
        // Changes cannot say that a definition has gone, as one has after a rename.
        let changes = defs.changes_since(first_defs);
        let are_defs_changes = first_defs.with_changes(&changes) == **defs;
        Self {
            defs: if are_defs_changes { changes } else { (**defs).clone() },
            are_defs_changes,
            turn: *turn,
            clock: *clock,
            next_id: *next_id,
            levels: elsewhere.values().chain([here]).map(snapshot_level).collect(),
            stored: stored.iter().map(|(key, value)| (key.clone(), Bytes(value.clone()))).collect(),
            removed_this_turn: removed_this_turn.clone(),
            flags: entries_of(flags),
            timers: entries_of(timers),
            fault_counts: fault_counts
                .iter()
                .map(|(part, count)| (part.clone(), (count.turns, count.last_turn)))
                .collect(),
            faults: faults.clone(),
            log: log.iter().cloned().collect(),
            open_encounter: encounters.open.clone(),
            waiting_encounters: encounters.waiting.iter().cloned().collect(),
            met: encounters
                .met
                .iter()
                .map(|(encounter, met)| (encounter.clone(), (met.times, met.last_turn)))
                .collect(),
            choices: (encounters.choices, encounters.choices_this_turn),
            last_result: encounters.last_result.clone(),
            game_id: game_id.clone(),
            level_order: level_order.levels.clone(),
            kind_overrides: kinds,
            used_up_options: encounters.used_up_options.iter().cloned().collect(),
            profile_run: profile_writes.run,
            profile_writes: writes.collect(),
            chronicle: chronicle.clone(),
        }
    }

    /// The world that it was taken of, in a run on `seed` that began with `first_defs`.
    pub fn restore(self, seed: u64, first_defs: &Definitions) -> Result<World, WorldError> {
        let defs =
            if self.are_defs_changes { first_defs.with_changes(&self.defs) } else { self.defs };
        let mut state = WorldState::new(seed, self.game_id, defs)?;
        run::reserve_ids(&mut state.next_id, self.next_id)?;
        for line in self.log {
            run::add_to_log(&mut state.log, line);
        }
        for trigger in &self.waiting_encounters {
            encounters::enqueue(&mut state.encounters, trigger)?;
        }
        if let Some(open) = &self.open_encounter {
            encounters::show_page(&mut state.encounters, open)?;
        }
        // The clock is still 0 here, so arriving on a level delays none of its actors.
        for level in self.levels {
            restore_level(&mut state, level)?;
        }

        state.level_order.levels = self.level_order;
        state.turn = checked_count(self.turn)?;
        state.clock = self.clock;
        state.removed_this_turn = self.removed_this_turn;
        for (key, value) in self.stored {
            state.stored.set(&key, value.0);
        }
        for (kind, overrides) in &self.kind_overrides {
            overrides::set(&mut state, kind, overrides)?;
        }
        state.profile_writes.run = self.profile_run;
        for (name, write) in self.profile_writes {
            state.profile_writes.add(&name, write);
        }
        state.encounters.used_up_options = self.used_up_options.into_iter().collect();
        state.flags = self.flags.into_iter().collect();
        state.timers = self.timers.into_iter().collect();
        state.faults = self.faults;
        state.chronicle = self.chronicle;
        for (part, (turns, last_turn)) in self.fault_counts {
            let count =
                FaultCount { turns: checked_count(turns)?, last_turn: checked_count(last_turn)? };
            state.fault_counts.insert(part, count);
        }
        for (encounter, (times, last_turn)) in self.met {
            let met =
                MetRecord { times: checked_count(times)?, last_turn: checked_count(last_turn)? };
            state.encounters.met.insert(encounter, met);
        }
        let (choices, choices_this_turn) = self.choices;
        state.encounters.choices = choices;
        state.encounters.choices_this_turn = choices_this_turn;
        state.encounters.last_result = self.last_result;

        let world = World::restored(state);
        world.check_player_is_present()?;
        require(world.player().next_at == world.clock, "the player is out of time")?;
        Ok(world)
    }
}

fn checked_count(count: u32) -> Result<u32, WorldError> {
    require(count < MAX_COUNT, "a count is too high")?;
    Ok(count)
}

/// Adds `level` to the run, and leaves it as the current one.
fn restore_level(state: &mut WorldState, level: LevelSnapshot) -> Result<(), WorldError> {
    levels::make(state, &level.new)?;
    levels::arrive(state, &level.new.id, &[])?;
    require(level.remembered.bounds() == state.here.bounds(), "more is seen than the level holds")?;
    state.here.was_made_last = level.was_made_last;
    state.here.remembered = level.remembered;
    for (field, cells) in &level.fields {
        levels::set_field(&mut state.here, &state.defs, field, cells)?;
    }
    for (pos, until) in level.threats {
        levels::threaten(&mut state.here, &[pos], until, None)?;
    }
    state.here.attackers.extend(level.attackers);
    // The dormant actors go first, while the level is empty.
    for actor in level.dormant {
        restore_dormant_actor(state, actor)?;
    }
    for actor in level.actors {
        restore_actor(state, actor)?;
    }
    for item in level.floor {
        restore_item(state, item)?;
    }
    Ok(())
}

fn restore_actor(state: &mut WorldState, saved: ActorSnapshot) -> Result<(), WorldError> {
    actors::spawn(state, &saved.new)?;
    for item in saved.items {
        restore_item(state, item)?;
    }
    let actor = actors::actor_mut(&mut state.here, saved.new.id)?;
    actor.own_stats = saved.stats.into_iter().collect();
    actor.statuses = saved.statuses.into_iter().collect();
    actor.cooldowns = saved.cooldowns.into_iter().collect();
    actor.next_at = saved.next_at;
    actor.actions = saved.actions;
    actor.last_action = saved.last_action;
    actor.refusal = saved.refusal;
    actor.heard = saved.heard;
    actor.thought = saved.thought;
    if let Some(own) = &saved.overrides {
        overrides::set(state, &saved.new.id.into(), own)?;
    }
    actors::update_derived(state, saved.new.id);
    Ok(())
}

/// A follower that found no room keeps its position from the level that it came from, which may be off
/// this one. So a dormant actor is made on the first cell, and given its position once it is off the map.
fn restore_dormant_actor(
    state: &mut WorldState,
    mut saved: ActorSnapshot,
) -> Result<(), WorldError> {
    let id = saved.new.id;
    let pos = std::mem::replace(&mut saved.new.pos, Pos::new(0, 0));
    require(Rect::new(0, 0, MAP_SIDE, MAP_SIDE).contains(pos), "an actor is off every map")?;
    restore_actor(state, saved)?;
    actors::make_dormant(&mut state.here, id)?;
    if let Some(actor) = state.here.dormant.get_mut(&id) {
        actor.pos = pos;
    }
    Ok(())
}

fn restore_item(state: &mut WorldState, saved: ItemSnapshot) -> Result<(), WorldError> {
    items::make(state, saved.id, &saved.kind, saved.place, &saved.corpse_of)?;
    items::set_count(&mut state.here, saved.id, saved.count)?;
    if let Some(own) = &saved.overrides {
        overrides::set(state, &saved.id.into(), own)?;
    }
    let item = items::item_mut(&mut state.here, saved.id)?;
    item.letter = saved.letter.filter(char::is_ascii_alphabetic);
    item.was_dropped = saved.was_dropped;
    if saved.noticed {
        items::notice(&mut state.here, saved.id)?;
    }
    if saved.equipped {
        items::set_equipped(state, saved.id, true)?;
    }
    Ok(())
}
