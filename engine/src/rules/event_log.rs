//! The events of the command that is being played, including the lines that it adds to the player's
//! log.

use crate::world::{Fault, LogLine, Tone, Word, World, WorldCheckpoint, WorldError, WorldEvent};
use shiver_sdk::facts::sees;
use shiver_sdk::{ActorId, Id, ItemId, Scope, Text};
use std::collections::BTreeMap;

/// After this many events in one command, no hook is called, no effect is applied and no monster
/// acts. Each mod has limits of its own; this one is for many mods, or many fast monsters,
/// together.
const MAX_EVENTS: usize = 400_000;
/// A record with more events than this could not be read back.
const MAX_READABLE_EVENTS: usize = (64 << 20) / size_of::<WorldEvent>();

/// Applies events to the world and keeps them for the recording. The rules have no other way to
/// change the world.
pub struct EventLog<'a> {
    world: &'a mut World,
    turn: u32,
    events: Vec<WorldEvent>,
    /// Why the world rejected an event, which is a bug in the rules. Later events are dropped.
    error: Option<WorldError>,
    /// What the player would call the actors and items that were removed during this command.
    removed: BTreeMap<Scope, Word>,
}

/// How a log stood earlier in its command.
pub struct LogCheckpoint {
    world: WorldCheckpoint,
    event_count: usize,
    removed: BTreeMap<Scope, Word>,
}

impl<'a> EventLog<'a> {
    pub fn new(world: &'a mut World, turn: u32) -> Self {
        Self { world, turn, events: Vec::new(), error: None, removed: BTreeMap::new() }
    }

    pub fn world(&self) -> &World {
        self.world
    }

    /// The turn that the command is labelled with.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// Whether nothing more is to happen, because the run has ended or the rules have failed.
    pub fn is_over(&self) -> bool {
        self.world.is_over() || self.error.is_some()
    }

    /// Whether the command has had all the events that it may.
    pub fn is_full(&self) -> bool {
        self.events.len() >= MAX_EVENTS
    }

    pub fn emit(&mut self, event: WorldEvent) {
        if self.error.is_none() {
            self.error = self.world.apply(&event).err();
            self.events.push(event);
        }
    }

    pub fn checkpoint(&mut self) -> LogCheckpoint {
        let world = self.world.checkpoint();
        LogCheckpoint { world, event_count: self.events.len(), removed: self.removed.clone() }
    }

    /// Undoes every event since `checkpoint`, and returns the faults that were among them.
    pub fn go_back_to(&mut self, checkpoint: LogCheckpoint) -> Vec<Fault> {
        self.world.go_back_to(checkpoint.world);
        self.removed = checkpoint.removed;
        let mut faults = Vec::new();
        for event in self.events.drain(checkpoint.event_count..) {
            if let WorldEvent::Faulted { fault, .. } = event {
                faults.push(*fault);
            }
        }
        faults
    }

    /// Takes `count` ids for new actors or items, and returns the first.
    pub fn reserve_ids(&mut self, count: usize) -> u32 {
        let first = self.world.next_id;
        self.emit(WorldEvent::IdsReserved { next_id: first + count as u32 });
        first
    }

    /// Removes an actor, and keeps its name for the messages that may still mention it.
    pub fn emit_actor_removed(&mut self, actor: ActorId) {
        self.removed.insert(actor.into(), self.actor_word(actor));
        self.emit(WorldEvent::Removed { actor });
    }

    /// Destroys an item, and keeps its name for the messages that may still mention it.
    pub fn emit_item_destroyed(&mut self, item: ItemId) {
        self.removed.insert(item.into(), self.item_word(item));
        self.emit(WorldEvent::ItemDestroyed { item });
    }

    /// Whether `scope` is an actor or an item that was removed during this command.
    pub fn was_removed(&self, scope: Scope) -> bool {
        self.removed.contains_key(&scope)
    }

    /// What the player would call `id` just now.
    pub fn actor_word(&self, id: ActorId) -> Word {
        if let Some(actor) = self.world.actor(id) {
            if self.world.is_steered(id) {
                return Word::You;
            }
            if actor.is_player() || sees(self.world(), ActorId::PLAYER, id) {
                return self.world.actor_noun(actor).into();
            }
        }
        self.word_for_removed(id.into())
    }

    /// What the player would call `id` just now.
    pub fn item_word(&self, id: ItemId) -> Word {
        match self.world.item(id) {
            Some(item) => self.world.item_noun(item).into(),
            None => self.word_for_removed(id.into()),
        }
    }

    fn word_for_removed(&self, scope: Scope) -> Word {
        self.removed.get(&scope).cloned().unwrap_or(Word::Unseen)
    }

    /// Adds a line to the player's log. `words` fill the placeholders of `template`.
    pub fn say<'w>(
        &mut self,
        tone: Tone,
        template: &str,
        words: impl IntoIterator<Item = (&'w str, Word)>,
    ) {
        let words = words.into_iter().map(|(name, word)| (Id::from(name), word)).collect();
        let line =
            LogLine { template: template.into(), words, tone, turn: self.turn, speaker: None };
        self.emit(WorldEvent::Said(line));
    }

    /// Adds a line that is shown as it is, even if it has braces in it.
    pub fn say_text(&mut self, tone: Tone, text: Text) {
        self.say(tone, "{text}", [("text", Word::Plain(text))]);
    }

    /// Adds a piece of the game's story, unless it is empty.
    pub fn narrate(&mut self, text: &Text) {
        if !text.is_empty() {
            self.say_text(Tone::Story, text.trim().into());
        }
    }

    /// Says what `actor` did, if the player can see it. In `template`, `{a}` stands for the actor.
    pub fn say_if_seen<const N: usize>(
        &mut self,
        actor: ActorId,
        template: &str,
        words: [(&str, Word); N],
    ) {
        let who = self.actor_word(actor);
        if who != Word::Unseen {
            self.say(Tone::Plain, template, [("a", who)].into_iter().chain(words));
        }
    }

    /// Returns the command's events, once the world has been checked.
    pub fn finish(mut self) -> Result<Vec<WorldEvent>, WorldError> {
        if let Some(error) = self.error {
            return Err(error);
        }
        if self.is_full() {
            let text = format!("This turn was cut short at the limit of {MAX_EVENTS} events.");
            self.say_text(Tone::Notice, text.into());
        }
        if self.events.len() > MAX_READABLE_EVENTS {
            return Err(WorldError("a turn has more events than can be recorded"));
        }
        self.world.check_player_is_present()?;
        Ok(self.events)
    }
}
