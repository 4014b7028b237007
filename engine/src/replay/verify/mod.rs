//! Judges each recorded decision by making its call again, on the recorded world at that instant.
//!
//! The recorded events are then applied whatever the verdict, so one change neither hides nor
//! invents another.

mod call_outcome;
mod calls;
mod findings;
mod in_words;
mod rerunner;

pub use call_outcome::CallOutcome;
pub(super) use calls::{RecordedCall, visit_calls};
pub use findings::{ChangedDecision, ChangedOutcome, DecisionCounts, Findings, NotJudged, verify};
pub use in_words::InWords;
pub(super) use rerunner::CallRerunner;
