//! Calling a hook as a transaction: its budget, its queries, and the vetting of its reply.
//!
//! Nothing here changes the world, so hooks can be consulted for previews and from within queries.

mod again;
mod brains;
mod desk;
mod intercept;
mod ledger;
mod listeners;
mod vet;
mod weight;

pub use again::call_again;
pub use intercept::Intercept;
pub use ledger::Ledger;
pub use listeners::Site;

use super::dice::DiceKey;
use super::{CallFailure, CallOptions, Mods};
use crate::world::{Call, Cause, World};
use desk::Desk;
use shiver_sdk::Id;
use shiver_sdk::abi::{Occasion, Reply, View};
use shiver_sdk::wire::Bytes;
pub(super) use vet::Vet;

/// Fuel for one call, queries included.
const FUEL: u64 = 10_000_000;
/// A generator gets this much, and `FUEL_PER_CELL` more for each cell of its level.
const GENERATOR_FUEL: u64 = 200_000_000;
const FUEL_PER_CELL: u64 = 1_000;
/// How deep events may cause events.
pub const CASCADE: u32 = 64;

/// The means to call hooks on a world.
#[derive(Clone, Copy)]
pub struct Hooks<'a> {
    pub world: &'a World,
    pub mods: &'a dyn Mods,
    pub ledger: &'a Ledger,
    /// How many events led to this call.
    pub depth: u32,
    /// Whether the call is only to see what would happen: it then has other dice and an instance of
    /// its own, and a fault is not recorded.
    pub is_preview: bool,
}

/// A reply that passed vetting, with every name in it written in full.
pub struct Accepted {
    pub call: Call,
    pub reply: Reply,
    /// The first id that it and its advisers leave free.
    pub next_id: u32,
    /// The brains that it asked, in order.
    pub advisers: Vec<Accepted>,
}

/// Where a call stands among brains that ask each other.
#[derive(Clone, Copy, Default)]
pub struct Chain<'a> {
    /// The brains that it wraps, outermost first.
    pub wrapped: &'a [Id],
    /// The brains that are waiting for it.
    pub askers: &'a [Id],
    /// The first free id, if its askers have taken some.
    pub next_id: u32,
}

