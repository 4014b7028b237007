//! Behaviours: how items, statuses, abilities, tiles, fields and the world itself react.

use super::{Context, Memory, changed, recall};
use crate::abi::{Choice, Host, Occasion, Reply, View};
use crate::wire::Bytes;
use crate::{Action, ActorId, Effect, Event, Pos, Text, Topic, Usage};
use std::collections::BTreeMap;

/// Code that reacts. Where data lists it decides what it hears, and what its memory belongs to:
///
/// | Listed in `behaviours` of | It hears what concerns | One memory for each |
/// |---|---|---|
/// | `mod.toml` or a `[game]` | anything | run |
/// | a `[monster]` or a `[status]` | that actor | actor |
/// | an `[item]` | the item and its holder | item |
/// | a `[tile]` | the cell and whoever is on it | cell |
/// | an `[ability]` | its use | user |
/// | a `[field]` | its update | level |
///
/// ```
/// use shiver_sdk::prelude::*;
///
/// /// A status that halves the damage its bearer takes.
/// #[derive(Default, Serialize, Deserialize)]
/// struct Shielded;
///
/// impl Behaviour for Shielded {
///     const TOPICS: &[Topic] = &[Topic::Effect];
///
///     fn before_effect(&mut self, _: &mut Context, effect: &mut Effect) -> Verdict {
///         if let Effect::Damage { amount, .. } = effect {
///             *amount /= 2;
///         }
///         Verdict::Allow
///     }
/// }
/// ```
#[expect(unused_variables, reason = "the names document the default methods")]
pub trait Behaviour: Memory {
    /// What it listens for. The host calls a method only for a topic listed here.
    const TOPICS: &[Topic];

    /// Everyone due has acted. For [`Topic::TurnEnd`]; a tile's is called while someone is on it.
    fn on_turn_end(&mut self, cx: &mut Context) {}

    /// Something happened. For the topic of the same name as the event.
    fn on_event(&mut self, cx: &mut Context, event: &Event) {}

    /// `actor` is about to take `action`, which may be changed or refused. For [`Topic::Action`].
    fn before_action(&mut self, cx: &mut Context, actor: ActorId, action: &mut Action) -> Verdict {
        Verdict::Allow
    }

    /// `effect` is about to land, and may be changed or refused. For [`Topic::Effect`].
    /// An attack's damage is an effect too, and with [`Topic::Dealing`] the attacker hears of it first.
    fn before_effect(&mut self, cx: &mut Context, effect: &mut Effect) -> Verdict {
        Verdict::Allow
    }

    /// Its item or ability is used. For [`Topic::Use`]. A refused use costs nothing.
    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        Verdict::Allow
    }

    /// Its field is to spread, fade or burn, once a turn for all its cells. For [`Topic::Field`].
    fn on_field_turn(&mut self, cx: &mut Context, field: &mut Field) {}
}

/// Whether something may go ahead.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It may, with any changes that were made to it.
    Allow,
    /// It may not. A player whose action this stops is told the reason and keeps the turn.
    Refuse(Text),
}

impl Verdict {
    /// [`Verdict::Refuse`], from any string.
    pub fn refuse(reason: impl Into<Text>) -> Self {
        Self::Refuse(reason.into())
    }

    fn or(self, changed: Option<Choice>) -> Option<Choice> {
        if let Self::Refuse(reason) = self { Some(Choice::Refuse(reason)) } else { changed }
    }
}

/// A field's intensities on the current level. Reading gives them as they were when the hook
/// began, whatever has been set since, so that every cell moves one step at once.
#[derive(Debug, Clone)]
pub struct Field {
    before: Vec<(Pos, u8)>,
    changes: BTreeMap<Pos, u8>,
}

impl Field {
    /// Each cell it covers, with its intensity, in reading order.
    pub fn cells(&self) -> Vec<(Pos, u8)> {
        self.before.clone()
    }

    /// Its intensity at `pos`; 0 where it is absent.
    pub fn at(&self, pos: Pos) -> u8 {
        self.before.binary_search_by_key(&pos, |&(pos, _)| pos).map_or(0, |at| self.before[at].1)
    }

    /// Sets its next intensity at `pos`; 0 clears it. Of several for one cell, the highest stands.
    pub fn set(&mut self, pos: Pos, intensity: u8) {
        let next = self.changes.entry(pos).or_default();
        *next = intensity.max(*next);
    }
}

/// A [`Behaviour`] as an object, so that a module holds one copy of the code that calls them.
trait Listener {
    fn turn_end(&mut self, cx: &mut Context);
    fn event(&mut self, cx: &mut Context, event: &Event);
    fn action(&mut self, cx: &mut Context, actor: ActorId, action: &mut Action) -> Verdict;
    fn effect(&mut self, cx: &mut Context, effect: &mut Effect) -> Verdict;
    fn usage(&mut self, cx: &mut Context, usage: &Usage) -> Verdict;
    fn field(&mut self, cx: &mut Context, field: &mut Field);
    fn memory(&self, before: &[u8]) -> Option<Bytes>;
}

impl<T: Behaviour> Listener for T {
    fn turn_end(&mut self, cx: &mut Context) {
        self.on_turn_end(cx);
    }

    fn event(&mut self, cx: &mut Context, event: &Event) {
        self.on_event(cx, event);
    }

    fn action(&mut self, cx: &mut Context, actor: ActorId, action: &mut Action) -> Verdict {
        self.before_action(cx, actor, action)
    }

    fn effect(&mut self, cx: &mut Context, effect: &mut Effect) -> Verdict {
        self.before_effect(cx, effect)
    }

    fn usage(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        self.on_use(cx, usage)
    }

    fn field(&mut self, cx: &mut Context, field: &mut Field) {
        self.on_field_turn(cx, field);
    }

    fn memory(&self, before: &[u8]) -> Option<Bytes> {
        changed(self, before)
    }
}

pub(crate) fn run_behaviour<T: Behaviour>(view: View, host: &dyn Host) -> Reply {
    let mut part: T = recall(&view.memory.0);
    tell(&mut part, view, host)
}

#[inline(never)]
fn tell(part: &mut dyn Listener, view: View, host: &dyn Host) -> Reply {
    let (mut cx, occasion, memory) = Context::open(view, host);
    let mut choice = None;
    match occasion {
        Occasion::TurnEnd => part.turn_end(&mut cx),
        Occasion::Event(event) => part.event(&mut cx, &event),
        Occasion::Action(actor, before) => {
            let mut action = before.clone();
            let verdict = part.action(&mut cx, actor, &mut action);
            choice = verdict.or((action != before).then_some(Choice::Action(action)));
        }
        Occasion::Effect(before) => {
            let mut effect = before.clone();
            let verdict = part.effect(&mut cx, &mut effect);
            choice = verdict.or((effect != before).then_some(Choice::Effect(effect)));
        }
        Occasion::Use(usage) => {
            cx.agent = Some(usage.user);
            choice = part.usage(&mut cx, &usage).or(None);
        }
        Occasion::Field(before) => {
            let mut field = Field { before, changes: BTreeMap::new() };
            part.field(&mut cx, &mut field);
            let changes = field.changes.iter().map(|(&pos, &intensity)| (pos, intensity));
            let changes: Vec<_> = changes.filter(|&(pos, next)| field.at(pos) != next).collect();
            if let (Some(kind), false) = (cx.own_kind(), changes.is_empty()) {
                cx.request(Effect::set_field(kind.clone(), changes));
            }
        }
        _ => {}
    }
    cx.close(choice, part.memory(&memory))
}
