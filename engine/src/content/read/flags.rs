//! Tracks where data reads and sets flags. Flags are not declared, so a misspelt one shows only as
//! a flag that is read and never set.

use super::problems::ProblemList;
use crate::diagnostic::{Diagnostic, Location, near_miss};
use shiver_sdk::Id;
use std::cell::RefCell;
use std::collections::BTreeSet;

/// A place where data reads or sets a flag.
pub struct FlagUse {
    pub flag: Id,
    pub is_assigned: bool,
    pub location: Location,
}

#[derive(Default)]
pub struct FlagUses(RefCell<Vec<FlagUse>>);

impl FlagUses {
    pub fn add(&self, flag_use: FlagUse) {
        self.0.borrow_mut().push(flag_use);
    }

    /// Reports each use of a flag that nothing sets, if its mod is one that `can_judge` accepts.
    pub fn report_never_set(&self, can_judge: impl Fn(&str) -> bool, problems: &ProblemList) {
        let uses = self.0.borrow();
        let assignments = uses.iter().filter(|flag_use| flag_use.is_assigned);
        let assigned: BTreeSet<&str> = assignments.map(|flag_use| &*flag_use.flag).collect();

        for flag_use in uses.iter() {
            if problems.is_full() {
                break;
            }
            let flag = &flag_use.flag;
            if !assigned.contains(&**flag) && can_judge(flag.owner()) {
                let problem = Diagnostic::error(format!("nothing sets the flag `{flag}`"));
                problems.report(problem.at(&flag_use.location).hint(hint_for(flag_use, &assigned)));
            }
        }
    }
}

fn hint_for(flag_use: &FlagUse, assigned: &BTreeSet<&str>) -> String {
    let flag = &flag_use.flag;
    let Some(mut meant) = near_miss(flag, assigned.iter().copied()) else {
        return format!("set it in an effect, with `flag({}) = 1`", flag.name());
    };
    let is_written_bare = !flag_use.location.text().contains(':');
    if is_written_bare {
        meant = meant.trim_start_matches(&format!("{}:", flag.owner()));
    }
    format!("did you mean `{meant}`?")
}
