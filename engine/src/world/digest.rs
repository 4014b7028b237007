//! Computes the digest, a hash of the world's facts.
//!
//! Each fact is hashed under a tag, and one at its default is left out, so a fact that a later
//! release adds does not change the digest of a run that never had it. For the same reason no
//! record is hashed whole. Definitions, the log, thoughts and faults' details are not facts.
//!
//! The tags and their order are part of every digest. A tag stays as it is when its field is
//! renamed.

use super::{Actor, EncounterTrigger, Encounters, Item, Level, Outcome, WorldState};
use crate::content::hex;
use sha2::{Digest, Sha256};
use shiver_sdk::wire::{Bytes, Wire, encode};
use shiver_sdk::{Cell, Id, Overrides, Signal};
use std::collections::BTreeMap;

/// The digest of `state`, as 64 hexadecimal digits.
pub(super) fn digest_of(state: &WorldState) -> String {
    let mut hasher = FactHasher { sha: Sha256::new() };
    hasher.fact("seed", &state.seed);
    hasher.fact("game_id", &state.game_id);
    hasher.fact("turn", &state.turn);
    hasher.fact("clock", &state.clock);
    hasher.fact("next_id", &state.next_id);
    hasher.fact("won", &(state.outcome == Outcome::Won));
    hasher.fact("dead", &(state.outcome == Outcome::Dead));
    hasher.level(&state.here);
    for level in state.elsewhere.values() {
        hasher.level(level);
    }
    for (key, value) in state.stored.iter() {
        hasher.entry("stored", &Bytes(value.clone()));
        hasher.fact("scope", &key.scope);
        hasher.fact("level", &key.level);
        hasher.fact("name", &key.name);
    }
    for (kind, overrides) in &state.kind_overrides {
        hasher.entry("kind", kind);
        hasher.overrides(Some(overrides));
    }
    hasher.entries("flag", &state.flags);
    hasher.encounters(&state.encounters);
    for (&due, signals) in &state.timers {
        for signal in signals {
            hasher.timer(due, signal);
        }
    }
    for (part, count) in &state.fault_counts {
        hasher.entry("strikes", part);
        hasher.fact("turns", &count.turns);
        hasher.fact("last_turn", &count.last_turn);
    }
    hex(&hasher.sha.finalize())
}

struct FactHasher {
    sha: Sha256,
}

impl FactHasher {
    /// Hashes `value` whatever it is. This starts a group of facts, or gives one that has no
    /// default.
    fn entry(&mut self, tag: &str, value: &impl Wire) {
        self.sha.update(encode(&(Bytes(tag.into()), Bytes(encode(value)))));
    }

    /// Hashes `value` unless it is at its default.
    fn fact<T: Wire + Default + PartialEq>(&mut self, tag: &str, value: &T) {
        if *value != T::default() {
            self.entry(tag, value);
        }
    }

    /// Hashes each key of `map` together with its value.
    fn entries<K: Wire + Clone, V: Wire + Clone>(&mut self, tag: &str, map: &BTreeMap<K, V>) {
        for (key, value) in map {
            self.entry(tag, &(key.clone(), value.clone()));
        }
    }

    fn level(&mut self, level: &Level) {
        self.entry("level", &level.id);
        self.fact("depth", &level.depth);
        self.fact("is_dark", &level.is_dark_scenario);
        self.fact("start", &level.start);
        self.fact("cells", &level.cells);
        for terrain in &level.palette {
            self.cell(&terrain.cell);
        }
        self.fact("remembered", &level.remembered);
        for (field, intensities) in &level.fields {
            self.entry("field", field);
            self.entries("intensity", intensities);
        }
        self.entries("threat", &level.threats);
        self.entries("attacker", &level.attackers);
        for actor in level.actors.values() {
            self.actor("actor", actor);
        }
        for actor in level.dormant.values() {
            self.actor("dormant", actor);
        }
        for item in level.items.values() {
            self.item(item);
        }
    }

