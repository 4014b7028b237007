//! What each mod has used in one command, and the faults that are yet to be recorded.

use super::Site;
use crate::content::ACTORS_PER_LEVEL;
use crate::rules::Failure;
use crate::rules::dice::Key;
use crate::world::{Call, Cause, Event, Fault, World};
use shiver_sdk::{ActorId, Effect, Id, Rect, Text};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// A mod's fuel for a turn, and how much more it gets for each actor awake.
const FUEL: (u64, u64) = (100_000_000, 500_000);
/// A mod's effects for a turn, likewise.
const WORK: (u64, u64) = (10_000, 50);
/// What a call costs the turn's fuel at the least, for the host's share of it.
const LEAST_FUEL: u64 = 1_000;
/// After this many faults in one turn, a part sits the rest of the turn out.
const FAULTS: u32 = 8;

pub struct Ledger {
    pub turn: u32,
    awake: u64,
    books: RefCell<Books>,
}

#[derive(Default)]
struct Books {
    accounts: BTreeMap<String, Account>,
    faults_by_part: BTreeMap<Id, u32>,
    calls_by_key: BTreeMap<u64, u32>,
    /// The faults, and the calls that were not made for being benched.
    troubles: Vec<Event>,
    fuel: u64,
    fuel_by_spender: BTreeMap<Id, u64>,
}

#[derive(Default)]
struct Account {
    fuel: u64,
    work: u64,
    /// It went over a cap, has its fault, and is not called again this turn.
    is_closed: bool,
}

impl Ledger {
    pub fn new(world: &World, turn: u32) -> Self {
        let awake = world.here.actors.values().filter(|actor| !actor.asleep).count() as u64;
        Self { turn, awake, books: RefCell::default() }
    }

    /// A ledger for one call, which no limit on the turn will stop.
    pub fn for_one_call(turn: u32) -> Self {
        Self { turn, awake: ACTORS_PER_LEVEL as u64, books: RefCell::default() }
    }

    fn with<T>(&self, part: &Id, use_it: impl FnOnce(&mut Account) -> T) -> T {
        let accounts = &mut self.books.borrow_mut().accounts;
        match accounts.get_mut(part.owner()) {
            Some(account) => use_it(account),
            None => use_it(accounts.entry(part.owner().into()).or_default()),
        }
    }

    /// Whether `part` may be called: `None` if it is to be passed over, an error if this is the
    /// call that finds its mod's fuel spent.
    pub(super) fn admit(&self, part: &Id) -> Option<Result<(), Failure>> {
        if self.books.borrow().faults_by_part.get(part).is_some_and(|&faults| faults >= FAULTS) {
            return None;
        }
        let cap = FUEL.0 + FUEL.1 * self.awake;
        self.with(part, |account| match (account.is_closed, account.fuel >= cap) {
            (true, _) => None,
            (false, false) => Some(Ok(())),
            (false, true) => {
                account.is_closed = true;
                Some(Err(Failure::new(
                    Cause::Fuel,
                    format!("the mod is over its limit of {cap} fuel for this turn"),
                )))
            }
        })
    }

    /// Notes the fuel of a call for `spender`, which is a kind of monster or else the part.
    pub(super) fn burn(&self, part: &Id, spender: &Id, fuel: u64, is_rationed: bool) {
        if is_rationed {
            self.with(part, |account| account.fuel += fuel.max(LEAST_FUEL));
            self.books.borrow_mut().fuel += fuel.max(LEAST_FUEL);
        }
        *self.books.borrow_mut().fuel_by_spender.entry(spender.clone()).or_default() += fuel;
    }

    pub fn take_fuel(&self) -> BTreeMap<Id, u64> {
        std::mem::take(&mut self.books.borrow_mut().fuel_by_spender)
    }

    /// All the fuel burnt so far.
    pub(super) fn fuel(&self) -> u64 {
        self.books.borrow().fuel
    }

    /// Charges for `effects`, each by how much it gives the host to do.
    pub(super) fn work(&self, part: &Id, world: &World, effects: &[Effect]) -> Result<(), Failure> {
        let bounds = world.here.bounds();
        let extra = |effect: &Effect| match effect {
            Effect::Reveal { centre, radius, .. } => {
                Rect::around(*centre, *radius).intersection(bounds).area() / 256
            }
            Effect::SetField { cells, .. } => cells.len() / 64,
            Effect::Threaten { cells, .. } => cells.len() / 64,
            Effect::Show { flash, .. } => flash.cells.len() / 64,
            Effect::Noise { .. } => world.here.actors.len() / 64,
            Effect::Store { value, .. } => value.0.len() / 256,
            Effect::Say { .. } => 4,
            _ => 0,
        };
        let spoils_maps = |effect: &Effect| match effect {
            Effect::Teleport { target, .. } | Effect::Push { target, .. } => {
                *target == ActorId::PLAYER
            }
            other => matches!(other, Effect::SetTile { .. }),
        };
        let remaking = if effects.iter().any(spoils_maps) { bounds.area() / 1024 } else { 0 };
        let work = effects.iter().map(|effect| 1 + extra(effect)).sum::<usize>() + remaking;
        let cap = WORK.0 + WORK.1 * self.awake;
        self.with(part, |account| {
            account.work += work as u64;
            account.is_closed |= account.work > cap;
            match account.work > cap {
                true => Err(Failure::new(
                    Cause::Cascade,
                    format!("the mod is over its limit of {cap} effects for this turn"),
                )),
                false => Ok(()),
            }
        })
    }

    /// How many times `key` has been asked about before.
    pub(super) fn nth(&self, key: Key) -> u32 {
        let calls = &mut self.books.borrow_mut().calls_by_key;
        *calls.entry(key.0).and_modify(|count| *count += 1).or_insert(0)
    }

    pub fn fault(&self, site: &Site, hook: &str, failure: Failure, call: Option<Call>) {
        let mut books = self.books.borrow_mut();
        *books.faults_by_part.entry(site.part.clone()).or_default() += 1;
        let fault = Fault {
            part: site.part.clone(),
            hook: hook.into(),
            turn: self.turn,
            cause: failure.cause,
            detail: Text::clipped(&failure.detail),
            actor: site.owner.actor,
            backtrace: failure.backtrace,
        };
        books.troubles.push(Event::Faulted { fault: fault.into(), call: call.map(Box::new) });
    }

    pub fn benched(&self, call: Call) {
        self.books.borrow_mut().troubles.push(Event::Benched(call.into()));
    }

    /// The latest fault that is yet to be recorded.
    pub fn last_fault(&self) -> Fault {
        let fault = |event: &Event| {
            if let Event::Faulted { fault, .. } = event { Some((**fault).clone()) } else { None }
        };
        self.books.borrow().troubles.iter().rev().find_map(fault).unwrap_or_default()
    }

    pub fn take_troubles(&self) -> Vec<Event> {
        std::mem::take(&mut self.books.borrow_mut().troubles)
    }
}
