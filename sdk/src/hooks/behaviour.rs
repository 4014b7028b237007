//! Behaviours: how items, statuses, abilities, tiles, fields and the world itself react.

use super::context::{Context, HookInput};
use super::memory::{Memory, decode_memory, encode_if_changed};
use crate::abi::{Choice, Host, Occasion, Reply, View};
use crate::wire::Bytes;
use crate::{Action, ActorId, Death, Effect, Event, Pos, Text, Topic, Usage};
use std::collections::BTreeMap;

/// Code that reacts to what happens in the game. The struct is its memory. The place where a mod's
/// data lists the behaviour decides what it hears, and what its memory belongs to:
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
    /// The topics that this behaviour listens for. The host calls a method only if its topic is
    /// listed here.
    const TOPICS: &[Topic];

    /// Called at the end of each turn, when everyone who was due has acted. This needs
    /// [`Topic::TurnEnd`]. A tile's behaviour is called only while someone is on the tile.
    fn on_turn_end(&mut self, cx: &mut Context) {}

    /// Called after something has happened. This needs the [`Topic`] with the same name as the
    /// event.
    fn on_event(&mut self, cx: &mut Context, event: &Event) {}

    /// Called when `actor` is about to take `action`. The behaviour may change it or refuse it.
    /// This needs [`Topic::Action`].
    fn before_action(&mut self, cx: &mut Context, actor: ActorId, action: &mut Action) -> Verdict {
        Verdict::Allow
    }

    /// Called when `effect` is about to land. The behaviour may change it or refuse it. This needs
    /// [`Topic::Effect`].
    ///
    /// An attack's damage is an effect too. With [`Topic::Dealing`], the attacker's behaviour hears
    /// of it first.
    fn before_effect(&mut self, cx: &mut Context, effect: &mut Effect) -> Verdict {
        Verdict::Allow
    }

    /// Called when the behaviour's item or ability is used. A refused use costs the user nothing,
    /// and whatever any behaviour asked for because of it is undone. This needs [`Topic::Use`].
    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        Verdict::Allow
    }

    /// Called once a turn, for all the cells of the behaviour's field together, so that it can
    /// spread, fade or burn. This needs [`Topic::Field`].
    fn on_field_turn(&mut self, cx: &mut Context, field: &mut Field) {}

    /// Called when an actor, which may be the player, is about to die. A refusal averts the death,
    /// and leaves the actor with at least 1 hit point. This needs [`Topic::Death`].
    fn before_death(&mut self, cx: &mut Context, death: &Death) -> Verdict {
        Verdict::Allow
    }

    /// Returns lines to add to what the player reads on looking at `pos`, which is in sight. It is
    /// called for the cell, and for what the player knows to be there. It cannot request effects.
    /// This needs [`Topic::Look`].
    fn on_look(&self, cx: &Context, pos: Pos) -> Vec<Text> {
        Vec::new()
    }
}

/// A behaviour's decision on whether an action, an effect, a use or a death may go ahead.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It goes ahead, with any changes that the behaviour made to it.
    Allow,
    /// It does not happen. If this stops the player's action, the player is told the reason and
    /// keeps the turn.
    Refuse(Text),
}

impl Verdict {
    /// Makes a [`Verdict::Refuse`] from any kind of string.
    pub fn refuse(reason: impl Into<Text>) -> Self {
        Self::Refuse(reason.into())
    }

    fn into_choice(self) -> Option<Choice> {
        match self {
            Self::Refuse(reason) => Some(Choice::Refuse(reason)),
            Self::Allow => None,
        }
    }
}

/// A field's intensities on the current level. Reading gives them as they were when the hook
/// began, whatever has been set since, so that every cell moves one step at once.
#[derive(Debug, Clone)]
pub struct Field {
    /// The intensities when the hook began, sorted by cell.
    before: Vec<(Pos, u8)>,
    /// The intensities that the hook has set.
    changes: BTreeMap<Pos, u8>,
}

impl Field {
    /// Each cell it covers, with its intensity, in reading order.
    pub fn cells(&self) -> Vec<(Pos, u8)> {
        self.before.clone()
    }

    /// The field's intensity at `pos`, which is 0 where the field is absent.
    pub fn at(&self, pos: Pos) -> u8 {
        let Ok(index) = self.before.binary_search_by_key(&pos, |&(cell, _)| cell) else { return 0 };
        let (_, intensity) = self.before[index];
        intensity
    }

    /// Sets the intensity that `pos` will have after this hook, where 0 clears it. If one cell is
    /// set several times, the highest intensity wins.
    pub fn set(&mut self, pos: Pos, intensity: u8) {
        let next = self.changes.entry(pos).or_default();
        *next = intensity.max(*next);
    }
}

