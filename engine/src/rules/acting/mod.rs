//! Actions, which are the same for the player and for monsters.

mod aim;
mod check;
mod combat;
mod handling;
mod odds;

pub use aim::{splash, usage};
pub use check::{check, explain};
pub(super) use combat::Harm;
pub use odds::{Odds, foresee, odds};

use super::hooks::Intercept;
use super::play::Play;
use crate::content::BuiltinStat;
use crate::world::{Word, WorldEvent};
use shiver_sdk::facts::Facts;
use shiver_sdk::{Action, ActorId, Cell, Dir, Pos, Refusal};

/// The time that an ordinary action takes at a speed of 100. Most speeds divide it evenly.
const TICKS: u64 = 12_000;

impl Play<'_> {
    /// Has `actor` take `action`, which takes at least `least_ticks`. A refusal costs a monster its
    /// turn, and the player nothing.
    pub fn act(&mut self, actor: ActorId, action: Action, least_ticks: u32) -> Result<(), Refusal> {
        let done = self
            .intercept_action(actor, action.clone())
            .and_then(|action| self.perform(actor, action, least_ticks));
        if let (Err(refusal), false) = (&done, actor == ActorId::PLAYER) {
            self.spend_time(actor, action, Some(refusal.clone()), least_ticks);
        }
        done
    }

    pub(super) fn spend_time(
        &mut self,
        id: ActorId,
        action: Action,
        refusal: Option<Refusal>,
        least_ticks: u32,
    ) {
        let Some(actor) = self.world.actor(id) else { return };
        let percent = match action {
            Action::Move(dir) if refusal.is_none() && !self.world.closed(actor.pos + dir) => {
                self.world.cost(actor.pos + dir, actor.derived.gait).unwrap_or(100)
            }
            _ => 100,
        };
        let ticks =
            (TICKS * u64::from(percent)).div_ceil(actor.number(BuiltinStat::Speed) as u64) as u32;
        self.emit(WorldEvent::Acted { actor: id, ticks: ticks.max(least_ticks), action, refusal });
    }

    /// Carries out an action that has passed `check`. What can still fail is settled first, so that
    /// no time passes for it.
    fn perform(&mut self, id: ActorId, action: Action, least_ticks: u32) -> Result<(), Refusal> {
        let from =
            self.world.position(id).filter(|_| !self.is_over()).ok_or(Refusal::NoSuchActor)?;
        let spend = |play: &mut Self| play.spend_time(id, action.clone(), None, least_ticks);
        match action {
            Action::Stairs(way) => return self.take_stairs(way, spend),
            Action::Use(..) | Action::Ability(..) => {
                return self.use_up(usage(self.world, id, &action)?, spend);
            }
            Action::Equip(item) => self.clear_slot(id, item)?,
            _ => {}
        }
        spend(self);
        match action {
            Action::Move(dir) => self.step(id, from, dir),
            Action::Attack(target) => self.attack(id, target),
            Action::Talk(other) => self.talk(other),
            Action::PickUp(item) => {
                self.handle(id, item, id.into(), "{a} {a:pick|picks} up {item}.")
            }
            Action::Drop(item) => self.handle(id, item, from.into(), "{a} {a:drop|drops} {item}."),
            Action::Equip(item) => self.equip(id, item, true),
            Action::Unequip(item) => self.equip(id, item, false),
            Action::Throw(item, target) => self.throw(id, item, from, target),
            Action::Dig(dir) => {
                self.alter(id, from + dir, "{a} {a:dig|digs} through {tile}.", |play, tile| {
                    Some(tile.digs_to.as_ref().unwrap_or(&play.world.game.ground).0.clone())
                })
            }
            Action::Close(dir) => {
                self.alter(id, from + dir, "{a} {a:close|closes} {tile}.", |_, tile| {
                    tile.closes_to.as_deref().cloned()
                });
            }
            _ => {}
        }
        Ok(())
    }

    fn step(&mut self, id: ActorId, from: Pos, dir: Dir) {
        let to = from + dir;
        if let Some(other) = self.world.actor_at(to) {
            self.emit(WorldEvent::Swapped { actor: id, other });
            self.announce(shiver_sdk::Event::moved(id, from, to));
            self.announce(shiver_sdk::Event::moved(other, to, from));
            self.tread(id);
        } else if self.world.closed(to) {
            self.alter(id, to, "{a} {a:open|opens} {tile}.", |_, tile| {
                tile.opens_to.as_deref().cloned()
            });
        } else {
            self.relocate(id, to);
        }
    }

    /// Turns the tile at `pos` into the kind that its definition `leads_to`.
    fn alter(
        &mut self,
        id: ActorId,
        pos: Pos,
        template: &str,
        leads_to: impl Fn(&Self, &crate::content::TileDef) -> Option<shiver_sdk::Id>,
    ) {
        let Some(terrain) = self.world.here.terrain(pos) else { return };
        let name = terrain.name().clone();
        if let Some(kind) = leads_to(self, &terrain.def) {
            self.set_tile(pos, Cell::of(kind));
            self.tell_of(id, template, [("tile", Word::Thing(name))]);
        }
    }
}
