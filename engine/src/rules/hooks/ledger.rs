//! What each mod has used in one command, and the faults that are yet to be recorded.

use super::{Site, weight};
use crate::content::ACTORS_PER_LEVEL;
use crate::rules::CallFailure;
use crate::rules::dice::DiceKey;
use crate::world::{Call, Cause, Fault, World, WorldEvent};
use shiver_sdk::{Effect, Id, Text};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// A mod's fuel for a turn, and how much more it gets for each actor awake.
const FUEL: (u64, u64) = (100_000_000, 500_000);
/// A mod's effects for a turn, likewise.
const WORK: (u64, u64) = (10_000, 50);
/// The bytes that a mod's calls and replies add to a turn's record, likewise.
const BYTES: (u64, u64) = (2 << 20, 2 << 10);
/// What a call costs the turn's fuel at the least, for the host's share of it.
const LEAST_FUEL: u64 = 1_000;
/// After this many faults in one turn, a part sits the rest of the turn out; and so does a mod.
const FAULTS: (u32, u32) = (8, 32);
/// A mod's generators get this many calls' fuel in one command, and no more than so many calls.
const MAKING: (u64, u64) = (5, 100);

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
    troubles: Vec<WorldEvent>,
    fuel: u64,
    fuel_by_spender: BTreeMap<Id, u64>,
}

#[derive(Default)]
struct Account {
    fuel: u64,
    work: u64,
    bytes: u64,
    faults: u32,
    /// The thousandths of one call's fuel that its generators have burnt.
    making: u64,
    is_done_making: bool,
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
    pub(super) fn admit(&self, part: &Id) -> Option<Result<(), CallFailure>> {
        if self.books.borrow().faults_by_part.get(part).is_some_and(|&faults| faults >= FAULTS.0) {
            return None;
        }
        let cap = FUEL.0 + FUEL.1 * self.awake;
        self.with(part, |account| match (account.is_closed, account.fuel >= cap) {
            (true, _) => None,
            (false, false) => Some(Ok(())),
            (false, true) => {
                account.is_closed = true;
                Some(Err(CallFailure::new(
                    Cause::Fuel,
                    format!("the mod is over its limit of {cap} fuel for this turn"),
                )))
            }
        })
    }

    /// The same for a generator, whose fuel is its own.
    pub(super) fn admit_generator(&self, part: &Id) -> Option<Result<(), CallFailure>> {
        self.with(part, |account| {
            if account.making < MAKING.0 * 1000 {
                return Some(Ok(()));
            }
            let (fuel, calls) = MAKING;
            let detail = format!(
                "the mod's generators are over the limit of {calls} calls, or {fuel} calls' fuel, for this turn"
            );
            let is_first = !std::mem::replace(&mut account.is_done_making, true);
            is_first.then(|| Err(CallFailure::new(Cause::Fuel, detail)))
        })
    }

    /// Notes that a generator burnt `fuel` of what it was `given`.
    pub(super) fn generated(&self, part: &Id, fuel: u64, given: u64) {
        let share = (fuel * 1000 / given).max(MAKING.0 * 1000 / MAKING.1);
        self.with(part, |account| account.making += share);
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
    pub(super) fn work(
        &self,
        part: &Id,
        world: &World,
        effects: &[Effect],
    ) -> Result<(), CallFailure> {
        let work = weight::of_effects(world, effects);
        self.charge(part, |account| &mut account.work, work, WORK, "effects")
    }

    /// Charges for `bytes` of the turn's record.
    pub(super) fn write(&self, part: &Id, bytes: usize) -> Result<(), CallFailure> {
        self.charge(part, |account| &mut account.bytes, bytes, BYTES, "bytes of calls and replies")
    }

    fn charge(
        &self,
        part: &Id,
        column: impl FnOnce(&mut Account) -> &mut u64,
        amount: usize,
        (base, for_each_actor): (u64, u64),
        what: &str,
    ) -> Result<(), CallFailure> {
        let cap = base + for_each_actor * self.awake;
        self.with(part, |account| {
            let used = column(account);
            *used += amount as u64;
            if *used <= cap {
                return Ok(());
            }
            account.is_closed = true;
            let detail = format!("the mod is over its limit of {cap} {what} for this turn");
            Err(CallFailure::new(Cause::Cascade, detail))
        })
    }

    /// How many times `key` has been asked about before.
    pub(super) fn nth(&self, key: DiceKey) -> u32 {
        let calls = &mut self.books.borrow_mut().calls_by_key;
        *calls.entry(key.0).and_modify(|count| *count += 1).or_insert(0)
    }

    pub fn fault(&self, site: &Site, hook: &str, failure: CallFailure, call: Option<Call>) {
        self.with(&site.part, |account| {
            account.faults += 1;
            account.is_closed |= account.faults >= FAULTS.1;
        });
        let call = call.filter(|call| self.has_room_for(call));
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
        books.troubles.push(WorldEvent::Faulted { fault: fault.into(), call: call.map(Box::new) });
    }

    pub fn benched(&self, call: Call) {
        if self.has_room_for(&call) {
            self.books.borrow_mut().troubles.push(WorldEvent::Benched(call.into()));
        }
    }

    /// Charges for the record of a call that has no reply.
    fn has_room_for(&self, call: &Call) -> bool {
        let bytes = weight::of_call(call.occasion.as_ref());
        self.write(&call.part, bytes).is_ok()
    }

    /// The latest fault that is yet to be recorded.
    pub fn last_fault(&self) -> Fault {
        let fault = |event: &WorldEvent| {
            if let WorldEvent::Faulted { fault, .. } = event {
                Some((**fault).clone())
            } else {
                None
            }
        };
        self.books.borrow().troubles.iter().rev().find_map(fault).unwrap_or_default()
    }

    pub fn take_troubles(&self) -> Vec<WorldEvent> {
        std::mem::take(&mut self.books.borrow_mut().troubles)
    }
}
