//! Finds what the mods, as they are now, would make different in a recorded run.
//!
//! Two things are compared. Each recorded call of a hook is made again, on the recorded world at that
//! instant, for its decision. Each recorded command is played again, on the recorded world before
//! it, for its outcome. The recorded events are then applied whatever the verdict, so one change
//! neither hides nor invents another.
//!
//! | Module | Its job |
//! |---|---|
//! | `verifier`, `calls` | They walk the recording, and have the others judge each step and each call |
//! | `decisions`, `rerunner`, `call_outcome` | They make a call again, and compare the decisions |
//! | `outcomes`, `replayer`, `stand_ins`, `facts` | They play a command again, and compare the outcomes |
//! | `build`, `definitions` | They say which mods are under test, and keep the others as recorded |
//! | `usage` | It finds which mods the compared turns used |
//! | `findings`, `in_words`, `fact_words` | They hold the result, and put it into words |

mod build;
mod call_outcome;
mod calls;
mod decisions;
mod definitions;
mod fact_words;
mod facts;
mod findings;
pub mod in_words;
mod outcomes;
mod replayer;
mod rerunner;
mod stand_ins;
mod usage;
mod verifier;

pub use build::Build;
pub use call_outcome::CallOutcome;
pub(super) use calls::{RecordedCall, visit_calls};
pub use findings::{ChangedDecision, ChangedOutcome, DecisionCounts, Findings, NotJudged};
pub(super) use rerunner::CallRerunner;
pub use verifier::{Compared, Verifier};
