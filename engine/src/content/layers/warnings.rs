//! Collects the warnings about some data, with one for each place.

use crate::diagnostic::{Diagnostic, Location};
use std::collections::BTreeSet;

/// Past this many warnings, no time is spent on hints that nobody will read.
const MAX_WARNINGS: usize = 200;

/// A table is merged again for each definition that extends it, so one mistake can come up often.
#[derive(Default)]
pub struct Warnings {
    list: Vec<Diagnostic>,
    places: BTreeSet<Place>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    offset: usize,
    file: String,
}

impl Warnings {
    /// Adds the warning that `describe` gives, unless there already is one at `location`.
    pub fn add(&mut self, location: &Location, describe: impl FnOnce() -> Diagnostic) {
        let place = Place { offset: location.span.start, file: location.source.name.clone() };
        if self.places.insert(place) && self.list.len() < MAX_WARNINGS {
            self.list.push(describe().at(location));
        }
    }

    pub fn into_vec(mut self) -> Vec<Diagnostic> {
        let left_out = self.places.len() - self.list.len();
        if left_out > 0 {
            self.list.push(Diagnostic::warning(format!("{left_out} more warnings are left out")));
        }
        self.list
    }
}
