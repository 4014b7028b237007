//! The marks on an exported replay's timeline.

use crate::replay::verify::{ChangedDecision, ChangedOutcome};
use crate::scene::{Landmark, LandmarkKind};
use crate::word_diff::Comparison;
use serde::Serialize;
use shiver_sdk::ActorId;

/// `page/types.js` describes the same shape.
#[derive(Serialize)]
pub struct Mark {
    /// The index of its scene.
    pub at: usize,
    pub kind: MarkKind,
    actor: Option<ActorId>,
    words: String,
    #[serde(flatten)]
    comparison: Option<Comparison>,
}

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum MarkKind {
    /// A decision that would now be made differently.
    Change,
    /// A command of which something else would now come.
    Outcome,
    #[serde(untagged)]
    Landmark(LandmarkKind),
}

impl Mark {
    pub fn landmark(landmark: &Landmark, at: usize) -> Self {
        let kind = MarkKind::Landmark(landmark.kind);
        Self { at, kind, actor: landmark.actor, words: landmark.text.clone(), comparison: None }
    }

    pub fn changed_decision(change: &ChangedDecision, at: usize) -> Self {
        Self {
            at,
            kind: MarkKind::Change,
            actor: change.actor,
            words: format!("{}, {}", change.part, change.hook),
            comparison: Some(Comparison::new(&change.was, &change.now)),
        }
    }

    pub fn changed_outcome(change: &ChangedOutcome, at: usize) -> Self {
        Self {
            at,
            kind: MarkKind::Outcome,
            actor: change.actor,
            words: String::new(),
            comparison: Some(Comparison::new(&change.was, &change.now)),
        }
    }
}
