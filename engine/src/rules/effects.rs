//! Turns a vetted effect into events.

use super::acting::Harm;
use super::hooks::Intercept;
use super::play::Play;
use crate::content::BuiltinStat;
use crate::world::{EncounterTrigger, LogLine, Tone, Word, WorldEvent};
use shiver_sdk::abi::Owner;
use shiver_sdk::facts::{Facts, is_free, sees_cell};
use shiver_sdk::geometry::can_step;
use shiver_sdk::{ActorId, Argument, Dir, Effect, Id, Message, Noise, Pos, Rect};

impl Play<'_> {
    /// Lets behaviours have their say on `effect`, then lands what is left of it. `owner` is what
    /// the hook that asked for it was called for.
    pub fn land(&mut self, effect: Effect, owner: &Owner) {
        if !self.is_over() && !self.is_spent() && !self.is_in_vain(&effect) {
            self.intercept_effect(effect)
                .into_iter()
                .for_each(|effect| self.take_effect(effect, owner));
        }
    }

    fn is_in_vain(&self, effect: &Effect) -> bool {
        effect.target().is_some_and(|target| self.world.actor(target).is_none())
    }

    pub(super) fn take_effect(&mut self, effect: Effect, owner: &Owner) {
        if self.is_over() || self.is_in_vain(&effect) {
            return;
        }
        let (turn, bounds) = (self.turn(), self.world.bounds());
        match effect {
            Effect::Damage { target, amount, kind, by, .. } => {
                self.damage(target, amount, kind, by, Harm::Effect(owner))
            }
            Effect::Heal { target, amount, .. } => {
                self.set_stat(target, BuiltinStat::Hp.name().into(), owner, |hp| {
                    hp.saturating_add(amount)
                })
            }
            Effect::ChangeStat { target, stat, by, .. } => {
                self.set_stat(target, stat, owner, |old| old.saturating_add(by))
            }
            Effect::SetStat { target, stat, value, .. } => {
                self.set_stat(target, stat, owner, |_| value)
            }
            Effect::AddStatus { target, status, turns, .. } => {
                self.add_status(target, status, turns.map(|turns| turn + turns))
            }
            Effect::RemoveStatus { target, status, .. } => self.remove_status(target, status),
            Effect::Push { target, dir, distance, .. } => self.push(target, dir, distance),
            Effect::Teleport { target, to, .. } if self.world.position(target) != Some(to) => {
                self.room_near(to, self.world.gait(target))
                    .into_iter()
                    .for_each(|to| self.relocate(target, to));
            }
            Effect::Spawn { id, spawn, .. } => self.spawn(id, &spawn),
            Effect::Remove { target, .. } if target != ActorId::PLAYER => self.remove_actor(target),
            Effect::Transform { target, kind, .. } => self.transform(target, kind),
            Effect::SetFaction { target, faction, .. } => {
                self.emit(WorldEvent::FactionSet { actor: target, faction })
            }
            Effect::SetBrain { target, brain, .. } => {
                self.emit(WorldEvent::BrainSet { actor: target, brain })
            }
            Effect::SetAsleep { target, asleep: false, .. } => self.wake(target),
            Effect::SetAsleep { target, .. } if target != ActorId::PLAYER => {
                self.emit(WorldEvent::AsleepSet { actor: target, asleep: true })
            }
            Effect::SetHidden { target, hidden, .. } => {
                self.emit(WorldEvent::HiddenSet { actor: target, hidden })
            }
            Effect::Give { id, kind, to, .. } => self.make_item(id, kind, to, None),
            Effect::Take { item, to: Some(to), .. } if self.world.item(item).is_some() => {
                self.move_item(item, to)
            }
            Effect::Take { item, .. } if self.world.item(item).is_some() => self.destroy_item(item),
            Effect::SetTile { pos, cell, .. } => self.set_tile(pos, *cell),
            Effect::SetField { field, mut cells, .. } => {
                cells.retain(|&(pos, _)| bounds.contains(pos));
                self.emit(WorldEvent::FieldSet { field, cells });
            }
            Effect::Reveal { centre, radius, .. } => {
                let area = Rect::around(centre, radius).intersection(bounds);
                self.memorise(area.cells().filter(|&pos| centre.within(pos, radius)).collect());
            }
            Effect::Threaten { mut cells, turns, .. } => {
                cells.retain(|&pos| bounds.contains(pos));
                self.emit(WorldEvent::Threatened { cells, until: turn + turns });
            }
            Effect::Noise { pos, range, label, .. } => self.noise(pos, range, label, owner.actor),
            Effect::Signal { signal, after: None, .. } => {
                self.announce(shiver_sdk::Event::signal(signal))
            }
            Effect::Signal { signal, after: Some(turns), .. } => {
                self.emit(WorldEvent::TimerSet { due: turn + turns, signal })
            }
            Effect::Travel { level, .. } => self.journey = Some(level),
            Effect::StartEncounter { encounter, .. } => {
                self.invite(EncounterTrigger { encounter, ..EncounterTrigger::default() })
            }
            Effect::Say { message, .. } => self.pass_on(message, owner),
            Effect::Show { mut flash, .. } => {
                flash.cells.retain(|&pos| sees_cell(self.world, ActorId::PLAYER, pos));
                if !flash.cells.is_empty() {
                    self.emit(WorldEvent::Flashed(flash));
                }
            }
            Effect::EndRun { won, text, .. } => self.end_run(won, text),
            Effect::Store { scope, name, value, .. } => self.store(scope, name, value),
            Effect::SetFlag { flag, value, .. } if self.world.flag(&flag) != value => {
                self.emit(WorldEvent::FlagSet { flag, value })
            }
            _ => {}
        }
    }

    pub(super) fn set_stat(
        &mut self,
        id: ActorId,
        stat: Id,
        owner: &Owner,
        change: impl FnOnce(i32) -> i32,
    ) {
        let Some(actor) = self.world.actor(id) else { return };
        let (Some(old), Some(range)) =
            (self.world.base_stat(actor, &stat), self.world.stat_range(actor, &stat))
        else {
            return;
        };
        let is_hp = &*stat == BuiltinStat::Hp.name();
        let is_spared = is_hp && self.spares_player && actor.is_player();
        let value =
            change(old).min(*range.end()).max(if is_spared { old.min(1) } else { *range.start() });
        if value == old {
            return;
        }
        let is_fatal = value == 0 && is_hp;
        self.emit(WorldEvent::StatSet { actor: id, stat: stat.clone(), value });
        self.announce(shiver_sdk::Event::stat_changed(id, stat, old, value));
        if is_fatal { self.die(id, None, self.name_of(owner)) } else { self.trim_hp(id) }
    }

    /// Brings `hp` down to `max_hp`, after a change that may have lowered that.
    pub(super) fn trim_hp(&mut self, id: ActorId) {
        let most = self.world.actor(id).map(|actor| (actor.hp, actor.number(BuiltinStat::MaxHp)));
        if let Some((_, value)) = most.filter(|(hp, most)| hp > most) {
            self.emit(WorldEvent::StatSet {
                actor: id,
                stat: BuiltinStat::Hp.name().into(),
                value,
            });
        }
    }

    pub(super) fn add_status(&mut self, id: ActorId, status: Id, until: Option<u32>) {
        let had = self.world.actor(id).and_then(|actor| actor.statuses.get(&status).copied());
        if had.is_none_or(|old| old.unwrap_or(u32::MAX) < until.unwrap_or(u32::MAX)) {
            self.emit(WorldEvent::StatusGained { actor: id, status: status.clone(), until });
        }
        if had.is_none() {
            self.announce(shiver_sdk::Event::status(id, status, true));
            self.trim_hp(id);
        }
    }

    pub(super) fn remove_status(&mut self, id: ActorId, status: Id) {
        if self.world.actor(id).is_some_and(|actor| actor.statuses.contains_key(&status)) {
            // Announced first, so that the status's own behaviours hear of its end.
            self.announce(shiver_sdk::Event::status(id, status.clone(), false));
            self.emit(WorldEvent::StatusLost { actor: id, status });
            self.trim_hp(id);
        }
    }

    fn push(&mut self, id: ActorId, dir: Dir, distance: i32) {
        let Some(from) = self.world.position(id) else { return };
        let (world, gait) = (&*self.world, self.world.gait(id));
        let onward = |&pos: &Pos| {
            (is_free(world, pos + dir, gait) && can_step(pos, dir, |side| !world.solid(side)))
                .then_some(pos + dir)
        };
        let to = std::iter::successors(Some(from), onward).take(distance as usize + 1).last();
        to.into_iter().filter(|&to| to != from).for_each(|to| self.relocate(id, to));
    }

    fn noise(&mut self, pos: Pos, range: i32, label: Id, maker: Option<ActorId>) {
        let near = self.world.actors_in(Rect::around(pos, range).intersection(self.world.bounds()));
        let hears = |&(id, at): &(ActorId, Pos)| {
            pos.within(at, range) && Some(id) != maker && id != ActorId::PLAYER
        };
        let mut by: Vec<ActorId> = near.into_iter().filter(hears).map(|(id, _)| id).collect();
        by.sort_unstable();
        if !by.is_empty() {
            let mut noise = Noise::default();
            (noise.pos, noise.label, noise.by) = (pos, label, maker);
            self.emit(WorldEvent::Heard { noise, by: by.clone() });
            by.into_iter().for_each(|id| self.wake(id));
        }
    }

    fn pass_on(&mut self, message: Message, owner: &Owner) {
        if message.seen_at.is_some_and(|pos| !sees_cell(self.world, ActorId::PLAYER, pos)) {
            return;
        }
        let word = |argument| match argument {
            Argument::Actor(actor) => self.word(actor),
            Argument::Item(item) => self.item_word(item),
            Argument::Number(number) => Word::Number(number),
            Argument::Text(text) => Word::Plain(text),
            _ => Word::Unseen,
        };
        let me = owner
            .actor
            .filter(|_| message.template.contains("{me"))
            .map(|me| ("me".into(), Argument::Actor(me)));
        let words = message
            .arguments
            .into_iter()
            .chain(me)
            .map(|(name, argument)| (name, word(argument)))
            .collect();
        self.emit(WorldEvent::Said(LogLine {
            template: message.template,
            words,
            tone: Tone::Story,
            turn: self.turn(),
        }));
    }
}
