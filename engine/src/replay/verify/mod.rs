//! Judges each recorded decision by making its call again, on the recorded world at that instant.
//!
//! The recorded events are then applied whatever the verdict, so one change neither hides nor
//! invents another.

mod calls;
mod findings;
mod hook_outcome;
mod in_words;
mod rerunner;

pub(super) use calls::{RecordedCall, visit_calls};
pub use findings::{Change, DecisionCounts, Findings, NotJudged, verify};
pub use hook_outcome::Conduct;
pub use in_words::Told;
pub(super) use rerunner::CallRerunner;