    fn cell(&mut self, cell: &Cell) {
        self.entry("cell", &cell.tile);
        self.fact("name", &cell.name);
        self.fact("glyph", &cell.glyph);
        self.fact("color", &cell.color);
        self.fact("walkable", &cell.walkable);
        self.fact("opaque", &cell.opaque);
        self.fact("diggable", &cell.diggable);
        self.fact("cost", &cell.cost);
        self.fact("leads_to", &cell.leads_to);
    }

    fn overrides(&mut self, overrides: Option<&Overrides>) {
        let Some(overrides) = overrides else { return };
        self.fact("name", &overrides.name);
        self.fact("glyph", &overrides.glyph);
        self.fact("color", &overrides.color);
        self.fact("description", &overrides.description);
        self.fact("modifiers", &overrides.modifiers);
        self.fact("tags", &overrides.tags);
        self.fact("shine", &overrides.shine);
        self.fact("is_secret", &overrides.is_secret);
    }

    fn actor(&mut self, tag: &str, actor: &Actor) {
        self.entry(tag, &actor.id);
        self.fact("kind", &actor.kind);
        self.fact("pos", &actor.pos);
        self.fact("hp", &actor.hp);
        self.fact("group", &actor.group);
        self.fact("asleep", &actor.asleep);
        self.fact("hidden", &actor.hidden);
        self.fact("own_faction", &actor.own_faction);
        self.fact("own_brain", &actor.own_brain);
        self.overrides(actor.overrides.as_deref());
        self.fact("items", &actor.items);
        self.fact("next_at", &actor.next_at);
        self.fact("actions", &actor.actions);
        self.fact("last_action", &actor.last_action);
        self.fact("refusal", &actor.refusal);
        self.entries("stat", &actor.own_stats);
        self.entries("status", &actor.statuses);
        self.entries("cooldown", &actor.cooldowns);
        for noise in &actor.heard {
            self.entry("heard", &noise.label);
            self.fact("pos", &noise.pos);
            self.fact("by", &noise.by);
        }
    }

    fn item(&mut self, item: &Item) {
        self.entry("item", &item.id);
        self.fact("kind", &item.kind);
        self.fact("place", &item.place);
        self.fact("equipped", &item.equipped);
        self.fact("corpse_of", &item.corpse_of);
        self.fact("noticed", &item.noticed);
        self.fact("extra_count", &(item.count - 1));
        self.overrides(item.overrides.as_deref());
    }

    /// The text and the options of an open step come from its definition, so they are left out.
    fn encounters(&mut self, encounters: &Encounters) {
        self.fact("choices", &encounters.choices);
        self.fact("choices_this_turn", &encounters.choices_this_turn);
        for (encounter, met) in &encounters.met {
            self.entry("met", &(encounter.clone(), (met.times, met.last_turn)));
        }
        for used_up in &encounters.used_up_options {
            self.entry("used_up", used_up);
        }
        if let Some(open) = &encounters.open {
            self.encounter(&open.trigger, Some(open.step.clone()));
        }
        for trigger in &encounters.waiting {
            self.encounter(trigger, None);
        }
    }

    /// Hashes an encounter that is open at `step`, or that waits if there is no step.
    fn encounter(&mut self, trigger: &EncounterTrigger, step: Option<Id>) {
        self.entry("encounter", &step);
        self.fact("encounter", &trigger.encounter);
        self.fact("actor", &trigger.actor);
        self.fact("cell", &trigger.cell);
        self.fact("is_forced", &trigger.is_forced);
        self.fact("is_opening", &trigger.is_opening);
    }

    fn timer(&mut self, due: u32, signal: &Signal) {
        self.entry("timer", &due);
        self.fact("name", &signal.name);
        self.fact("value", &signal.value);
        self.fact("actor", &signal.actor);
        self.fact("pos", &signal.pos);
        self.fact("item", &signal.item);
    }
}
