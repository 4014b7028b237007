//! The world, which lets its state be changed only by events.

use super::checks::require;
use super::chronicle;
use super::{actors, encounters, items, levels, overrides, renames, run};
use crate::content::Definitions;
use crate::world::digest::digest_of;
use crate::world::{WorldError, WorldEvent, WorldState};
use shiver_sdk::{ActorId, Id};

/// Everything about a run. Others read it through `&World`; it changes only in [`World::apply`].
#[derive(Debug, Clone)]
pub struct World {
    /// This field is private to this file and there is no `DerefMut`, so the compiler keeps all
    /// other code from changing a world.
    state: WorldState,
}

/// A world as it was earlier in a command, without the levels that the player is not on.
pub struct WorldCheckpoint(WorldState);

impl std::ops::Deref for World {
    type Target = WorldState;

    fn deref(&self) -> &WorldState {
        &self.state
    }
}

impl World {
    /// A run of the game `game_id` with nothing in it yet.
    pub fn new(seed: u64, game_id: Id, defs: Definitions) -> Result<Self, WorldError> {
        Ok(Self { state: WorldState::new(seed, game_id, defs)? })
    }

    /// The world whose state has been restored from a snapshot.
    pub(super) fn restored(state: WorldState) -> Self {
        Self { state }
    }

    /// Fails unless the player is on the current level, as is so after every complete command.
    pub fn check_player_is_present(&self) -> Result<(), WorldError> {
        require(self.actor(ActorId::PLAYER).is_some(), "it leaves no player on the level")
    }

    /// A hash of the world's facts, as 64 hexadecimal digits.
    pub fn digest(&self) -> String {
        digest_of(&self.state)
    }

    /// A copy in which every die falls differently. Playing it shows what might happen, and gives
    /// away nothing of what will.
    pub fn with_other_dice(&self, variant: u64) -> Self {
        let seed = self.state.seed.wrapping_add(1).wrapping_add(variant);
        Self { state: WorldState { seed, ..self.state.clone() } }
    }

    /// Notes how things stand. No level may be made or entered before [`Self::go_back_to`].
    pub fn checkpoint(&mut self) -> WorldCheckpoint {
        let elsewhere = std::mem::take(&mut self.state.elsewhere);
        let checkpoint = WorldCheckpoint(self.state.clone());
        self.state.elsewhere = elsewhere;
        checkpoint
    }

    /// Takes back the events since `checkpoint`, which must then never be recorded.
    pub fn go_back_to(&mut self, checkpoint: WorldCheckpoint) {
        let elsewhere = std::mem::take(&mut self.state.elsewhere);
        self.state = WorldState { elsewhere, ..checkpoint.0 };
    }

