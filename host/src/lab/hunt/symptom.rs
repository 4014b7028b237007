//! The signs of a bug, and when two of them are signs of the same one.

use crate::lab::expect::RefusalStreak;
use crate::world::{Cause, Fault};
use serde_json::json;
use shiver_sdk::Id;

/// A place whose path has one of these in it is not in the mod's own code.
const LIBRARY_FOLDERS: [&str; 4] = ["/rustc/", "library/", "sdk/src/", "crates/"];

#[derive(Debug, Clone)]
pub struct Symptom {
    pub bug: Bug,
    /// The part that is to blame, or for growing state the name of its largest piece.
    pub part: Id,
    /// What went wrong, in words that can follow the name of the part.
    pub summary: String,
    pub detail: String,
    /// The turn in which it began to show.
    pub first_turn: u32,
    /// The condition of an `[[expect]]` table that rules it out.
    pub expectation: String,
    pub is_in_generator: bool,
}

/// What all the symptoms of one bug have in common.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bug {
    pub owner: String,
    /// The cause of a fault, or `refused` or `growing`.
    pub cause: &'static str,
    mark: String,
}

impl Symptom {
    pub const GROWING: &str = "growing";

    pub fn of_fault(fault: &Fault) -> Self {
        let owner = fault.part.owner().into();
        Self {
            bug: Bug { owner, cause: fault.cause.name(), mark: mark_of(fault) },
            part: fault.part.clone(),
            summary: format!("{} in {}", fault.cause.description(), fault.hook),
            detail: fault.detail.to_string(),
            first_turn: fault.turn,
            expectation: "faults = 0".into(),
            is_in_generator: &*fault.hook == "on_generate_level",
        }
    }

    pub fn of_refusals(streak: &RefusalStreak, brain: Id) -> Self {
        let mark = format!("{brain} {}", streak.action);
        Self {
            bug: Bug { owner: brain.owner().into(), cause: "refused", mark },
            part: brain,
            summary: "is refused turn after turn".into(),
            detail: streak.to_string(),
            first_turn: streak.first_turn,
            expectation: format!("refusals = [0, {}]", streak.turns - 1),
            is_in_generator: false,
        }
    }

    /// `limit` is a number of bytes that the mod has only just passed.
    pub fn of_growing_state(piece: &Id, detail: String, first_turn: u32, limit: usize) -> Self {
        let owner = piece.owner();
        let mark = without_numbers(piece);
        Self {
            bug: Bug { owner: owner.into(), cause: Self::GROWING, mark },
            part: piece.clone(),
            summary: "keeps growing".into(),
            detail,
            first_turn,
            expectation: format!("stored = {{ {} = [0, {limit}] }}", json!(owner)),
            is_in_generator: false,
        }
    }
}

/// What tells `fault` from the other faults of its mod that have the same cause.
fn mark_of(fault: &Fault) -> String {
    match fault.cause {
        // The blame for a loop of reactions falls on whichever part is running at the limit.
        Cause::Cascade => String::new(),
        // These strike wherever the hook happens to be.
        Cause::Fuel | Cause::Memory | Cause::Stack => format!("{} {}", fault.part, fault.hook),
        Cause::Panic | Cause::Trap | Cause::Reply | Cause::Unknown => {
            match place_in_own_code(&fault.detail) {
                Some(place) => place.into(),
                None => format!("{} {} {}", fault.part, fault.hook, without_numbers(&fault.detail)),
            }
        }
    }
}

/// The last `FILE:LINE` in `detail`, unless that is a library's.
fn place_in_own_code(detail: &str) -> Option<&str> {
    let is_place = |word: &&str| {
        word.rsplit_once(':')
            .is_some_and(|(file, line)| file.contains('.') && line.parse::<u32>().is_ok())
    };
    let mut words = detail.split_whitespace().map(|word| word.trim_matches(['(', ')', ':']));
    let place = words.rfind(is_place)?;
    if LIBRARY_FOLDERS.iter().any(|folder| place.contains(folder)) { None } else { Some(place) }
}

fn without_numbers(text: &str) -> String {
    text.chars().filter(|&c| !c.is_ascii_digit() && c != '-').collect()
}
