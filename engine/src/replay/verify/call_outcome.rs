//! What came of calling a hook, in a form that can be compared and described.

use super::in_words::{describe_benched, describe_fault, describe_reply, describe_thought};
use crate::world::{Call, Fault, World, WorldEvent};
use shiver_sdk::abi::{Choice, Reply};
use shiver_sdk::{Action, Effect};

#[derive(Debug, Clone)]
pub enum CallOutcome {
    Replied(Reply),
    Faulted(Fault),
    /// The hook was not called, and this choice was made in its place.
    Benched(Option<Choice>),
}

/// The part of an outcome that a player could notice. What a mod stores or thinks is left out.
#[derive(PartialEq)]
struct VisibleOutcome<'a> {
    choice: Option<Choice>,
    effects: Vec<&'a Effect>,
}

impl CallOutcome {
    /// If the first of `events` records a call, returns that call and what came of it.
    pub fn recorded(events: &[WorldEvent]) -> Option<(&Call, Self)> {
        match events.first()? {
            WorldEvent::Decided(decision) => {
                let reply = Reply {
                    choice: decision.choice.clone(),
                    effects: decision.effects.clone(),
                    thought: decision.thought.clone(),
                    ..Reply::default()
                };
                Some((&decision.call, Self::Replied(reply)))
            }
            WorldEvent::Faulted { fault, call: Some(call) } => {
                Some((call, Self::Faulted(Fault::clone(fault))))
            }
            WorldEvent::Benched(call) => Some((call, Self::Benched(fallback_choice(call, events)))),
            // No other event holds a `Call`.
            _ => None,
        }
    }

    /// Whether a player could tell `now` from this outcome.
    pub fn differs_from(&self, now: &Self, call: &Call) -> bool {
        match (self, now) {
            (Self::Faulted(was), Self::Faulted(now)) => was.cause != now.cause,
            // The part was benched for faulting, and it still faults.
            (Self::Benched(_), Self::Faulted(_)) => false,
            (Self::Faulted(_), _) | (_, Self::Faulted(_)) => true,
            _ => self.visible(call) != now.visible(call),
        }
    }

    /// The outcome in one line of whole sentences, with the names that things have in `world`.
    pub fn describe(&self, call: &Call, world: &World) -> String {
        let deed = self.describe_deed(call, world);
        match self {
            Self::Replied(Reply { thought: Some(thought), .. }) if !thought.text.is_empty() => {
                format!("{deed} {}", describe_thought(&thought.text))
            }
            _ => deed,
        }
    }

    /// Describes an outcome that differs from `was`, and says so if the words would not show it.
    pub fn describe_in_place_of(&self, was: &Self, call: &Call, world: &World) -> String {
        let mut text = self.describe(call, world);
        if self.describe_deed(call, world) == was.describe_deed(call, world) {
            text.push_str(" The details differ.");
        }
        text
    }

    fn describe_deed(&self, call: &Call, world: &World) -> String {
        let VisibleOutcome { choice, effects } = self.visible(call);
        match self {
            Self::Replied(_) => describe_reply(world, call, choice.as_ref(), &effects),
            Self::Faulted(fault) => describe_fault(world, call, fault),
            Self::Benched(_) => describe_benched(world, call, choice.as_ref()),
        }
    }

    fn visible(&self, call: &Call) -> VisibleOutcome<'_> {
        let mut visible = match self {
            Self::Replied(reply) => {
                let is_visible = |effect: &&Effect| {
                    !matches!(effect, Effect::Store { .. } | Effect::AddToProfile { .. })
                };
                let effects = reply.effects.iter().filter(is_visible).collect();
                VisibleOutcome { choice: reply.choice.clone(), effects }
            }
            Self::Benched(choice) => VisibleOutcome { choice: choice.clone(), effects: Vec::new() },
            Self::Faulted(_) => VisibleOutcome { choice: None, effects: Vec::new() },
        };

        // An option's value is read only by the mod that offered it.
        if let Some(Choice::Page(page)) = &mut visible.choice {
            for option in &mut page.options {
                option.value.0.clear();
            }
        }
        // A monster whose brain chooses nothing waits.
        if visible.choice.is_none() && call.thinker().is_some() {
            visible.choice = Some(Choice::Action(Action::Wait));
        }
        visible
    }
}

/// What another brain chose in place of a `benched` one. `events` begins at the benched call.
fn fallback_choice(benched: &Call, events: &[WorldEvent]) -> Option<Choice> {
    if !decides_monster_action(benched) {
        return None;
    }
    for event in events {
        if matches!(event, WorldEvent::Acted { .. }) {
            break;
        }
        if let WorldEvent::Decided(decision) = event
            && decides_monster_action(&decision.call)
            && decision.choice.is_some()
        {
            return decision.choice.clone();
        }
    }
    None
}

/// Whether `call` is to a brain that the host itself asked, and not one that another brain asked.
fn decides_monster_action(call: &Call) -> bool {
    call.thinker().is_some() && call.askers.is_empty()
}
