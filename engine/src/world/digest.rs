//! A hash of the world's facts.
//!
//! Each fact is hashed under a tag, and one at its default is left out, so a fact that a later
//! release adds does not change the digest of a run that never had it. For the same reason no
//! record is hashed whole. Definitions, the log, thoughts and faults' details are not facts.

use super::{Actor, Encounters, Item, Level, Outcome, State};
use crate::content::hex;
use sha2::{Digest, Sha256};
use shiver_sdk::wire::{Bytes, Wire, encode};
use shiver_sdk::{Cell, Grid, Signal};

struct Walk(Sha256);

macro_rules! facts {
    ($walk:expr, $of:expr; $($field:ident)*) => {
        $($walk.fact(stringify!($field), &$of.$field);)*
    };
}

impl Walk {
    /// Starts a group of facts, or gives one that has no default.
    fn entry(&mut self, tag: &str, value: &impl Wire) {
        self.0.update(encode(&(Bytes(tag.into()), Bytes(encode(value)))));
    }

    fn fact<T: Wire + Default + PartialEq>(&mut self, tag: &str, value: &T) {
        if *value != T::default() {
            self.entry(tag, value);
        }
    }

    fn entries<'a, K: Wire + Clone + 'a, V: Wire + Clone + 'a>(
        &mut self,
        tag: &str,
        entries: impl IntoIterator<Item = (&'a K, &'a V)>,
    ) {
        entries.into_iter().for_each(|(key, value)| self.entry(tag, &(key.clone(), value.clone())));
    }

    fn level(&mut self, level: &Level) {
        self.entry("level", &level.id);
        facts!(self, level; depth start cells);
        level.palette.iter().for_each(|terrain| self.cell(&terrain.cell));
        self.fact::<Grid<Option<u16>>>("remembered", &level.remembered);
        for (field, cells) in &level.fields {
            self.entry("field", field);
            self.entries("intensity", cells);
        }
        self.entries("threat", &level.threats);
        level.actors.values().for_each(|actor| self.actor("actor", actor));
        level.dormant.values().for_each(|actor| self.actor("dormant", actor));
        level.items.values().for_each(|item| self.item(item));
    }

    fn cell(&mut self, cell: &Cell) {
        self.entry("cell", &cell.tile);
        facts!(self, cell; name glyph color walkable opaque diggable cost);
    }

    fn actor(&mut self, tag: &str, actor: &Actor) {
        self.entry(tag, &actor.id);
        facts!(self, actor; kind pos hp group asleep hidden own_faction own_brain items);
        facts!(self, actor; next_at actions last_action refusal);
        self.entries("stat", &actor.own_stats);
        self.entries("status", &actor.statuses);
        self.entries("cooldown", &actor.cooldowns);
        for noise in &actor.heard {
            self.entry("heard", &noise.label);
            facts!(self, noise; pos by);
        }
    }

    fn item(&mut self, item: &Item) {
        self.entry("item", &item.id);
        facts!(self, item; kind place equipped corpse_of noticed);
    }

    /// The words and the order of an open step are its definition's, and so are left out.
    fn encounters(&mut self, encounters: &Encounters) {
        facts!(self, encounters; choices choices_this_turn);
        self.entries("met", &encounters.met);
        let open = encounters.open.iter().map(|it| (&it.trigger, Some(it.step.clone())));
        for (invitation, step) in open.chain(encounters.waiting.iter().map(|it| (it, None))) {
            self.entry("encounter", &step);
            facts!(self, invitation; encounter actor cell is_forced);
        }
    }

    fn timer(&mut self, due: u32, signal: &Signal) {
        self.entry("timer", &due);
        facts!(self, signal; name value actor pos item);
    }
}

impl State {
    /// 64 hexadecimal digits that stand for this world.
    pub fn digest(&self) -> String {
        let mut walk = Walk(Sha256::new());
        facts!(walk, self; seed game_id turn clock next_id);
        walk.fact("won", &(self.outcome == Outcome::Won));
        walk.fact("dead", &(self.outcome == Outcome::Dead));
        [&self.here].into_iter().chain(self.elsewhere.values()).for_each(|level| walk.level(level));
        for (key, value) in self.stored.iter() {
            walk.entry("stored", &Bytes(value.clone()));
            facts!(walk, key; scope level name);
        }
        walk.entries("flag", &self.flags);
        walk.encounters(&self.encounters);
        for (&due, signals) in &self.timers {
            signals.iter().for_each(|signal| walk.timer(due, signal));
        }
        for (part, strikes) in &self.strikes {
            walk.entry("strikes", part);
            facts!(walk, strikes; turns last_turn);
        }
        hex(&walk.0.finalize())
    }
}
