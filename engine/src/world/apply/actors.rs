//! Events that change actors.

use super::{Applied, Impossible, require};
use crate::content::{ACTORS_PER_LEVEL, BuiltinStat, Def, MonsterDef};
use crate::world::derived::{Derived, Sources};
use crate::world::{Actor, NewActor, State, WorldEvent};
use shiver_sdk::{Action, ActorId, Id, Pos};
use std::collections::BTreeMap;
use std::sync::Arc;

/// How many sounds an actor keeps between its actions.
const NOISES: usize = 8;

const NO_ACTOR: Impossible = Impossible("an actor is not on the level");

impl State {
    pub(super) fn apply_to_actor(&mut self, event: &WorldEvent) -> Applied {
        let clock = self.clock;
        match *event {
            WorldEvent::Spawned(ref new) => self.spawn(new)?,
            WorldEvent::Acted { actor, ticks, ref action, ref refusal } => {
                let actor = self.actor_mut(actor)?;
                actor.next_at = actor.next_at.saturating_add(ticks.into());
                actor.actions = actor.actions.wrapping_add(1);
                (actor.last_action, actor.refusal) = (action.clone(), refusal.clone());
                actor.heard.clear();
                self.clock = if actor.is_player() { actor.next_at } else { clock };
            }
            WorldEvent::Moved { actor, to } => {
                self.occupy(to, actor)?;
                let from = std::mem::replace(&mut self.actor_mut(actor)?.pos, to);
                self.here.occupants[from] = 0;
            }
            WorldEvent::Swapped { actor, other } => {
                let (first, second) = (self.actor_mut(actor)?.pos, self.actor_mut(other)?.pos);
                for (id, pos) in [(actor, second), (other, first)] {
                    self.actor_mut(id)?.pos = pos;
                    self.here.occupants[pos] = id.0;
                }
            }
            WorldEvent::Damaged { actor, amount, .. } => {
                require(amount >= 0, "damage is negative")?;
                let actor = self.actor_mut(actor)?;
                actor.hp = (actor.hp - amount).max(0);
            }
            WorldEvent::StatSet { actor, ref stat, value } if &**stat == BuiltinStat::Hp.name() => {
                require(value >= 0, "hit points are negative")?;
                self.actor_mut(actor)?.hp = value;
            }
            WorldEvent::StatSet { actor, ref stat, value } => {
                self.actor_mut(actor)?.own_stats.insert(stat.clone(), value);
                // A mod's own stats, which may change every turn, are worked out when they are read.
                if BuiltinStat::named(stat).is_some() {
                    self.derive(actor);
                }
            }
            WorldEvent::StatusGained { actor, ref status, until } => {
                require(
                    self.defs.statuses.get_even_if_absent(status).is_some(),
                    "a status is not defined",
                )?;
                self.change(actor, |actor| _ = actor.statuses.insert(status.clone(), until))?;
            }
            WorldEvent::StatusLost { actor, ref status } => {
                self.change(actor, |actor| _ = actor.statuses.remove(status))?;
            }
            WorldEvent::CoolingDown { actor, ref ability, until } => {
                self.actor_mut(actor)?.cooldowns.insert(ability.clone(), until);
            }
            WorldEvent::Transformed { actor, ref kind, hp } => {
                require(hp > 0, "an actor has no hit points")?;
                let def = self.monster(kind)?;
                self.change(actor, |actor| {
                    (actor.kind, actor.def, actor.hp, actor.own_brain) =
                        (kind.clone(), def, hp, None);
                    actor.own_stats.remove(BuiltinStat::MaxHp.name());
                })?;
            }
            WorldEvent::FactionSet { actor, ref faction } => {
                self.change(actor, |actor| actor.own_faction = Some(faction.clone()))?;
            }
            WorldEvent::BrainSet { actor, ref brain } => {
                self.actor_mut(actor)?.own_brain = Some(brain.clone())
            }
            WorldEvent::AsleepSet { actor, asleep } => {
                let actor = self.actor_mut(actor)?;
                (actor.asleep, actor.next_at) = (asleep, actor.next_at.max(clock));
            }
            WorldEvent::HiddenSet { actor, hidden } => self.actor_mut(actor)?.hidden = hidden,
            WorldEvent::Heard { ref noise, ref by } => {
                for &actor in by {
                    let heard = &mut self.actor_mut(actor)?.heard;
                    heard.push(noise.clone());
                    heard.drain(..heard.len().saturating_sub(NOISES));
                }
            }
            WorldEvent::Removed { actor } => {
                require(self.lift(actor)?.items.is_empty(), "an actor leaves with its items")?;
                self.depart(actor);
            }
            WorldEvent::WentDormant { actor } => {
                let lifted = self.lift(actor)?;
                self.here.dormant.insert(actor, lifted);
            }
            WorldEvent::Returned { actor, at } => {
                let actor = self
                    .here
                    .dormant
                    .remove(&actor)
                    .ok_or(Impossible("an actor is not dormant"))?;
                self.put(Actor { pos: at, next_at: actor.next_at.max(clock), ..actor })?;
            }
            _ => return Err(Impossible("it has an event from a later version of Shiver")),
        }
        Ok(())
    }

