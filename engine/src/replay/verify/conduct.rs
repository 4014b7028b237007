//! What a hook did, in a form that can be compared and told.

use crate::world::{Call, Fault, WorldEvent};
use shiver_sdk::abi::{Choice, Reply};
use shiver_sdk::{Action, ActorId, Effect, Place};
use std::fmt;

#[derive(Debug, Clone)]
pub enum Conduct {
    Replied(Reply),
    Faulted(Fault),
    /// It was not called, and this was done instead.
    Benched(Option<Choice>),
}

impl Conduct {
    /// The call that the first of `events` records, if it does, and what came of it.
    pub fn recorded(events: &[WorldEvent]) -> Option<(&Call, Self)> {
        Some(match events.first()? {
            WorldEvent::Decided(it) => {
                let (choice, effects, thought) =
                    (it.choice.clone(), it.effects.clone(), it.thought.clone());
                (&it.call, Self::Replied(Reply { choice, effects, thought, memory: None }))
            }
            WorldEvent::Faulted { fault, call } => {
                (call.as_ref()?, Self::Faulted((**fault).clone()))
            }
            WorldEvent::Benched(call) => {
                let thinking =
                    events.iter().take_while(|event| !matches!(event, WorldEvent::Acted { .. }));
                let instead =
                    thinking.filter(|_| call.thinker().is_some() && call.askers.is_empty());
                let mut choices = instead.filter_map(|event| match event {
                    WorldEvent::Decided(it)
                        if it.call.thinker().is_some() && it.call.askers.is_empty() =>
                    {
                        it.choice.clone()
                    }
                    _ => None,
                });
                (call, Self::Benched(choices.next()))
            }
            _ => return None,
        })
    }

    /// Whether a player could tell `now` from this. What a mod stores or thinks is its own affair.
    pub fn differs_from(&self, now: &Self, call: &Call) -> bool {
        match (self, now) {
            (Self::Faulted(was), Self::Faulted(now)) => was.cause != now.cause,
            (Self::Benched(_), Self::Faulted(_)) => false,
            (Self::Faulted(_), _) | (_, Self::Faulted(_)) => true,
            _ => self.deeds(call) != now.deeds(call),
        }
    }

    fn deeds(&self, call: &Call) -> (Option<Choice>, Vec<&Effect>) {
        let (mut choice, effects) = match self {
            Self::Replied(reply) => (reply.choice.clone(), &reply.effects[..]),
            Self::Benched(instead) => (instead.clone(), &[][..]),
            Self::Faulted(_) => (None, &[][..]),
        };
        if let Some(Choice::Page(page)) = &mut choice {
            page.options.iter_mut().for_each(|offer| offer.value.0.clear());
        }
        let waiting = call.thinker().map(|_| Choice::Action(Action::Wait));
        (
            choice.or(waiting),
            effects.iter().filter(|it| !matches!(it, Effect::Store { .. })).collect(),
        )
    }

    pub fn words(&self, call: &Call) -> String {
        let (choice, effects) = self.deeds(call);
        let deeds = choice
            .iter()
            .map(|it| Told(it).to_string())
            .chain(effects.iter().map(|it| Told(*it).to_string()));
        let deeds: Vec<String> = deeds.collect();
        let deeds = if deeds.is_empty() { "nothing".into() } else { deeds.join("; ") };
        let words = match self {
            Self::Faulted(fault) => format!("fault ({}): {}", fault.cause.words().0, fault.detail),
            Self::Benched(_) => format!("benched, so {deeds}"),
            Self::Replied(Reply { thought: Some(thought), .. }) if !thought.text.is_empty() => {
                format!("{deeds} ({})", thought.text)
            }
            Self::Replied(_) => deeds,
        };
        shiver_sdk::Text::clipped(&words).replace('\n', " ")
    }
}

/// Something in a few words.
pub struct Told<'a, T>(pub &'a T);

/// `PickUp(ItemId(4))` as `pick up 4`, for what has no better words.
fn plainly(value: &impl fmt::Debug) -> String {
    let mut words = String::new();
    let debug = ["ActorId", "ItemId", "Some", "Pos"]
        .iter()
        .fold(format!("{value:?}"), |it, name| it.replace(name, ""));
    for c in debug.chars() {
        words.extend((c.is_uppercase() || "(){}".contains(c)).then_some(' '));
        words.extend((!"(){}".contains(c)).then_some(c.to_ascii_lowercase()));
    }
    words.split_whitespace().collect::<Vec<_>>().join(" ").replace(" ,", ",")
}

impl fmt::Display for Told<'_, ActorId> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self.0 == ActorId::PLAYER { f.write_str("the player") } else { self.0.fmt(f) }
    }
}

impl fmt::Display for Told<'_, Action> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Action::Attack(target) => write!(f, "attack {}", Told(target)),
            Action::Ability(ability, Some(pos)) => write!(f, "use {ability} at {pos}"),
            Action::Ability(ability, None) => write!(f, "use {ability}"),
            Action::Throw(item, pos) => write!(f, "throw {item} at {pos}"),
            other => f.write_str(&plainly(other)),
        }
    }
}

impl fmt::Display for Told<'_, Effect> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Effect::Damage { target, amount, kind, .. } => {
                write!(f, "damage {} by {amount}", Told(target))?;
                kind.iter().try_for_each(|kind| write!(f, " {kind}"))
            }
            Effect::Heal { target, amount, .. } => write!(f, "heal {} by {amount}", Told(target)),
            Effect::ChangeStat { target, stat, by, .. } => {
                write!(f, "{by:+} {stat} for {}", Told(target))
            }
            Effect::Spawn { spawn, .. } => write!(f, "spawn {} at {}", spawn.kind, spawn.pos),
            Effect::Give { kind, to: Place::Carried(to), .. } => {
                write!(f, "give {kind} to {}", Told(to))
            }
            Effect::SetTile { pos, cell, .. } => write!(f, "make {pos} {}", cell.tile),
            Effect::Say { message, .. } => write!(f, "say {:?}", message.template),
            other => f.write_str(&plainly(other)),
        }
    }
}

impl fmt::Display for Told<'_, Choice> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Choice::Action(action) => Told(action).fmt(f),
            Choice::Effect(effect) => write!(f, "change it to {}", Told(&**effect)),
            Choice::Refuse(reason) => write!(f, "refuse with {reason:?}"),
            Choice::Level(layout) => {
                let (monsters, items) = (layout.monsters.len(), layout.items.len());
                let sum = crc32fast::hash(&shiver_sdk::wire::encode(layout));
                write!(f, "lay out level {sum:08x}, with {monsters} monsters and {items} items")
            }
            Choice::Page(page) => {
                write!(f, "tell {:?}", format!("{} {}", page.result, page.text).trim())?;
                page.options.iter().try_for_each(|it| write!(f, " [{}] {}", it.id, it.text))
            }
            Choice::Option(_) | Choice::Unknown => f.write_str("something unknown"),
        }
    }
}
