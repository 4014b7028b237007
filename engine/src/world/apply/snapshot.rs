//! A whole world at the end of a turn, so that a recording can be opened from there.
//!
//! One comes from a file, so it is put back together by the same checked steps as events are.

use super::{Applied, Impossible, require};
use crate::content::Definitions;
use crate::world::{
    Actor, EncounterResult, EncounterTrigger, Fault, Item, Level, LogLine, NewActor, NewLevel,
    OpenEncounter, State, StateKey, Strikes, World, WorldEvent,
};
use shiver_sdk::abi::Thought;
use shiver_sdk::wire::Bytes;
use shiver_sdk::{Action, Grid, Id, ItemId, Noise, Place, Pos, Refusal, Scope, Signal, record};
use std::collections::BTreeMap;

record! {
    pub struct Snapshot {
        defs: Definitions,
        turn: u32,
        clock: u64,
        next_id: u32,
        /// The current one is the last.
        levels: Vec<KeptLevel>,
        stored: Vec<(StateKey, Bytes)>,
        departed: Vec<Scope>,
        flags: Vec<(Id, i32)>,
        timers: Vec<(u32, Vec<Signal>)>,
        strikes: Vec<(Id, (u32, u32))>,
        faults: Vec<Fault>,
        log: Vec<LogLine>,
        meeting: Option<OpenEncounter>,
        waiting: Vec<EncounterTrigger>,
        met: Vec<(Id, (u32, u32))>,
        choices: (u32, u32),
        aftermath: Option<EncounterResult>,
    }
}

record! {
    struct KeptLevel {
        new: NewLevel,
        remembered: Grid<Option<u16>>,
        fields: Vec<(Id, Vec<(Pos, u8)>)>,
        threats: Vec<(Pos, u32)>,
        dormant: Vec<KeptActor>,
        actors: Vec<KeptActor>,
        floor: Vec<KeptItem>,
    }
}

record! {
    struct KeptActor {
        new: NewActor,
        stats: Vec<(Id, i32)>,
        statuses: Vec<(Id, Option<u32>)>,
        cooldowns: Vec<(Id, u32)>,
        items: Vec<KeptItem>,
        next_at: u64,
        actions: u32,
        last_action: Action,
        refusal: Option<Refusal>,
        heard: Vec<Noise>,
        thought: Option<Thought>,
    }
}

record! {
    struct KeptItem {
        id: ItemId,
        kind: Id,
        place: Place,
        equipped: bool,
        corpse_of: Option<Id>,
        noticed: bool,
    }
}

fn pairs<K: Clone, V: Clone>(map: &BTreeMap<K, V>) -> Vec<(K, V)> {
    map.clone().into_iter().collect()
}

// Each of these names every field, so that a new one cannot be forgotten here.

fn keep_item(item: &Item) -> KeptItem {
    let Item { id, kind, def: _, place, equipped, corpse_of, noticed } = item.clone();
    KeptItem { id, kind, place, equipped, corpse_of, noticed }
}

fn keep_actor(actor: &Actor, level: &Level) -> KeptActor {
    #[rustfmt::skip]
    let Actor {
        id, kind, def: _, pos, hp, group, asleep, hidden, own_stats, own_faction: faction,
        own_brain: brain, statuses, cooldowns, items, next_at, actions, last_action, refusal, heard,
        thought, derived: _,
    } = actor.clone();
    KeptActor {
        new: NewActor { id, kind, pos, hp, group, asleep, hidden, faction, brain },
        stats: pairs(&own_stats),
        statuses: pairs(&statuses),
        cooldowns: pairs(&cooldowns),
        items: items.iter().filter_map(|id| level.items.get(id)).map(keep_item).collect(),
        next_at,
        actions,
        last_action,
        refusal,
        heard,
        thought,
    }
}

fn keep_level(level: &Level) -> KeptLevel {
    #[rustfmt::skip]
    let Level {
        id, depth, start, palette, cells, remembered, fields, threats, actors, dormant, items,
        sorts: _, opaque: _, occupants: _, floor: _, maps: _,
    } = level;
    let palette = palette.iter().map(|terrain| terrain.cell.clone()).collect();
    KeptLevel {
        new: NewLevel {
            id: id.clone(),
            depth: *depth,
            start: *start,
            palette,
            cells: cells.clone(),
        },
        remembered: remembered.clone(),
        fields: fields.iter().map(|(id, cells)| (id.clone(), pairs(cells))).collect(),
        threats: pairs(threats),
        dormant: dormant.values().map(|actor| keep_actor(actor, level)).collect(),
        actors: actors.values().map(|actor| keep_actor(actor, level)).collect(),
        floor: items.values().filter(|item| item.holder().is_none()).map(keep_item).collect(),
    }
}

impl Snapshot {
    /// Goes up whenever the world gains a fact. A snapshot of another version is passed over.
    pub const VERSION: u32 = 1;