    /// Whether the current level can take another monster.
    pub fn has_room_for_actor(&self) -> bool {
        self.here.actors.len() + self.here.dormant.len() <= ACTORS_PER_LEVEL
    }

    pub(super) fn spawn(&mut self, new: &NewActor) -> Applied {
        self.check_new_id(new.id.0)?;
        require(self.has_room_for_actor(), "a level is over the limit of 10,000 actors")?;
        require(new.hp > 0, "an actor has no hit points")?;
        self.put(Actor {
            id: new.id,
            kind: new.kind.clone(),
            def: self.monster(&new.kind)?,
            pos: new.pos,
            hp: new.hp,
            group: new.group,
            asleep: new.asleep,
            hidden: new.hidden,
            own_stats: BTreeMap::new(),
            own_faction: new.faction.clone(),
            own_brain: new.brain.clone(),
            statuses: BTreeMap::new(),
            cooldowns: BTreeMap::new(),
            items: Vec::new(),
            next_at: self.clock,
            actions: 0,
            last_action: Action::Unknown,
            refusal: None,
            heard: Vec::new(),
            thought: None,
            derived: Derived::default(),
        })
    }

    fn monster(&self, kind: &Id) -> Result<Arc<Def<MonsterDef>>, Impossible> {
        self.defs
            .monsters
            .get_even_if_absent(kind)
            .cloned()
            .ok_or(Impossible("a monster is not defined"))
    }

    pub(super) fn actor_mut(&mut self, id: ActorId) -> Result<&mut Actor, Impossible> {
        self.here.actors.get_mut(&id).ok_or(NO_ACTOR)
    }

    /// Makes a change that its stats may depend on.
    pub(super) fn change(&mut self, id: ActorId, change: impl FnOnce(&mut Actor)) -> Applied {
        change(self.actor_mut(id)?);
        self.derive(id);
        Ok(())
    }

    pub(super) fn derive(&mut self, id: ActorId) {
        let sources = Sources { defs: &self.defs, game: &self.game, items: &self.here.items };
        if let Some(actor) = self.here.actors.get_mut(&id).or(self.here.dormant.get_mut(&id)) {
            actor.derived = sources.derive(actor);
        }
    }

    fn occupy(&mut self, pos: Pos, id: ActorId) -> Applied {
        let cell = self.here.occupants.get_mut(pos).filter(|occupant| **occupant == 0);
        *cell.ok_or(Impossible("an actor comes to a cell that is taken or off the map"))? = id.0;
        Ok(())
    }

    fn put(&mut self, actor: Actor) -> Applied {
        let id = actor.id;
        self.occupy(actor.pos, id)?;
        require(self.here.actors.insert(id, actor).is_none(), "an id is used twice")?;
        self.derive(id);
        Ok(())
    }

    pub(super) fn lift(&mut self, id: ActorId) -> Result<Actor, Impossible> {
        let actor = self.here.actors.remove(&id).ok_or(NO_ACTOR)?;
        self.here.occupants[actor.pos] = 0;
        Ok(actor)
    }
}
