//! The one place where a world changes. It rolls no dice, consults no rule and calls no mod.

mod actors;
mod encounters;
mod items;
mod places;
mod snapshot;

pub use snapshot::Snapshot;

use super::{Event, Fault, Outcome, State, StateKey, World};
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
    pub fn apply(&mut self, event: &Event) -> Applied {
        let state = &mut self.0;
        match event {
            Event::Defined(defs) => state.define(defs)?,
            Event::Decided(decision) => {
                let thinker = decision.call.thinker();
                if let Some(actor) = thinker.and_then(|id| state.here.actors.get_mut(&id)) {
                    actor.thought.clone_from(&decision.thought);
                }
            }
            Event::Faulted { fault, .. } => state.note_fault(fault),
            Event::Pardoned { part } => _ = state.strikes.remove(part),
            Event::Said(line) => {
                if state.log.len() == LOG_LINES {
                    state.log.pop_front();
                }
                state.log.push_back(line.clone());
            }
            Event::Flashed(_) | Event::Benched(_) => {}
            Event::Reserved { next_id } => {
                require(
                    (state.next_id..u32::MAX / 2).contains(next_id),
                    "ids run backwards or out",
                )?;
                state.next_id = *next_id;
            }
            Event::TurnEnded => state.end_turn()?,
            Event::RunEnded { won, text } => {
                require(!state.is_over(), "the run ends twice")?;
                state.outcome = if *won { Outcome::Won } else { Outcome::Dead };
                state.last_words = text.clone();
            }
            Event::Stored { key, value } => state.stored.set(key, value.0.clone()),
            Event::FlagSet { flag, value: 0 } => _ = state.flags.remove(flag),
            Event::FlagSet { flag, value } => _ = state.flags.insert(flag.clone(), *value),
            Event::TimerSet { due, signal } => {
                state.timers.entry(*due).or_default().push(signal.clone())
            }
            Event::TimersFired => require(state.timers.pop_first().is_some(), "no timer is set")?,

            Event::LevelMade(level) => state.make_level(level)?,
            Event::Arrived { level, party } => state.arrive(level, party)?,
            Event::TileSet { pos, cell } => state.set_tile(*pos, cell)?,
            Event::FieldSet { field, cells } => state.set_field(field, cells)?,
            Event::Seen { runs } => state.remember(runs)?,
            Event::Threatened { cells, until } => state.threaten(cells, *until)?,

            Event::ItemMade { item, kind, place, corpse_of } => {
                state.make_item(*item, kind, *place, corpse_of)?
            }
            Event::ItemMoved { item, to } => state.move_item(*item, *to)?,
            Event::EquippedSet { item, equipped } => state.equip(*item, *equipped)?,
            Event::ItemNoticed { item } => state.item_mut(*item)?.noticed = true,
            Event::ItemDestroyed { item } => state.destroy_item(*item)?,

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
        (self.encounters.choices_this_turn, self.encounters.aftermath) = (0, None);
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
