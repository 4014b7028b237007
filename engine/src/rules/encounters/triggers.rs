//! What sets an encounter off, and whether it may start.

use super::coded::Coded;
use super::written::{holds, in_scope, key};
use crate::rules::Mods;
use crate::rules::dice::{DiceKey, draw};
use crate::rules::hooks::{Chain, Hooks, Ledger};
use crate::rules::play::Play;
use crate::world::{EncounterTrigger, Encounters, Level, World, WorldEvent};
use shiver_sdk::abi::Occasion;
use shiver_sdk::facts::{Facts, sees};
use shiver_sdk::{ActorId, Id, Stance};

/// Whether its definition lets an encounter start: its `once`, `cooldown` and `prereq`.
pub fn is_eligible(world: &World, id: &str) -> bool {
    let Some(def) = world.defs.encounters.get(id) else { return false };
    let is_rested =
        |&(_, last): &(u32, u32)| !def.once && world.turn >= last + def.cooldown.0 as u32;
    world.encounters.met.get(id).is_none_or(is_rested)
        && in_scope(world, key(world, id, "prereq"), |scope| holds(&def.prereq, scope))
}

/// Whether an encounter could start now, by its definition and its code. It changes nothing.
pub fn is_available(world: &World, mods: &dyn Mods, id: &Id) -> bool {
    let ledger = Ledger::new(world, world.turn + 1);
    let hooks = Hooks { world, mods, ledger: &ledger, depth: 0, is_preview: true };
    let invitation = EncounterTrigger { encounter: id.clone(), ..EncounterTrigger::default() };
    is_eligible(world, id)
        && coded(world, &invitation).is_none_or(|Coded(site)| {
            let accepted = hooks.consult(&site, Occasion::EncounterAvailable, Chain::default());
            accepted.is_some_and(|accepted| accepted.reply.choice.is_none())
        })
}

fn coded(world: &World, invitation: &EncounterTrigger) -> Option<Coded> {
    Some(Coded::new(world.defs.encounters.get(&invitation.encounter)?.code.as_ref()?, invitation))
}

impl Play<'_> {
    /// Has an encounter open when it next can, unless too many wait or it is one of them.
    pub(in crate::rules) fn invite(&mut self, invitation: EncounterTrigger) {
        let waiting = &self.world.encounters.waiting;
        if waiting.len() < Encounters::WAITING && !waiting.contains(&invitation) {
            self.emit(WorldEvent::EncounterQueued(invitation));
        }
    }

    /// Invites the encounter of the tile that `actor` has just entered, if that is the player.
    pub(in crate::rules) fn tread(&mut self, actor: ActorId) {
        let cell = self.world.position(actor).filter(|_| actor == ActorId::PLAYER);
        let terrain = cell.and_then(|pos| self.world.here.terrain(pos));
        if let Some(encounter) = terrain.and_then(|it| it.def.encounter.as_deref().cloned()) {
            self.invite(EncounterTrigger { encounter, cell, ..EncounterTrigger::default() });
        }
    }

    pub(in crate::rules) fn talk(&mut self, other: ActorId) {
        if let Some(encounter) =
            self.world.actor(other).and_then(|it| it.def.encounter.as_deref().cloned())
        {
            self.invite(EncounterTrigger {
                encounter,
                actor: Some(other),
                ..EncounterTrigger::default()
            });
        }
    }

    pub(super) fn admits(&mut self, invitation: &EncounterTrigger) -> bool {
        let is_gone = invitation.actor.is_some_and(|actor| self.world.actor(actor).is_none());
        if invitation.is_forced || is_gone || self.has_chosen_enough() {
            return invitation.is_forced;
        }
        is_eligible(self.world, &invitation.encounter)
            && coded(self.world, invitation).is_none_or(|Coded(site)| {
                let answer = self.run(&site, Occasion::EncounterAvailable, Chain::default());
                answer == Some(None)
            })
    }

    /// Gives each of the game's pools its chance, after a step that showed the player something new.
    pub(in crate::rules) fn roll_for_encounter(&mut self) {
        let (game, defs) = (self.world.game.clone(), self.world.defs.clone());
        for (rate, n) in game.encounters.iter().zip(0_u32..) {
            let dice = DiceKey::of(self.world, self.world.player(), "pool").and(n).dice();
            let pool = defs.pools.get(&rate.pool).filter(|_| dice.roll(1..=rate.every.0) == 1);
            let Some(pool) = pool.filter(|_| self.is_quiet()) else { continue };
            let weight = |id: &Id| {
                let is_spent = rate.once && self.world.encounters.times_met(id) > 0;
                let def = defs.encounters.get(id).filter(|_| !is_spent);
                def.map_or(0, |def| {
                    in_scope(self.world, DiceKey(0), |scope| def.weight.value(scope))
                })
            };
            let mut weights: Vec<i32> = pool.encounters.iter().map(|id| weight(id)).collect();
            while let Some(drawn) = draw(&dice, &weights) {
                weights[drawn] = 0;
                let invitation = EncounterTrigger {
                    encounter: pool.encounters[drawn].0.clone(),
                    ..EncounterTrigger::default()
                };
                if self.admits(&invitation) {
                    return self.begin_encounter(invitation);
                }
            }
        }
    }

    fn is_quiet(&self) -> bool {
        let (world, player) = (&*self.world, ActorId::PLAYER);
        let is_threat =
            |&id: &ActorId| world.stance(player, id) == Stance::Enemy && sees(world, player, id);
        &*world.here.id != Level::SCENARIO
            && world.encounters.open.is_none()
            && !self.is_over()
            && !world.here.actors.keys().any(is_threat)
    }
}
