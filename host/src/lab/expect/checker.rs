//! Checks a run against its expectations, turn by turn.

use super::conditions::{ConditionResult, CountFrom};
use super::expectation::{Expectation, Timing};
use crate::replay::map_text;
use crate::world::World;
use serde::Serialize;

/// An expectation that did not hold.
#[derive(Debug, Clone, Serialize)]
pub struct FailedExpectation {
    /// Where the expectation is written, as `file:line`.
    #[serde(rename = "place")]
    pub location: String,
    pub seed: String,
    pub turn: u32,
    /// What was expected, and what happened.
    pub detail: String,
    pub map: String,
}

impl FailedExpectation {
    fn new(expectation: &Expectation, world: &World, detail: String) -> Self {
        Self {
            location: expectation.location.to_string(),
            seed: world.seed.to_string(),
            turn: world.turn,
            detail,
            map: map_text(world),
        }
    }
}

pub struct ExpectationChecker {
    undecided: Vec<Expectation>,
    failed: Vec<FailedExpectation>,
    /// The first turn whose messages and faults belong to the scenario, and not to its recording.
    first_own_turn: u32,
}

enum ExpectationState {
    Undecided,
    Passed,
    Failed { detail: String },
}

impl ExpectationChecker {
    /// `first_turn` is the turn of a recording after which the scenario starts, or else 0.
    pub fn new(expectations: Vec<Expectation>, first_turn: u32) -> Self {
        let first_own_turn = if first_turn == 0 { 0 } else { first_turn + 1 };
        Self { undecided: expectations, failed: Vec::new(), first_own_turn }
    }

    /// Checks the world as it is at the start, or after a turn.
    pub fn observe(&mut self, world: &World) {
        self.undecided.retain(|expectation| {
            match check_during_play(expectation, world, self.first_own_turn) {
                ExpectationState::Undecided => true,
                ExpectationState::Passed => false,
                ExpectationState::Failed { detail } => {
                    self.failed.push(FailedExpectation::new(expectation, world, detail));
                    false
                }
            }
        });
    }

    /// Decides the remaining expectations once play has stopped, and returns all that failed.
    pub fn finish(mut self, world: &World) -> Vec<FailedExpectation> {
        for expectation in &self.undecided {
            if let Err(detail) = check_at_the_end(expectation, world, self.first_own_turn) {
                self.failed.push(FailedExpectation::new(expectation, world, detail));
            }
        }
        self.failed
    }
}

fn check_during_play(
    expectation: &Expectation,
    world: &World,
    first_own_turn: u32,
) -> ExpectationState {
    let check = || check_this_turn(expectation, world, first_own_turn);
    match expectation.timing {
        Timing::AtTurn(turn) | Timing::ByTurn(turn) if turn == world.turn => match check() {
            Ok(()) => ExpectationState::Passed,
            Err(detail) => ExpectationState::Failed { detail },
        },
        Timing::ByTurn(turn) if turn > world.turn && check().is_ok() => ExpectationState::Passed,
        Timing::Always => match check() {
            Ok(()) => ExpectationState::Undecided,
            Err(detail) => ExpectationState::Failed { detail },
        },
        Timing::Never if check().is_ok() => {
            ExpectationState::Failed { detail: "it was never to be so, and it is".into() }
        }
        Timing::AtTurn(_) | Timing::ByTurn(_) | Timing::Never | Timing::AtTheEnd => {
            ExpectationState::Undecided
        }
    }
}

fn check_at_the_end(
    expectation: &Expectation,
    world: &World,
    first_own_turn: u32,
) -> ConditionResult {
    match expectation.timing {
        Timing::AtTheEnd => {
            let count_from = CountFrom { messages: first_own_turn, faults: first_own_turn };
            expectation.conditions.check(world, count_from)
        }
        Timing::AtTurn(turn) => Err(format!("turn {turn} was not played")),
        Timing::ByTurn(turn) => {
            check_this_turn(expectation, world, first_own_turn)?;
            Err(format!("turn {turn} was not played"))
        }
        Timing::Always | Timing::Never => Ok(()),
    }
}

/// Checks the conditions with only the latest turn's messages.
fn check_this_turn(
    expectation: &Expectation,
    world: &World,
    first_own_turn: u32,
) -> ConditionResult {
    let count_from = CountFrom { messages: world.turn, faults: first_own_turn };
    expectation.conditions.check(world, count_from)
}
