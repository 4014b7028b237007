//! Gathers from a recording's events what is worth telling of a turn.

use super::paint::log;
use super::text::Line;
use crate::journal::{Command, Step};
use crate::replay::verify::CallOutcome;
use crate::replay::verify::in_words::{
    Wording, describe_action, describe_console_command, describe_refusal,
};
use crate::rules::answer_text;
use crate::words::capitalised;
use crate::world::{Call, EncounterResult, Fault, Outcome, World, WorldEvent};
use serde::{Serialize, Serializer};
use shiver_sdk::{ActorId, Effect, Id, Input, Text};

const MAX_BACKTRACE_LINES: usize = 8;

/// What happened in a turn, or in a command that took none.
#[derive(Default)]
pub struct TurnActivity {
    pub log: Vec<Line>,
    pub decisions: Vec<DecisionNote>,
    pub landmarks: Vec<Landmark>,
    pub results: Vec<ResultNote>,
    /// The option that the player chose in an encounter.
    pub(super) chosen_option: Option<Id>,
}

/// One decision, in words.
pub struct DecisionNote {
    /// Whom it was made for.
    pub actor: ActorId,
    /// The part and the hook that made it. It is empty if no hook did.
    pub decider: String,
    /// What was decided.
    pub text: String,
}

/// The exported page reads a decision as an array of its three fields.
impl Serialize for DecisionNote {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.actor, &self.decider, &self.text).serialize(serializer)
    }
}

/// What came of a choice in an encounter, or of an encounter that offered none.
#[derive(Default, Serialize)]
pub struct ResultNote {
    /// The encounter's name.
    name: String,
    /// The text of the option that was chosen.
    choice: Option<Text>,
    text: Text,
    /// What the player gained and lost.
    changes: Vec<Text>,
}

/// Something for a timeline to mark.
pub struct Landmark {
    pub kind: LandmarkKind,
    /// Whom it is about.
    pub actor: Option<ActorId>,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum LandmarkKind {
    Fault,
    Death,
    Victory,
    Level,
    Encounter,
    Console,
    Bookmark,
}

impl TurnActivity {
    pub(super) fn is_empty(&self) -> bool {
        self.log.is_empty() && self.decisions.is_empty() && self.landmarks.is_empty()
    }

    pub(super) fn add_landmark(
        &mut self,
        kind: LandmarkKind,
        actor: Option<ActorId>,
        text: String,
    ) {
        self.landmarks.push(Landmark { kind, actor, text });
    }

    /// Adds what the event of `step` at `index` tells, which is about to change `world`.
    pub(super) fn add_event(&mut self, world: &World, step: &Step, index: usize) {
        if index == 0
            && let Command::Conjure(effect) = &step.command
        {
            self.add_landmark(LandmarkKind::Console, None, describe_console_command(world, effect));
        }
        if let Some((call, outcome)) = CallOutcome::recorded(&step.events[index..]) {
            self.add_call(world, call, &outcome);
        }

        match &step.events[index] {
            WorldEvent::Said(line) => {
                self.log.push(Line::new(line.to_string(), log::tone_style(line.tone)));
            }
            WorldEvent::Acted { actor, action, refusal: Some(refusal), .. } => {
                self.add_deed(*actor, describe_refusal(world, *actor, action, refusal));
            }
            WorldEvent::Acted { actor, action, .. } if world.is_steered(*actor) => {
                self.add_deed(*actor, describe_action(world, *actor, action));
            }
            WorldEvent::Faulted { fault, .. } => {
                self.add_landmark(LandmarkKind::Fault, fault.actor, describe_fault(fault));
            }
            WorldEvent::Removed { actor } if world.actor(*actor).is_some_and(|it| it.hp <= 0) => {
                let text = format!("{} died.", capitalised(&Wording::new(world).actor(*actor)));
                self.add_landmark(LandmarkKind::Death, Some(*actor), text);
            }
            WorldEvent::RunEnded { won, text } if world.outcome == Outcome::Playing => {
                let kind = if *won { LandmarkKind::Victory } else { LandmarkKind::Death };
                self.add_landmark(kind, Some(ActorId::PLAYER), text.to_string());
            }
            WorldEvent::Arrived { level, .. } if !matches!(step.command, Command::Begin { .. }) => {
                let name = capitalised(&world.defs.level_name(level));
                self.add_landmark(LandmarkKind::Level, None, name);
            }
            WorldEvent::EncounterPageShown(page) if world.encounters.open.is_none() => {
                let name = encounter_name(world, &page.trigger.encounter);
                self.add_landmark(LandmarkKind::Encounter, None, name);
            }
            WorldEvent::Chose { option, answer } => self.add_choice(world, option, answer.as_ref()),
            WorldEvent::EncounterResultShown(result) => self.add_result(world, result),
            // Any other event shows in the painted map and sidebar, so a new one needs nothing
            // here.
            _ => {}
        }
    }

    fn add_call(&mut self, world: &World, call: &Call, outcome: &CallOutcome) {
        let Some(actor) = call.owner.actor else { return };
        let decider = match call.thinker() {
            Some(_) => call.part.to_string(),
            // Behaviours hear of much that they leave alone, which would crowd out the rest.
            None if did_nothing(outcome) => return,
            None => format!("{}, {}", call.part, call.hook),
        };
        self.decisions.push(DecisionNote { actor, decider, text: outcome.describe(call, world) });
    }

    /// Adds something that an actor did, or failed to do, with no hook to decide it.
    fn add_deed(&mut self, actor: ActorId, text: String) {
        self.decisions.push(DecisionNote { actor, decider: String::new(), text });
    }

    fn add_choice(&mut self, world: &World, option: &Id, answer: Option<&Input>) {
        let Some(open) = &world.encounters.open else { return };
        let offer = open.options.iter().find(|offer| offer.id == *option);
        let answer =
            answer.map(|answer| format!(" {}", answer_text(world, answer))).unwrap_or_default();
        self.chosen_option = Some(option.clone());
        self.results.push(ResultNote {
            name: encounter_name(world, &open.trigger.encounter),
            choice: offer.map(|offer| Text::clipped(&format!("{}{answer}", offer.text))),
            ..ResultNote::default()
        });
    }

    fn add_result(&mut self, world: &World, result: &EncounterResult) {
        // The encounter is still open only if this is the result of a choice.
        let answered =
            self.results.pop_if(|note| note.choice.is_some() && world.encounters.open.is_some());
        self.results.push(ResultNote {
            name: encounter_name(world, &result.encounter),
            choice: answered.and_then(|note| note.choice),
            text: result.text.clone(),
            changes: result.changes.clone(),
        });
    }
}

pub fn encounter_name(world: &World, encounter: &Id) -> String {
    capitalised(&world.defs.encounters.name(encounter))
}

/// Whether a hook chose nothing, and at most stored some state of its own.
fn did_nothing(outcome: &CallOutcome) -> bool {
    let CallOutcome::Replied(reply) = outcome else { return false };
    let is_private = |effect: &Effect| matches!(effect, Effect::Store { .. });
    reply.choice.is_none() && reply.effects.iter().all(is_private)
}

fn describe_fault(fault: &Fault) -> String {
    let mut text = format!("{fault}: {}", fault.detail);
    for function in fault.backtrace.iter().take(MAX_BACKTRACE_LINES) {
        text += &format!("\n  in {function}");
    }
    text
}
