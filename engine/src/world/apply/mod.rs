//! The one place where a world changes. It rolls no dice, consults no rule and calls no mod.

mod actors;
mod encounters;
mod items;
mod places;
mod snapshot;

pub use snapshot::Snapshot;

use super::{Fault, Outcome, State, StateKey, World, WorldEvent};
use crate::content::Definitions;
use shiver_sdk::Scope;
use std::sync::Arc;

/// How many lines the log keeps. The recording has them all.
const LOG_LINES: usize = 10_000;

/// Why an event cannot have happened. From a recording, that is damage.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Impossible(pub &'static str);

type Applied = Result<(), Impossible>;

fn require(holds: bool, otherwise: &'static str) -> Applied {
    if holds { Ok(()) } else { Err(Impossible(otherwise)) }
}

impl World {
    /// Makes `event` part of the world. After an error the world is not to be used.
    pub fn apply(&mut self, event: &WorldEvent) -> Applied {
        let state = &mut self.0;
        match event {
            WorldEvent::Defined(defs) => state.define(defs)?,
            WorldEvent::Decided(decision) => {
                let thinker = decision.call.thinker();
                if let Some(actor) = thinker.and_then(|id| state.here.actors.get_mut(&id)) {
                    actor.thought.clone_from(&decision.thought);
                }
            }
            WorldEvent::Faulted { fault, .. } => state.note_fault(fault),
            WorldEvent::Unbenched { part } => _ = state.strikes.remove(part),
            WorldEvent::Said(line) => {
                if state.log.len() == LOG_LINES {
                    state.log.pop_front();
                }
                state.log.push_back(line.clone());
            }
            WorldEvent::Flashed(_) | WorldEvent::Benched(_) => {}
            WorldEvent::IdsReserved { next_id } => {
                require(
                    (state.next_id..u32::MAX / 2).contains(next_id),
                    "ids run backwards or out",
                )?;
                state.next_id = *next_id;
            }
            WorldEvent::TurnEnded => state.end_turn()?,
            WorldEvent::RunEnded { won, text } => {
                require(!state.is_over(), "the run ends twice")?;
                state.outcome = if *won { Outcome::Won } else { Outcome::Dead };
                state.last_words = text.clone();
            }
            WorldEvent::Stored { key, value } => state.stored.set(key, value.0.clone()),
            WorldEvent::FlagSet { flag, value: 0 } => _ = state.flags.remove(flag),
            WorldEvent::FlagSet { flag, value } => _ = state.flags.insert(flag.clone(), *value),
            WorldEvent::TimerSet { due, signal } => {
                state.timers.entry(*due).or_default().push(signal.clone())
            }
            WorldEvent::TimersFired => {
                require(state.timers.pop_first().is_some(), "no timer is set")?
            }

            WorldEvent::LevelMade(level) => state.make_level(level)?,
            WorldEvent::Arrived { level, party } => state.arrive(level, party)?,
            WorldEvent::TileSet { pos, cell } => state.set_tile(*pos, cell)?,
            WorldEvent::FieldSet { field, cells } => state.set_field(field, cells)?,
            WorldEvent::Seen { runs } => state.remember(runs)?,
            WorldEvent::Threatened { cells, until } => state.threaten(cells, *until)?,

            WorldEvent::ItemMade { item, kind, place, corpse_of } => {
                state.make_item(*item, kind, *place, corpse_of)?
            }
            WorldEvent::ItemMoved { item, to } => state.move_item(*item, *to)?,
            WorldEvent::EquippedSet { item, equipped } => state.equip(*item, *equipped)?,
            WorldEvent::ItemNoticed { item } => state.item_mut(*item)?.noticed = true,
            WorldEvent::ItemDestroyed { item } => state.destroy_item(*item)?,

            _ => state.apply_to_encounters(event)?,
        }
        Ok(())
    }
}

impl State {
    fn define(&mut self, defs: &Definitions) -> Applied {
        self.game = defs
            .games
            .get_even_if_absent(&self.game_id)
            .ok_or(Impossible("its game is not defined"))?
            .clone();
        self.defs = Arc::new(defs.clone());
        self.rebind()
    }

    fn note_fault(&mut self, fault: &Fault) {
        self.faults.push(fault.clone());
        // A generator is retried and a migration waits for a new build, so neither is benched.
        if !["on_generate_level", "on_migrate"].contains(&&*fault.hook) {
            let strikes = self.strikes.entry(fault.part.clone()).or_default();
            strikes.turns += u32::from(strikes.turns == 0 || strikes.last_turn != fault.turn);
            strikes.last_turn = fault.turn;
        }
    }

    fn end_turn(&mut self) -> Applied {
        require(self.turn < u32::MAX / 2, "there are too many turns")?;
        self.turn += 1;
        (self.encounters.choices_this_turn, self.encounters.last_result) = (0, None);
        self.here.threats.retain(|_, until| *until > self.turn);
        for scope in std::mem::take(&mut self.departed) {
            let later =
                self.stored.range(StateKey { scope, ..StateKey::default() }..).map(|(key, _)| key);
            let keys: Vec<StateKey> = later.take_while(|key| key.scope == scope).cloned().collect();
            keys.iter().for_each(|key| self.stored.set(key, Vec::new()));
        }
        Ok(())
    }

    /// Fails unless `id` was reserved and nothing on this level bears it.
    fn check_new_id(&self, id: u32) -> Applied {
        let (level, actor) = (&self.here, shiver_sdk::ActorId(id));
        let taken = level.actors.contains_key(&actor)
            || level.dormant.contains_key(&actor)
            || level.items.contains_key(&shiver_sdk::ItemId(id));
        require(
            (1..self.next_id).contains(&id) && !taken,
            "an id is used twice, or was not reserved",
        )
    }

    fn depart(&mut self, scope: impl Into<Scope>) {
        self.departed.push(scope.into());
    }
}
