//! Walks a recording, and has each of its steps and calls judged.

use super::build::Build;
use super::calls::{Moment, RecordedStep, visit_moments};
use super::decisions::judge_decision;
use super::findings::{ChangedOutcome, Findings};
use super::outcomes::OutcomeJudge;
use super::rerunner::CallRerunner;
use super::usage::{GoneDefinition, Usage};
use crate::diagnostic::Diagnostic;
use crate::game::Library;
use crate::journal::Recording;

/// What is compared.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Compared {
    DecisionsAndOutcomes,
    OnlyDecisions,
}

/// Finds what a build of the mods would make different in a recording.
pub struct Verifier<'a> {
    pub build: Build<'a>,
    /// The build to compare with, in place of the recording.
    pub against: Option<Build<'a>>,
    /// The one turn to compare, in place of all of them.
    pub turn: Option<u32>,
    pub compared: Compared,
}

impl<'a> Verifier<'a> {
    /// A verifier that compares everything, with every mod of `library` under test.
    pub fn of(library: &'a Library) -> Self {
        let compared = Compared::DecisionsAndOutcomes;
        Self { build: Build::whole(library), against: None, turn: None, compared }
    }

    /// Verifies `recording`, and leaves it at the end of what was compared.
    pub fn verify(&self, recording: &mut Recording) -> Result<Findings, Diagnostic> {
        let builds: Vec<&Build> = [&self.build].into_iter().chain(&self.against).collect();
        let has_outcomes = self.compared == Compared::DecisionsAndOutcomes;
        let mut findings = Findings { only_turn: self.turn, ..Findings::default() };
        if has_outcomes {
            findings.commands = Some(0);
        }
        let mut usage = Usage::default();
        let mut outcome_judge = OutcomeJudge::default();
        let mut is_step_unchanged = false;

        visit_moments(recording, self.turn, &builds, |moment, rerunners| match moment {
            Moment::Step(step) => {
                self.note_what_is_left_out(&step, &rerunners[0], &mut findings);
                usage.add_step(&self.build, step.world, step.events);
                if has_outcomes {
                    for gone in usage.newly_gone.drain(..) {
                        findings.outcomes.push(gone_outcome(step.turn, &gone));
                    }
                    is_step_unchanged =
                        outcome_judge.judge(&step, rerunners, &mut findings, &mut usage);
                }
            }
            Moment::Call(call) => {
                judge_decision(call, rerunners, is_step_unchanged, &mut findings, &mut usage);
            }
        })?;

        findings.mods_used = usage.mods;
        Ok(findings)
    }

    fn note_what_is_left_out(
        &self,
        step: &RecordedStep,
        rerunner: &CallRerunner,
        findings: &mut Findings,
    ) {
        // Both of these change only with the definitions.
        if !step.has_new_definitions {
            return;
        }
        for info in &step.world.defs.mods {
            if !info.absent && !self.build.is_loaded(&info.id) {
                findings.mods_absent.insert(info.id.clone());
            }
        }
        findings.not_compared.extend(rerunner.not_compared().iter().cloned());
    }
}

fn gone_outcome(turn: u32, gone: &GoneDefinition) -> ChangedOutcome {
    let GoneDefinition { table, id, new_id } = gone;
    let now = match new_id {
        Some(new_id) => format!("the {table} `{id}` is renamed to `{new_id}`"),
        None => format!("no mod defines the {table} `{id}`"),
    };
    let was = format!("the {table} `{id}` was in play");
    ChangedOutcome { turn, actor: None, causes: vec![was.clone()], was, now }
}