impl Hooks<'_> {
    /// Whether `part` is to be called at all just now.
    pub fn can_call(&self, part: &Id) -> bool {
        self.world.defs.has_mod(part.owner()) && !self.world.is_benched(part)
    }

    /// Calls a hook. `None` means that it faulted or was not called, and nothing is to come of it.
    pub fn consult(&self, site: &Site, occasion: Occasion, chain: Chain) -> Option<Accepted> {
        let is_counted = !self.is_preview && !matches!(occasion, Occasion::MonsterTurn(_));
        let nth = if is_counted { self.ledger.nth(self.dice(site, &occasion)) } else { 0 };
        if self.can_call(&site.part) {
            return self.call(site, occasion, self.memory(site), nth, chain);
        }
        if self.world.defs.has_mod(site.part.owner()) && !self.is_preview {
            self.ledger.benched(site.call(occasion, nth, chain));
        }
        None
    }

    pub fn memory(&self, site: &Site) -> Vec<u8> {
        let key = self.world.state_key(site.scope, site.part.clone());
        self.world.stored.get(&key).cloned().unwrap_or_default()
    }

    /// Calls a hook with the memory given, as the `nth` call just like it.
    pub fn call(
        &self,
        site: &Site,
        occasion: Occasion,
        memory: Vec<u8>,
        nth: u32,
        chain: Chain,
    ) -> Option<Accepted> {
        let fuel = match &occasion {
            Occasion::Generate(brief) => {
                GENERATOR_FUEL + FUEL_PER_CELL * brief.level.bounds.area() as u64
            }
            _ => FUEL,
        };
        // Making a level and migrating have allowances of their own.
        let is_rationed = !matches!(occasion, Occasion::Generate(_) | Occasion::Migrate(..));
        let admitted = match &occasion {
            Occasion::Generate(_) => self.ledger.admit_generator(&site.part)?,
            Occasion::Migrate(..) => Ok(()),
            _ => self.ledger.admit(&site.part)?,
        };
        if let Err(failure) = admitted {
            return self.fail(site, occasion.hook(), failure, None);
        }
        let view = View {
            part: site.part.clone(),
            turn: if is_rationed { self.ledger.turn } else { 0 },
            dice: self.dice(site, &occasion).and(nth).0,
            next_id: if is_rationed { self.world.next_id.max(chain.next_id) } else { 0 },
            memory: Bytes(memory),
            occasion,
            owner: site.owner.clone(),
        };
        let desk = Desk::new(*self, site, &view, chain);
        let called = self.mods.call(&view, CallOptions { fuel, throwaway: self.is_preview }, &desk);
        let advisers = desk.advisers.take();
        let thinker =
            site.owner.actor.filter(|_| matches!(view.occasion, Occasion::MonsterTurn(_)));
        let kind = thinker.and_then(|id| self.world.actor(id)).map(|actor| &actor.kind);
        self.ledger.burn(&site.part, kind.unwrap_or(&site.part), called.fuel_used, is_rationed);
        if let Occasion::Generate(_) = view.occasion {
            self.ledger.generated(&site.part, called.fuel_used, fuel);
        }
        let vetted = called.reply.and_then(|mut reply| {
            let next_id = self.vet(&view, &mut reply, &advisers);
            next_id.inspect_err(|_| self.mods.discard(site.part.owner())).map(|id| (reply, id))
        });
        let (hook, call) = (view.occasion.hook(), site.call(view.occasion, nth, chain));
        match vetted {
            Ok((reply, next_id)) => Some(Accepted { call, reply, next_id, advisers }),
            Err(failure) if failure.cause == Cause::Cascade => self.fail(site, hook, failure, None),
            Err(failure) => self.fail(site, hook, failure, Some(call)),
        }
    }

    fn fail(
        &self,
        site: &Site,
        hook: &str,
        failure: CallFailure,
        call: Option<Call>,
    ) -> Option<Accepted> {
        if !self.is_preview {
            self.ledger.fault(site, hook, failure, call);
        }
        None
    }

    fn vet(
        &self,
        view: &View,
        reply: &mut Reply,
        advisers: &[Accepted],
    ) -> Result<u32, CallFailure> {
        let vet = Vet { world: self.world, mods: self.mods, owner: view.part.owner() };
        let next_id =
            vet.reply(view, reply, advisers).map_err(|why| CallFailure::new(Cause::Reply, why))?;
        if !reply.effects.is_empty() && !self.is_preview {
            if self.depth >= CASCADE {
                let detail = format!("events caused events {CASCADE} deep, which is the limit");
                return Err(CallFailure::new(Cause::Cascade, detail));
            }
            self.ledger.work(&view.part, self.world, &reply.effects)?;
        }
        if !self.is_preview
            && !matches!(view.occasion, Occasion::Generate(_) | Occasion::Migrate(..))
        {
            let bytes = weight::of_call(Some(&view.occasion)) + weight::of_reply(reply);
            self.ledger.write(&view.part, bytes)?;
        }
        Ok(next_id)
    }

    /// A brain's dice belong to its monster's action, a generator's to its level, and a behaviour's
    /// to the turn and its owner.
    fn dice(&self, site: &Site, occasion: &Occasion) -> DiceKey {
        match occasion {
            Occasion::Generate(brief) => {
                return DiceKey::of_level(self.world, &brief.level.id).and_text(&site.part);
            }
            Occasion::Migrate(..) => return DiceKey(0),
            _ => {}
        }
        let purpose = if self.is_preview { "preview" } else { occasion.hook() };
        let actor = site.owner.actor.and_then(|id| self.world.actor(id));
        let key = actor.map_or(DiceKey::new(self.world, purpose), |actor| {
            DiceKey::of(self.world, actor, purpose)
        });
        let key = key.and_text(&site.part);
        if self.is_preview || matches!(occasion, Occasion::MonsterTurn(_)) {
            return key;
        }
        // Several choices can be made with no turn between them.
        let key = match occasion {
            Occasion::EncounterChoice(option, _) => {
                key.and_text(option).and(self.world.encounters.choices)
            }
            Occasion::EncounterStart => key.and(self.world.encounters.choices),
            _ => key,
        };
        let key = listeners::subject(occasion).into_iter().fold(key, |key, actor| key.and(actor.0));
        let key = site.owner.item.into_iter().fold(key, |key, item| key.and(item.0));
        let key = site
            .owner
            .cell
            .into_iter()
            .fold(key, |key, pos| key.and(pos.x as u32).and(pos.y as u32));
        key.and(self.ledger.turn)
    }
}
