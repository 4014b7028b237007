//! Checks a run against its expectations, turn by turn.

use super::compare::ConditionResult;
use super::conditions::History;
use super::expectation::{Expectation, Timing};
use super::refusals::RefusalStreaks;
use super::undefined::{undefined_flag, undefined_id};
use crate::diagnostic::Diagnostic;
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
    judged: Vec<Judged>,
    failed: Vec<FailedExpectation>,
    /// The first turn whose messages and faults belong to the scenario, and not to its recording.
    first_own_turn: u32,
    refusals: RefusalStreaks,
    has_started: bool,
}

/// An expectation, and what has been seen of it so far.
struct Judged {
    expectation: Expectation,
    state: ExpectationState,
    /// Whether an actor that it is about has been on the level.
    has_had_actor: bool,
    /// Whether there has been a moment at which each of its flags was set or had its mod loaded.
    has_had_flags: bool,
}

#[derive(PartialEq)]
enum ExpectationState {
    Undecided,
    Passed,
    Failed { detail: String },
}

impl ExpectationChecker {
    /// `first_turn` is the turn of a recording after which the scenario starts, or else 0.
    pub fn new(expectations: Vec<Expectation>, first_turn: u32) -> Self {
        let mut judged = Vec::new();
        for expectation in expectations {
            let state = ExpectationState::Undecided;
            judged.push(Judged { expectation, state, has_had_actor: false, has_had_flags: false });
        }
        Self {
            judged,
            failed: Vec::new(),
            first_own_turn: if first_turn == 0 { 0 } else { first_turn + 1 },
            refusals: RefusalStreaks::default(),
            has_started: false,
        }
    }

    /// Checks the world as it is at the start, or after a turn.
    pub fn observe(&mut self, world: &World) {
        if self.judged.iter().any(|one| one.expectation.conditions.refusals.is_some()) {
            self.refusals.observe(world);
        }
        let history = History {
            first_turn_of_messages: world.turn,
            first_turn_of_faults: self.first_own_turn,
            refusals: &self.refusals,
        };

        for one in &mut self.judged {
            let conditions = &one.expectation.conditions;
            one.has_had_flags = one.has_had_flags || undefined_flag(conditions, world).is_none();
            one.has_had_actor = one.has_had_actor
                || world.here.actors.values().any(|actor| conditions.is_about(actor));
            if one.state != ExpectationState::Undecided {
                continue;
            }

            let undefined = if self.has_started { None } else { undefined_id(conditions, world) };
            one.state = match undefined {
                Some(detail) => ExpectationState::Failed { detail },
                None => check_during_play(&one.expectation, world, history),
            };
            if let ExpectationState::Failed { detail } = &one.state {
                self.failed.push(FailedExpectation::new(&one.expectation, world, detail.clone()));
            }
        }
        self.has_started = true;
    }

    /// A warning for each condition that nothing in the run so far has been judged by.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for one in &self.judged {
            let Expectation { timing, conditions, location, .. } = &one.expectation;
            let mut warn = |message: &str, hint: &str| {
                warnings.push(Diagnostic::warning(message).at(location).hint(hint));
            };

            let passes_with_nobody = *timing == Timing::Never || conditions.count.is_some();
            if passes_with_nobody && one.expectation.describes_an_actor && !one.has_had_actor {
                let message = "no actor that this is about was ever there to be judged";
                warn(message, "put one on the map, or expect only its `count`");
            }
            if conditions.count.is_some() && conditions.actor.is_none() && conditions.id.is_none() {
                warn("this `count` is never judged", "say what to count, with `actor` or `id`");
            }
            let is_about_cells = conditions.tile.is_some()
                || conditions.item.is_some()
                || conditions.field.is_some()
                || conditions.lit.is_some()
                || conditions.sees.is_some();
            if conditions.cell.is_some() && !is_about_cells {
                warn("this `cell` is never judged", "for the cell of an actor, use `position`");
            }
        }
        warnings
    }

    /// Decides the remaining expectations once play has stopped, and returns all that failed.
    pub fn finish(mut self, world: &World) -> Vec<FailedExpectation> {
        let history = History {
            first_turn_of_messages: self.first_own_turn,
            first_turn_of_faults: self.first_own_turn,
            refusals: &self.refusals,
        };
        for one in &self.judged {
            let expectation = &one.expectation;
            let mut problem = match one.state {
                ExpectationState::Failed { .. } => continue,
                ExpectationState::Passed => None,
                ExpectationState::Undecided => check_at_the_end(expectation, world, history).err(),
            };
            if !one.has_had_flags {
                problem = undefined_flag(&expectation.conditions, world).or(problem);
            }
            if let Some(detail) = problem {
                self.failed.push(FailedExpectation::new(expectation, world, detail));
            }
        }
        self.failed
    }
}

fn check_during_play(
    expectation: &Expectation,
    world: &World,
    history: History,
) -> ExpectationState {
    let check = || expectation.conditions.check(world, history);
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

fn check_at_the_end(expectation: &Expectation, world: &World, history: History) -> ConditionResult {
    match expectation.timing {
        Timing::AtTheEnd => expectation.conditions.check(world, history),
        Timing::AtTurn(turn) => Err(format!("turn {turn} was not played")),
        Timing::ByTurn(turn) => {
            let last_turn = History { first_turn_of_messages: world.turn, ..history };
            expectation.conditions.check(world, last_turn)?;
            Err(format!("turn {turn} was not played"))
        }
        Timing::Always | Timing::Never => Ok(()),
    }
}
