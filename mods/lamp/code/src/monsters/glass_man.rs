//! The glass man, which asks: have you anything blunt?

use shiver_sdk::prelude::*;

/// Halves what a blade does to its monster, and doubles any other damage that has no type.
#[derive(Default, Serialize, Deserialize)]
pub struct Brittle;

impl Behaviour for Brittle {
    const TOPICS: &[Topic] = &[Topic::Effect];

    fn before_effect(&mut self, _: &mut Context, effect: &mut Effect) -> Verdict {
        if let Effect::Damage { amount, kind, .. } = effect {
            match kind {
                None => *amount = (*amount).min(1_000_000) * 2,
                Some(kind) if kind.is("core:cutting") => *amount -= *amount / 2,
                Some(_) => {}
            }
        }
        Verdict::Allow
    }
}