    /// Makes `event` part of the world. After an error the world is not to be used.
    pub fn apply(&mut self, event: &WorldEvent) -> Result<(), WorldError> {
        let state = &mut self.state;
        chronicle::note(state, event);
        match event {
            // The run as a whole.
            WorldEvent::Defined(defs) => run::set_definitions(state, defs)?,
            WorldEvent::Redefined(changes) => {
                run::set_definitions(state, &state.defs.with_changes(changes))?;
            }
            WorldEvent::Renamed(new_ids) => renames::rename(state, new_ids)?,
            WorldEvent::Faulted { fault, call: _ } => run::record_fault(state, fault),
            WorldEvent::Unbenched { part } => run::unbench(&mut state.fault_counts, part),
            WorldEvent::Said(line) => run::add_to_log(&mut state.log, line.clone()),
            WorldEvent::IdsReserved { next_id } => run::reserve_ids(&mut state.next_id, *next_id)?,
            WorldEvent::TurnEnded => run::end_turn(state)?,
            WorldEvent::RunEnded { won, text } => run::end_run(state, *won, text)?,
            WorldEvent::Stored { key, value } => state.stored.set(key, value.0.clone()),
            WorldEvent::ProfileLinked { run } => state.profile_writes.run = *run,
            WorldEvent::ProfileWritten { name, addition } => {
                run::note_profile_write(state, name, addition)
            }
            WorldEvent::OverridesSet { subject, overrides } => {
                overrides::set(state, subject, overrides)?
            }
            WorldEvent::FlagSet { flag, value } => run::set_flag(&mut state.flags, flag, *value),
            WorldEvent::TimerSet { due, signal } => run::set_timer(&mut state.timers, *due, signal),
            WorldEvent::TimersFired => run::remove_earliest_timers(&mut state.timers)?,

            // Levels and their terrain.
            WorldEvent::LevelMade(level) => levels::make(state, level)?,
            WorldEvent::Arrived { level, party } => levels::arrive(state, level, party)?,
            WorldEvent::TileSet { pos, cell } => {
                levels::set_tile(&mut state.here, &state.defs, *pos, cell)?
            }
            WorldEvent::FieldSet { field, cells } => {
                levels::set_field(&mut state.here, &state.defs, field, cells)?
            }
            WorldEvent::Seen { runs } => levels::remember(&mut state.here, runs)?,
            WorldEvent::Threatened { cells, until, attacker } => {
                levels::threaten(&mut state.here, cells, *until, *attacker)?
            }

            // Actors.
            WorldEvent::Decided(decision) => actors::record_thought(&mut state.here, decision),
            WorldEvent::Heard { noise, by } => actors::hear(&mut state.here, by, noise)?,
            WorldEvent::Spawned(new) => actors::spawn(state, new)?,
            WorldEvent::Acted { actor, ticks, action, refusal } => {
                actors::record_action(state, *actor, *ticks, action, refusal)?
            }
            WorldEvent::Moved { actor, to } => actors::move_to(&mut state.here, *actor, *to)?,
            WorldEvent::Swapped { actor, other } => actors::swap(&mut state.here, *actor, *other)?,
            WorldEvent::Damaged { actor, amount, source: _ } => {
                actors::damage(&mut state.here, *actor, *amount)?
            }
            WorldEvent::StatSet { actor, stat, value } => {
                actors::set_stat(state, *actor, stat, *value)?
            }
            WorldEvent::StatusGained { actor, status, until } => {
                actors::add_status(state, *actor, status, *until)?
            }
            WorldEvent::StatusLost { actor, status } => {
                actors::remove_status(state, *actor, status)?
            }
            WorldEvent::CoolingDown { actor, ability, until } => {
                actors::start_cooldown(&mut state.here, *actor, ability, *until)?
            }
            WorldEvent::Transformed { actor, kind, hp } => {
                actors::transform(state, *actor, kind, *hp)?
            }
            WorldEvent::FactionSet { actor, faction } => {
                actors::set_faction(state, *actor, faction)?
            }
            WorldEvent::BrainSet { actor, brain } => {
                actors::set_brain(&mut state.here, *actor, brain)?
            }
            WorldEvent::AsleepSet { actor, asleep } => {
                actors::set_asleep(&mut state.here, *actor, *asleep, state.clock)?
            }
            WorldEvent::HiddenSet { actor, hidden } => {
                actors::set_hidden(&mut state.here, *actor, *hidden)?
            }
            WorldEvent::Removed { actor } => actors::remove(state, *actor)?,
            WorldEvent::WentDormant { actor } => actors::make_dormant(&mut state.here, *actor)?,
            WorldEvent::Returned { actor, at } => actors::bring_back(state, *actor, *at)?,

            // Items.
            WorldEvent::ItemMade { item, kind, place, corpse_of } => {
                items::make(state, *item, kind, *place, corpse_of)?
            }
            WorldEvent::ItemMoved { item, to } => items::move_to(state, *item, *to)?,
            WorldEvent::EquippedSet { item, equipped } => {
                items::set_equipped(state, *item, *equipped)?
            }
            WorldEvent::ItemNoticed { item } => items::notice(&mut state.here, *item)?,
            WorldEvent::ItemDestroyed { item } => items::destroy(state, *item)?,
            WorldEvent::CountSet { item, count } => {
                items::set_count(&mut state.here, *item, *count)?
            }

            // Encounters.
            WorldEvent::EncounterQueued(trigger) => {
                encounters::enqueue(&mut state.encounters, trigger)?
            }
            WorldEvent::EncounterDequeued => encounters::dequeue(&mut state.encounters)?,
            WorldEvent::EncounterPageShown(open) => {
                encounters::show_page(&mut state.encounters, open)?
            }
            WorldEvent::Chose { .. } => encounters::count_choice(&mut state.encounters)?,
            WorldEvent::EncounterResultShown(result) => {
                encounters::show_result(&mut state.encounters, result)
            }
            WorldEvent::EncounterEnded { encounter, counts } => {
                encounters::end(&mut state.encounters, encounter, *counts, state.turn)
            }
            WorldEvent::OptionUsedUp { encounter, step, option } => {
                let used_up = (encounter.clone(), (step.clone(), option.clone()));
                state.encounters.used_up_options.insert(used_up);
            }

            // These are recorded for the screens and for verifying, and change nothing.
            WorldEvent::Flashed(_)
            | WorldEvent::Benched(_)
            | WorldEvent::ScenarioStartsOn { .. } => {}

            WorldEvent::Unknown => {
                return Err(WorldError("it has an event from a later version of Shiver"));
            }
        }
        Ok(())
    }
}
