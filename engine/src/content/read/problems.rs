//! Collects the problems in some data, so that all of them can be reported at once.

use crate::content::tree::TomlNode;
use crate::diagnostic::{Diagnostic, suggest};
use std::cell::RefCell;

/// Past this many problems, no time is spent on hints that nobody will see.
const ENOUGH_PROBLEMS: usize = 100;

#[derive(Default)]
pub struct ProblemList(RefCell<Vec<Diagnostic>>);

impl ProblemList {
    pub fn report(&self, problem: Diagnostic) {
        self.0.borrow_mut().push(problem);
    }

    pub fn ok_or_report<T>(&self, result: Result<T, Diagnostic>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(problem) => {
                self.report(problem);
                None
            }
        }
    }

    pub fn report_unknown_key<'a>(
        &self,
        key: &TomlNode,
        known: impl IntoIterator<Item = &'a str> + Clone,
    ) {
        if self.is_full() {
            return;
        }
        let problem = Diagnostic::error(format!("unknown field `{}`", key.text()));
        self.report(problem.at(&key.location).hint(suggest(key.text(), known)));
    }

    /// Whether there are so many that it is not worth looking for more.
    pub fn is_full(&self) -> bool {
        self.0.borrow().len() >= ENOUGH_PROBLEMS
    }

    pub fn into_vec(self) -> Vec<Diagnostic> {
        self.0.into_inner()
    }
}
