//! Reduces a command's events to facts about the world, and finds where two lists of them differ.
//!
//! A fact is an event with its wording taken out.

use super::replayer::lasting_events;
use crate::replay::state_text::state_text;
use crate::world::{Fault, OpenEncounter, StateKey, World, WorldEvent};
use shiver_sdk::wire::{Bytes, encode};
use shiver_sdk::{Refusal, Text};
use std::collections::BTreeMap;

/// The facts of a command that was played on `before`. Only the last value of each piece of state
/// counts, and it is given as text.
/// `is_compared` says which pieces of state count at all.
pub fn facts_of(
    events: &[WorldEvent],
    before: &World,
    is_compared: impl Fn(&StateKey) -> bool,
) -> Vec<WorldEvent> {
    let mut facts = Vec::new();
    let mut stored = BTreeMap::new();
    for event in lasting_events(events) {
        if let WorldEvent::Stored { key, value } = event {
            stored.insert(key, value);
        } else {
            facts.extend(without_wording(event));
        }
    }

    let text_of = |value: &[u8]| if value.is_empty() { String::new() } else { state_text(value) };
    for (key, value) in stored {
        let text = text_of(&value.0);
        let old_text = before.stored.get(key).map(|old| text_of(old)).unwrap_or_default();
        if text != old_text && is_compared(key) {
            facts.push(WorldEvent::Stored { key: key.clone(), value: Bytes(text.into_bytes()) });
        }
    }
    facts
}

/// `event` as a fact, or `None` if it is only wording or bookkeeping.
fn without_wording(event: &WorldEvent) -> Option<WorldEvent> {
    let mut fact = event.clone();
    match &mut fact {
        WorldEvent::IdsReserved { .. }
        | WorldEvent::EncounterResultShown(_)
        | WorldEvent::ProfileLinked { .. }
        | WorldEvent::ProfileWritten { .. }
        | WorldEvent::ScenarioStartsOn { .. } => return None,
        WorldEvent::RunEnded { text, .. } => *text = Text::default(),
        WorldEvent::Acted { refusal: Some(Refusal::Forbidden(reason)), .. } => {
            *reason = Text::default();
        }
        WorldEvent::Faulted { fault, call } => {
            **fault = Fault { detail: Text::default(), backtrace: Vec::new(), ..*fault.clone() };
            *call = None;
        }
        WorldEvent::EncounterPageShown(open) => remove_page_wording(open),
        // Any other event is a fact just as it is.
        _ => {}
    }
    Some(fact)
}

fn remove_page_wording(open: &mut OpenEncounter) {
    open.text = Text::default();
    open.holdings_at_start = Default::default();
    for option in &mut open.options {
        option.text = Text::default();
        option.details = Text::default();
        option.price = Text::default();
        if let Some(reason) = &mut option.unavailable {
            *reason = Text::default();
        }
    }
}

/// The facts that only one of two outcomes has, as indexes into that outcome's facts.
#[derive(Default)]
pub struct FactDifference {
    pub only_was: Vec<usize>,
    pub only_now: Vec<usize>,
}

/// How `now` differs from `was`, if it does. If they have the same facts in another order, the
/// difference is the first fact that is out of place in each.
pub fn difference(was: &[WorldEvent], now: &[WorldEvent]) -> Option<FactDifference> {
    if was == now {
        return None;
    }
    let only_was = facts_not_in(was, now);
    let only_now = facts_not_in(now, was);
    if only_was.is_empty() && only_now.is_empty() {
        let first = was.iter().zip(now).position(|(was, now)| was != now)?;
        return Some(FactDifference { only_was: vec![first], only_now: vec![first] });
    }
    Some(FactDifference { only_was, only_now })
}

/// The indexes of those of `facts` that are left when each of `others` has taken one like it away.
fn facts_not_in(facts: &[WorldEvent], others: &[WorldEvent]) -> Vec<usize> {
    let mut counts: BTreeMap<Vec<u8>, usize> = BTreeMap::new();
    for other in others {
        *counts.entry(encode(other)).or_default() += 1;
    }

    let mut left = Vec::new();
    for (index, fact) in facts.iter().enumerate() {
        match counts.get_mut(&encode(fact)) {
            Some(count @ 1..) => *count -= 1,
            _ => left.push(index),
        }
    }
    left
}
