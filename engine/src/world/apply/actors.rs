//! Applies the events that change actors.
//!
//! A function that changes what an actor's stats, gait or faction depend on ends by calling
//! [`update_derived`].

use super::checks::{require, require_unused_id};
use crate::content::{BuiltinStat, Def, Definitions, MonsterDef};
use crate::world::actor::Derived;
use crate::world::level::UNOCCUPIED;
use crate::world::stats::StatCalculator;
use crate::world::{Actor, Decision, Level, NewActor, WorldError, WorldState};
use shiver_sdk::{Action, ActorId, Id, Noise, Pos, Refusal};
use std::collections::BTreeMap;
use std::sync::Arc;

/// How many noises an actor keeps between its actions.
const MAX_NOISES: usize = 8;

const NO_SUCH_ACTOR: WorldError = WorldError("an actor is not on the level");

pub fn spawn(state: &mut WorldState, new: &NewActor) -> Result<(), WorldError> {
    require_unused_id(&state.here, new.id.0, state.next_id)?;
    require(state.has_room_for_actor(), "a level is over the limit of 10,000 actors")?;
    require(new.hp > 0, "an actor has no hit points")?;
    let actor = Actor {
        id: new.id,
        kind: new.kind.clone(),
        def: monster_def(&state.defs, &new.kind)?,
        pos: new.pos,
        hp: new.hp,
        group: new.group,
        asleep: new.asleep,
        hidden: new.hidden,
        own_stats: BTreeMap::new(),
        own_faction: new.faction.clone(),
        own_brain: new.brain.clone(),
        overrides: None,
        statuses: BTreeMap::new(),
        cooldowns: BTreeMap::new(),
        items: Vec::new(),
        next_at: state.clock,
        actions: 0,
        last_action: Action::Unknown,
        refusal: None,
        heard: Vec::new(),
        thought: None,
        derived: Derived::default(),
    };
    put_on_map(state, actor)
}

/// Keeps the thought of `decision`, if that is a brain's and its monster is still there.
pub fn record_thought(level: &mut Level, decision: &Decision) {
    if let Some(id) = decision.call.thinker()
        && let Some(actor) = level.actors.get_mut(&id)
    {
        actor.thought.clone_from(&decision.thought);
    }
}

pub fn record_action(
    state: &mut WorldState,
    id: ActorId,
    ticks: u32,
    action: &Action,
    refusal: &Option<Refusal>,
) -> Result<(), WorldError> {
    let actor = actor_mut(&mut state.here, id)?;
    actor.next_at = actor.next_at.saturating_add(ticks.into());
    actor.actions = actor.actions.wrapping_add(1);
    actor.last_action = action.clone();
    actor.refusal = refusal.clone();
    actor.heard.clear();
    if actor.is_player() {
        state.clock = actor.next_at;
    }
    Ok(())
}

pub fn hear(level: &mut Level, hearers: &[ActorId], noise: &Noise) -> Result<(), WorldError> {
    for &id in hearers {
        let heard = &mut actor_mut(level, id)?.heard;
        heard.push(noise.clone());
        let excess = heard.len().saturating_sub(MAX_NOISES);
        heard.drain(..excess);
    }
    Ok(())
}

pub fn move_to(level: &mut Level, id: ActorId, to: Pos) -> Result<(), WorldError> {
    occupy(level, to, id)?;
    let from = std::mem::replace(&mut actor_mut(level, id)?.pos, to);
    level.occupants[from] = UNOCCUPIED;
    Ok(())
}

pub fn swap(level: &mut Level, first: ActorId, second: ActorId) -> Result<(), WorldError> {
    let first_pos = actor_mut(level, first)?.pos;
    let second_pos = actor_mut(level, second)?.pos;
    actor_mut(level, first)?.pos = second_pos;
    actor_mut(level, second)?.pos = first_pos;
    level.occupants[second_pos] = first.0;
    level.occupants[first_pos] = second.0;
    Ok(())
}

pub fn damage(level: &mut Level, id: ActorId, amount: i32) -> Result<(), WorldError> {
    require(amount >= 0, "damage is negative")?;
    let actor = actor_mut(level, id)?;
    actor.hp = (actor.hp - amount).max(0);
    Ok(())
}

pub fn set_stat(
    state: &mut WorldState,
    id: ActorId,
    stat: &Id,
    value: i32,
) -> Result<(), WorldError> {
    if &**stat == BuiltinStat::Hp.name() {
        require(value >= 0, "hit points are negative")?;
        actor_mut(&mut state.here, id)?.hp = value;
        return Ok(());
    }
    actor_mut(&mut state.here, id)?.own_stats.insert(stat.clone(), value);
    // A mod's own stats, which may change every turn, are worked out when they are read.
    if BuiltinStat::named(stat).is_some() {
        update_derived(state, id);
    }
    Ok(())
}

pub fn add_status(
    state: &mut WorldState,
    id: ActorId,
    status: &Id,
    until: Option<u32>,
) -> Result<(), WorldError> {
    require(state.defs.statuses.get_even_if_absent(status).is_some(), "a status is not defined")?;
    actor_mut(&mut state.here, id)?.statuses.insert(status.clone(), until);
    update_derived(state, id);
    Ok(())
}