/// The methods of [`Behaviour`] as a trait object, so that a module holds one copy of the code that
/// calls them, however many behaviours it has.
trait DynBehaviour {
    fn call_on_turn_end(&mut self, cx: &mut Context);
    fn call_on_event(&mut self, cx: &mut Context, event: &Event);
    fn call_before_action(
        &mut self,
        cx: &mut Context,
        actor: ActorId,
        action: &mut Action,
    ) -> Verdict;
    fn call_before_effect(&mut self, cx: &mut Context, effect: &mut Effect) -> Verdict;
    fn call_on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict;
    fn call_on_field_turn(&mut self, cx: &mut Context, field: &mut Field);
    fn call_before_death(&mut self, cx: &mut Context, death: &Death) -> Verdict;
    fn call_on_look(&self, cx: &Context, pos: Pos) -> Vec<Text>;
    fn changed_memory(&self, before: &[u8]) -> Option<Bytes>;
}

impl<T: Behaviour> DynBehaviour for T {
    fn call_on_turn_end(&mut self, cx: &mut Context) {
        self.on_turn_end(cx);
    }

    fn call_on_event(&mut self, cx: &mut Context, event: &Event) {
        self.on_event(cx, event);
    }

    fn call_before_action(
        &mut self,
        cx: &mut Context,
        actor: ActorId,
        action: &mut Action,
    ) -> Verdict {
        self.before_action(cx, actor, action)
    }

    fn call_before_effect(&mut self, cx: &mut Context, effect: &mut Effect) -> Verdict {
        self.before_effect(cx, effect)
    }

    fn call_on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        self.on_use(cx, usage)
    }

    fn call_on_field_turn(&mut self, cx: &mut Context, field: &mut Field) {
        self.on_field_turn(cx, field);
    }

    fn call_before_death(&mut self, cx: &mut Context, death: &Death) -> Verdict {
        self.before_death(cx, death)
    }

    fn call_on_look(&self, cx: &Context, pos: Pos) -> Vec<Text> {
        self.on_look(cx, pos)
    }

    fn changed_memory(&self, before: &[u8]) -> Option<Bytes> {
        encode_if_changed(self, before)
    }
}

pub(crate) fn run_behaviour<T: Behaviour>(view: View, host: &dyn Host) -> Reply {
    let mut behaviour: T = decode_memory(&view.memory.0);
    run_dyn_behaviour(&mut behaviour, view, host)
}

#[inline(never)]
fn run_dyn_behaviour(behaviour: &mut dyn DynBehaviour, view: View, host: &dyn Host) -> Reply {
    let HookInput { context: mut cx, occasion, memory } = HookInput::new(view, host);
    let choice = match occasion {
        Occasion::TurnEnd => {
            behaviour.call_on_turn_end(&mut cx);
            None
        }
        Occasion::Event(event) => {
            behaviour.call_on_event(&mut cx, &event);
            None
        }
        Occasion::Action(actor, original) => {
            let mut action = original.clone();
            match behaviour.call_before_action(&mut cx, actor, &mut action) {
                Verdict::Refuse(reason) => Some(Choice::Refuse(reason)),
                Verdict::Allow if action != original => Some(Choice::Action(action)),
                Verdict::Allow => None,
            }
        }
        Occasion::Effect(original) => {
            let mut effect = original.clone();
            let verdict = behaviour.call_before_effect(&mut cx, &mut effect);
            cx.reply.borrow_mut().is_certain = !cx.has_used_dice();
            match verdict {
                Verdict::Refuse(reason) => Some(Choice::Refuse(reason)),
                Verdict::Allow if effect != original => Some(Choice::Effect(effect)),
                Verdict::Allow => None,
            }
        }
        Occasion::Use(usage) => {
            cx.damage_dealer = Some(usage.user);
            let verdict = behaviour.call_on_use(&mut cx, &usage);
            cx.reply.borrow_mut().is_certain = !cx.has_used_dice();
            verdict.into_choice()
        }
        Occasion::Death(death) => behaviour.call_before_death(&mut cx, &death).into_choice(),
        Occasion::Look(pos) => Some(Choice::Lines(behaviour.call_on_look(&cx, pos))),
        Occasion::Field(before) => {
            let mut field = Field { before, changes: BTreeMap::new() };
            behaviour.call_on_field_turn(&mut cx, &mut field);
            request_field_changes(&cx, &field);
            None
        }
        // The other occasions are for other roles.
        _ => None,
    };
    cx.into_reply(choice, behaviour.changed_memory(&memory))
}

/// Requests one effect for all the cells of `field` whose intensity has changed, if there are any.
fn request_field_changes(cx: &Context, field: &Field) {
    let mut changed_cells = Vec::new();
    for (&pos, &intensity) in &field.changes {
        if field.at(pos) != intensity {
            changed_cells.push((pos, intensity));
        }
    }
    if let Some(kind) = cx.own_kind()
        && !changed_cells.is_empty()
    {
        cx.request(Effect::set_field(kind.clone(), changed_cells));
    }
}
