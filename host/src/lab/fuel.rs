//! Measures where the fuel goes, by watching every call to the mods.

use crate::game::Library;
use crate::rules::{CallOptions, CallResult, Mods, WatchesMods};
use serde::{Deserialize, Serialize};
use shiver_sdk::Id;
use shiver_sdk::abi::View;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

/// What each part that was called has burnt.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FuelReport {
    pub parts: BTreeMap<Id, PartFuel>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PartFuel {
    pub calls: u64,
    pub fuel: u64,
    /// The call that came nearest to its limit.
    pub worst: WorstCall,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WorstCall {
    pub fuel: u64,
    pub limit: u64,
    pub hook: Id,
    /// The seed is a string, because not every reader of JSON has 64-bit numbers.
    pub seed: String,
    pub turn: u32,
}

impl WorstCall {
    /// Its part of its limit, from 0 to 1.
    pub fn share_of_limit(&self) -> f64 {
        share(self.fuel, self.limit)
    }
}

/// `part` divided by `whole`, or 0 if that is 0.
pub fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

impl FuelReport {
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// Adds `other` to it. Of two calls that are equally bad, the earlier one stays the worst.
    pub fn merge(&mut self, other: &Self) {
        for (part, more) in &other.parts {
            self.add(part, more);
        }
    }

    fn add(&mut self, part: &Id, more: &PartFuel) {
        let Some(known) = self.parts.get_mut(part) else {
            self.parts.insert(part.clone(), more.clone());
            return;
        };
        known.calls = known.calls.saturating_add(more.calls);
        known.fuel = known.fuel.saturating_add(more.fuel);
        if more.worst.share_of_limit() > known.worst.share_of_limit() {
            known.worst = more.worst.clone();
        }
    }

    /// The fuel of each mod's parts together.
    pub fn by_mod(&self) -> BTreeMap<&str, u64> {
        let mut totals: BTreeMap<&str, u64> = BTreeMap::new();
        for (part, burnt) in &self.parts {
            let total = totals.entry(part.owner()).or_default();
            *total = total.saturating_add(burnt.fuel);
        }
        totals
    }
}

/// Passes every call on to the mods, and keeps a report of them.
pub struct FuelMeter {
    mods: Rc<dyn Mods>,
    report: RefCell<FuelReport>,
    /// The turn that is being played. A generator is not told it.
    turn: Cell<u32>,
}

impl FuelMeter {
    /// Has every call to the mods of `library` go through a new meter.
    pub fn attach(library: &mut Library) -> Rc<Self> {
        let mods = library.mods.clone();
        let meter = Rc::new(Self { mods, report: RefCell::default(), turn: Cell::new(0) });
        library.mods = meter.clone();
        meter
    }

    /// Says that `turn` is finished, so that the next calls belong to the one after it.
    pub fn finish_turn(&self, turn: u32) {
        self.turn.set(turn + 1);
    }

    /// Takes the report of the calls so far, which were made in a run on `seed`.
    pub fn take_report(&self, seed: u64) -> FuelReport {
        self.turn.set(0);
        let mut report = self.report.take();
        for part in report.parts.values_mut() {
            part.worst.seed = seed.to_string();
        }
        report
    }
}

impl WatchesMods for FuelMeter {
    fn watched(&self) -> &dyn Mods {
        &*self.mods
    }

    fn after_call(&self, view: &View, options: CallOptions, result: &CallResult) {
        // A preview is paid for by the brain that asked for it, or else is no part of the run.
        if !options.throwaway {
            let worst = WorstCall {
                fuel: result.fuel_used,
                limit: options.fuel,
                hook: view.occasion.hook().into(),
                seed: String::new(),
                turn: self.turn.get(),
            };
            let call = PartFuel { calls: 1, fuel: result.fuel_used, worst };
            self.report.borrow_mut().add(&view.part, &call);
        }
    }
}