pub fn remove_status(state: &mut WorldState, id: ActorId, status: &Id) -> Result<(), WorldError> {
    actor_mut(&mut state.here, id)?.statuses.remove(status);
    update_derived(state, id);
    Ok(())
}

pub fn start_cooldown(
    level: &mut Level,
    id: ActorId,
    ability: &Id,
    until: u32,
) -> Result<(), WorldError> {
    actor_mut(level, id)?.cooldowns.insert(ability.clone(), until);
    Ok(())
}

pub fn transform(
    state: &mut WorldState,
    id: ActorId,
    kind: &Id,
    hp: i32,
) -> Result<(), WorldError> {
    require(hp > 0, "an actor has no hit points")?;
    let def = monster_def(&state.defs, kind)?;
    let actor = actor_mut(&mut state.here, id)?;
    actor.kind = kind.clone();
    actor.def = def;
    actor.hp = hp;
    actor.own_brain = None;
    actor.own_stats.remove(BuiltinStat::MaxHp.name());
    update_derived(state, id);
    Ok(())
}

pub fn set_faction(state: &mut WorldState, id: ActorId, faction: &Id) -> Result<(), WorldError> {
    actor_mut(&mut state.here, id)?.own_faction = Some(faction.clone());
    update_derived(state, id);
    Ok(())
}

pub fn set_brain(level: &mut Level, id: ActorId, brain: &Id) -> Result<(), WorldError> {
    actor_mut(level, id)?.own_brain = Some(brain.clone());
    Ok(())
}

pub fn set_asleep(
    level: &mut Level,
    id: ActorId,
    asleep: bool,
    clock: u64,
) -> Result<(), WorldError> {
    let actor = actor_mut(level, id)?;
    actor.asleep = asleep;
    // An actor does not make up for the actions that it slept through.
    actor.next_at = actor.next_at.max(clock);
    Ok(())
}

pub fn set_hidden(level: &mut Level, id: ActorId, hidden: bool) -> Result<(), WorldError> {
    actor_mut(level, id)?.hidden = hidden;
    Ok(())
}

pub fn remove(state: &mut WorldState, id: ActorId) -> Result<(), WorldError> {
    let actor = take_off_map(&mut state.here, id)?;
    require(actor.items.is_empty(), "an actor leaves with its items")?;
    state.removed_this_turn.push(id.into());
    Ok(())
}

pub fn make_dormant(level: &mut Level, id: ActorId) -> Result<(), WorldError> {
    let actor = take_off_map(level, id)?;
    level.dormant.insert(id, actor);
    Ok(())
}

/// Puts a dormant actor back on the map.
pub fn bring_back(state: &mut WorldState, id: ActorId, pos: Pos) -> Result<(), WorldError> {
    let mut actor = state.here.dormant.remove(&id).ok_or(WorldError("an actor is not dormant"))?;
    actor.pos = pos;
    actor.next_at = actor.next_at.max(state.clock);
    put_on_map(state, actor)
}

/// The definition of the monster `kind`, even if its mod is missing.
pub fn monster_def(defs: &Definitions, kind: &Id) -> Result<Arc<Def<MonsterDef>>, WorldError> {
    defs.monsters.get_even_if_absent(kind).cloned().ok_or(WorldError("a monster is not defined"))
}

pub fn actor_mut(level: &mut Level, id: ActorId) -> Result<&mut Actor, WorldError> {
    level.actors.get_mut(&id).ok_or(NO_SUCH_ACTOR)
}

/// Works out again the stats, gait and faction of an actor of the current level, dormant or not.
pub fn update_derived(state: &mut WorldState, id: ActorId) {
    let level = &mut state.here;
    let calculator = StatCalculator {
        defs: &state.defs,
        game: &state.game,
        items: &level.items,
        only_known: None,
    };
    if let Some(actor) = level.actors.get_mut(&id).or_else(|| level.dormant.get_mut(&id)) {
        actor.derived = calculator.derive(actor);
    }
}

pub fn take_off_map(level: &mut Level, id: ActorId) -> Result<Actor, WorldError> {
    let actor = level.actors.remove(&id).ok_or(NO_SUCH_ACTOR)?;
    level.occupants[actor.pos] = UNOCCUPIED;
    Ok(actor)
}

fn put_on_map(state: &mut WorldState, actor: Actor) -> Result<(), WorldError> {
    let id = actor.id;
    occupy(&mut state.here, actor.pos, id)?;
    let replaced = state.here.actors.insert(id, actor);
    require(replaced.is_none(), "an id is used twice")?;
    update_derived(state, id);
    Ok(())
}

fn occupy(level: &mut Level, pos: Pos, id: ActorId) -> Result<(), WorldError> {
    match level.occupants.get_mut(pos) {
        Some(occupant) if *occupant == UNOCCUPIED => {
            *occupant = id.0;
            Ok(())
        }
        _ => Err(WorldError("an actor comes to a cell that is taken or off the map")),
    }
}