    /// The snapshot of a run that is not over.
    pub fn of(world: &State) -> Self {
        #[rustfmt::skip]
        let State {
            seed: _, game_id: _, game: _, outcome: _, last_words: _, defs, turn, clock, next_id, here,
            elsewhere, stored, departed, flags, timers, encounters, strikes, faults, log,
        } = world;
        Self {
            defs: (**defs).clone(),
            turn: *turn,
            clock: *clock,
            next_id: *next_id,
            levels: elsewhere.values().chain([here]).map(keep_level).collect(),
            stored: stored.iter().map(|(key, value)| (key.clone(), Bytes(value.clone()))).collect(),
            departed: departed.clone(),
            flags: pairs(flags),
            timers: pairs(timers),
            strikes: strikes
                .iter()
                .map(|(id, it)| (id.clone(), (it.turns, it.last_turn)))
                .collect(),
            faults: faults.clone(),
            log: log.iter().cloned().collect(),
            meeting: encounters.open.clone(),
            waiting: encounters.waiting.iter().cloned().collect(),
            met: pairs(&encounters.met),
            choices: (encounters.choices, encounters.choices_this_turn),
            aftermath: encounters.last_result.clone(),
        }
    }

    /// The world that it was taken of, in a run of `game` on `seed`.
    pub fn restore(self, seed: u64, game: Id) -> Result<World, Impossible> {
        let mut world = World::new(seed, game, self.defs)?;
        let events = [WorldEvent::IdsReserved { next_id: self.next_id }].into_iter();
        let events = events.chain(self.log.into_iter().map(WorldEvent::Said));
        let events = events.chain(self.waiting.into_iter().map(WorldEvent::EncounterQueued));
        let mut events = events
            .chain(self.meeting.map(|meeting| WorldEvent::EncounterPageShown(meeting.into())));
        events.try_for_each(|event| world.apply(&event))?;
        let state = &mut world.0;
        self.levels.into_iter().try_for_each(|level| state.restore_level(level))?;
        let mut counts =
            self.met.iter().chain(&self.strikes).flat_map(|&(_, (count, turn))| [count, turn]);
        require(
            self.turn < u32::MAX / 2 && counts.all(|count| count < u32::MAX / 2),
            "a count is too high",
        )?;
        (state.turn, state.clock, state.departed) = (self.turn, self.clock, self.departed);
        self.stored.into_iter().for_each(|(key, value)| state.stored.set(&key, value.0));
        state.flags = self.flags.into_iter().collect();
        state.timers = self.timers.into_iter().collect();
        let strikes = self
            .strikes
            .into_iter()
            .map(|(id, (turns, last_turn))| (id, Strikes { turns, last_turn }));
        (state.strikes, state.faults) = (strikes.collect(), self.faults);
        let encounters = &mut state.encounters;
        (encounters.met, encounters.last_result) = (self.met.into_iter().collect(), self.aftermath);
        (encounters.choices, encounters.choices_this_turn) = self.choices;
        world.check_whole()?;
        require(world.player().next_at == world.clock, "the player is out of time").map(|()| world)
    }
}

impl State {
    fn restore_level(&mut self, level: KeptLevel) -> Applied {
        self.make_level(&level.new)?;
        self.arrive(&level.new.id, &[])?;
        require(
            level.remembered.bounds() == self.here.bounds(),
            "more is seen than the level holds",
        )?;
        self.here.remembered = level.remembered;
        level.fields.iter().try_for_each(|(field, cells)| self.set_field(field, cells))?;
        level.threats.iter().try_for_each(|&(pos, until)| self.threaten(&[pos], until))?;
        // The dormant go first, since others may now stand where they did.
        for kept in level.dormant {
            let actor = kept.new.id;
            self.restore_actor(kept)?;
            self.apply_to_actor(&WorldEvent::WentDormant { actor })?;
        }
        level.actors.into_iter().try_for_each(|actor| self.restore_actor(actor))?;
        level.floor.into_iter().try_for_each(|item| self.restore_item(item))
    }

    fn restore_actor(&mut self, kept: KeptActor) -> Applied {
        self.spawn(&kept.new)?;
        kept.items.into_iter().try_for_each(|item| self.restore_item(item))?;
        self.change(kept.new.id, |actor| {
            actor.own_stats = kept.stats.into_iter().collect();
            actor.statuses = kept.statuses.into_iter().collect();
            actor.cooldowns = kept.cooldowns.into_iter().collect();
            (actor.next_at, actor.actions) = (kept.next_at, kept.actions);
            (actor.last_action, actor.refusal) = (kept.last_action, kept.refusal);
            (actor.heard, actor.thought) = (kept.heard, kept.thought);
        })
    }

    fn restore_item(&mut self, kept: KeptItem) -> Applied {
        self.make_item(kept.id, &kept.kind, kept.place, &kept.corpse_of)?;
        self.item_mut(kept.id)?.noticed = kept.noticed;
        if kept.equipped { self.equip(kept.id, true) } else { Ok(()) }
    }
}
