//! The order of a turn: the player, everyone else due, then the turn's end.

use super::dice::DiceKey;
use super::hooks::{Chain, Intercept, Site};
use super::play::Play;
use crate::content::{BuiltinStat, First};
use crate::world::{Actor, Word, WorldEvent};
use shiver_sdk::abi::{Choice, Occasion, Owner};
use shiver_sdk::facts::{Facts, perceive, sees};
use shiver_sdk::wire::{decode, encode};
use shiver_sdk::{Action, ActorId, Id, Refusal, Scope, Stance, Topic};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// However fast a monster is, it acts at most this often in one turn.
const ACTIONS_PER_TURN: u64 = 100;

impl Play<'_> {
    pub fn take_turn(&mut self, action: Action) -> Result<(), Refusal> {
        if self.world.encounters.open.is_some() {
            return Err(Refusal::InEncounter);
        }
        // A mod's actions have crossed the wire, but a program's may hold what could not be recorded.
        decode::<Action>(&encode(&action)).map_err(|_| Refusal::OutOfReach)?;
        let start = self.world.clock;
        let acted = self.player_acts(action);
        self.wind_up();
        // A behaviour may refuse the action and end the run in one breath; that is the last turn.
        if acted.is_ok() || self.world.is_over() {
            let clock = self.world.clock;
            self.monsters_act(clock, (clock - start).div_ceil(ACTIONS_PER_TURN) as u32);
            self.end_turn();
            let has_explored =
                self.look_around() && matches!(self.world.player().last_action, Action::Move(_));
            self.emit(WorldEvent::TurnEnded);
            self.open_next();
            if has_explored {
                self.roll_for_encounter();
            }
            return Ok(());
        }
        self.look_around();
        self.open_next();
        acted
    }

    /// The player's part of the turn. Once something else has happened in it, a refusal is a wait.
    fn player_acts(&mut self, mut action: Action) -> Result<(), Refusal> {
        const PLAYER: ActorId = ActorId::PLAYER;
        let (is_watched, is_second) =
            (self.world.game.brain.is_some(), self.world.game.first == First::Monsters);
        if is_second {
            let start = self.world.clock;
            self.hooks()
                .foresee_action(PLAYER, if is_watched { Action::Wait } else { action.clone() })?;
            self.monsters_act(start + 1, 1);
        }
        let helplessness = self.world.helplessness(self.world.player()).cloned();
        if let Some(state) = helplessness.clone().filter(|_| !self.is_over()) {
            self.tell_of(PLAYER, "{a} {a:are|is} {state}.", [("state", Word::Plain(state))]);
            action = Action::Wait;
        } else if is_watched {
            action = self.think(PLAYER);
        }
        match self.act(PLAYER, action.clone(), 0) {
            Err(refusal) if is_second || is_watched || helplessness.is_some() => {
                self.spend_time(PLAYER, action, Some(refusal), 0);
                Ok(())
            }
            acted => acted,
        }
    }

    /// Finishes an action: every reaction to it, and any journey that it began.
    pub fn wind_up(&mut self) {
        self.settle();
        if let Some(level) = self.journey.take().filter(|_| !self.is_over()) {
            self.travel(&level);
            self.settle();
            // A level that sends the player straight on would otherwise never let the turn end.
            self.journey = None;
        }
    }

    /// Everyone due before `clock` acts, earliest first and then by id.
    fn monsters_act(&mut self, clock: u64, least_ticks: u32) {
        let level = self.world.here.id.clone();
        let due = |actor: &Actor| {
            (!actor.asleep && !actor.is_player() && actor.next_at < clock)
                .then_some(Reverse((actor.next_at, actor.id)))
        };
        let mut queue: BinaryHeap<_> = self.world.here.actors.values().filter_map(due).collect();
        // Only a recording that was tampered with has monsters so far behind the clock.
        let mut budget = (ACTIONS_PER_TURN + 1) * queue.len() as u64;
        while let Some(entry @ Reverse((_, id))) = queue.pop() {
            budget = budget.saturating_sub(1);
            if self.is_over() || self.is_spent() || self.world.here.id != level || budget == 0 {
                return;
            }
            if self.world.actor(id).and_then(due) == Some(entry) {
                let is_helpless =
                    self.world.actor(id).and_then(|it| self.world.helplessness(it)).is_some();
                let action = if is_helpless { Action::Wait } else { self.think(id) };
                // Whether it was refused is in the actor's next view.
                _ = self.act(id, action, least_ticks);
                self.wind_up();
                queue.extend(self.world.actor(id).and_then(due));
            }
        }
    }

    fn think(&mut self, id: ActorId) -> Action {
        let (Some(actor), Some(perception)) = (self.world.actor(id), perceive(self.world, id))
        else {
            return Action::Wait;
        };
        let (brains, benched) = self.hooks().brains(actor);
        for brain in benched {
            // A wrapper would have had all the others inside it.
            let chain = Chain { wrapped: &brains, ..Chain::default() };
            let call =
                Site::brain(brain, id).call(Occasion::MonsterTurn(Default::default()), 0, chain);
            self.emit(WorldEvent::Benched(call.into()));
        }
        let Some((outermost, wrapped)) = brains.split_first() else { return Action::Wait };
        let (site, chain) =
            (Site::brain(outermost.clone(), id), Chain { wrapped, ..Chain::default() });
        match self.run(&site, Occasion::MonsterTurn(perception.into()), chain) {
            Some(Some(Choice::Action(action))) => action,
            _ => Action::Wait,
        }
    }

    /// Fields, then each actor's behaviours by id, the world's, timers, statuses and sleepers.
    fn end_turn(&mut self) {
        for field in self.world.here.fields.keys().cloned().collect::<Vec<Id>>() {
            self.update_field(&field);
        }
        let ids: Vec<ActorId> = self.world.here.actors.keys().copied().collect();
        for &id in &ids {
            let mut listeners = self.hooks().listeners(Topic::TurnEnd);
            listeners.actors([id]);
            self.call_each(listeners.sites, |play| play.world.actor(id).map(|_| Occasion::TurnEnd));
        }
        self.call_each(self.hooks().listeners(Topic::TurnEnd).and_the_world(), |_| {
            Some(Occasion::TurnEnd)
        });
        if self.is_over() {
            return;
        }
        let due: Vec<_> =
            self.world.timers.range(..=self.turn()).map(|(_, signals)| signals.clone()).collect();
        for signals in due {
            self.emit(WorldEvent::TimersFired);
            signals.into_iter().for_each(|signal| self.announce(shiver_sdk::Event::signal(signal)));
        }
        for id in ids {
            self.expire_statuses(id);
            self.stir(id);
        }
        self.wind_up();
    }

    /// Calls each site with the occasion as it then stands, while there is one.
    fn call_each(&mut self, sites: Vec<Site>, occasion: impl Fn(&Self) -> Option<Occasion>) {
        for site in sites {
            let Some(occasion) = occasion(self) else { return };
            self.run(&site, occasion, Chain::default());
            self.wind_up();
        }
    }

    fn update_field(&mut self, field: &Id) {
        let mut listeners = self.hooks().listeners(Topic::Field);
        if let Some(def) = self.world.defs.fields.get(field) {
            listeners.add(&def.behaviours, Scope::Level, || Owner {
                kind: Some(field.clone()),
                ..Owner::default()
            });
        }
        self.call_each(listeners.sites, |play| play.hooks().field_turn(field));
    }

    fn expire_statuses(&mut self, id: ActorId) {
        let Some(actor) = self.world.actor(id) else { return };
        let is_up =
            |status: &&Id| actor.statuses[*status].is_some_and(|until| until <= self.turn());
        let live = actor.live_statuses(&self.world.defs).map(|(status, _)| status);
        for status in live.filter(is_up).cloned().collect::<Vec<Id>>() {
            self.remove_status(id, status);
        }
    }

    /// A sleeper that could see the player as an enemy wakes by its `alertness`.
    fn stir(&mut self, id: ActorId) {
        let Some(actor) = self.world.actor(id).filter(|actor| actor.asleep) else { return };
        let disturbed = sees(self.world, id, ActorId::PLAYER)
            && self.world.stance(id, ActorId::PLAYER) == Stance::Enemy;
        let key = DiceKey::of(self.world, actor, "wake").and(self.turn());
        if disturbed && key.dice().chance(actor.number(BuiltinStat::Alertness)) {
            self.wake(id);
        }
    }

    pub fn wake(&mut self, id: ActorId) {
        if self.world.actor(id).is_some_and(|actor| actor.asleep) {
            self.emit(WorldEvent::AsleepSet { actor: id, asleep: false });
            self.tell_of(id, "{a} wakes.", []);
        }
    }
}
