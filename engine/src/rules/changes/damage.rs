//! Damage, and how the player's log tells of it.

use super::actors::{expose, wake};
use super::death::{Dying, name_of_owner};
use super::state::Changes;
use crate::rules::event_log::EventLog;
use crate::world::{Actor, Tone, Word, World, WorldEvent};
use shiver_sdk::abi::Owner;
use shiver_sdk::{ActorId, DamageSource, Event, Id, Text};

/// A damage type's name is cut to this many characters in the log.
const MAX_TYPE_NAME: usize = 60;

/// Damage that every behaviour concerned has let through.
pub struct Hit<'a> {
    pub target: ActorId,
    /// How much, before resistance.
    pub amount: i32,
    /// Its damage type.
    pub kind: Option<Id>,
    /// Who is answerable.
    pub dealer: Option<ActorId>,
    pub source: DamageSource,
    pub telling: Telling<'a>,
}

/// How the log tells of damage.
#[derive(Clone, Copy)]
pub enum Telling<'a> {
    /// With the line of an attack.
    Attack(CombatMessage<'a>),
    /// As an effect from a hook that was called for this owner.
    Effect(&'a Owner),
}

/// A line for the log in which `{a}` is the actor, `{b}` its target and `{n}` the damage.
#[derive(Clone, Copy)]
pub struct CombatMessage<'a> {
    pub actor: ActorId,
    pub template: &'a str,
    /// The attack's roll, for `{roll}`.
    pub roll: Option<i32>,
}

impl CombatMessage<'_> {
    /// Adds the line to the log, unless the player sees neither actor.
    pub fn say(self, log: &mut EventLog, target: ActorId, amount: i32) {
        let actor_word = log.actor_word(self.actor);
        let target_word = log.actor_word(target);
        if actor_word == Word::Unseen && target_word == Word::Unseen {
            return;
        }
        let tone = if amount > 0 && target == ActorId::PLAYER {
            Tone::Bad
        } else if amount > 0 && self.actor == ActorId::PLAYER {
            Tone::Good
        } else {
            Tone::Plain
        };
        let words = [("a", actor_word), ("b", target_word), ("n", Word::Number(amount))];
        let roll = self.roll.filter(|_| self.template.contains("{roll"));
        let roll_word = roll.map(|roll| ("roll", Word::Number(roll)));
        log.say(tone, self.template, words.into_iter().chain(roll_word));
    }
}

/// What `target` takes of `amount` after its resistance to the damage type `kind`.
pub fn after_resistance(world: &World, target: &Actor, amount: i32, kind: Option<&Id>) -> i32 {
    let mut percent = 0;
    if let Some(kind) = kind
        && let Some(def) = world.defs.damages.get_even_if_absent(kind)
        && let Some(stat) = &def.resisted_by
    {
        percent = world.stat(target, stat).unwrap_or(0).clamp(-900, 100);
    }
    (i64::from(amount) * i64::from(100 - percent) / 100) as i32
}

/// Takes hit points from the hit's target. Returns its death, if it has none left.
#[must_use]
pub fn deal_damage(changes: &mut Changes, hit: Hit) -> Option<Dying> {
    let world = changes.world();
    let target = world.actor(hit.target)?;
    if changes.log.is_over() {
        return None;
    }
    let mut amount = after_resistance(world, target, hit.amount, hit.kind.as_ref());
    if changes.spares_player && target.is_player() {
        amount = amount.min((target.hp - 1).max(0));
    }
    let is_fatal = amount >= target.hp.max(1);
    let type_name = hit.kind.as_ref().map(|kind| world.defs.damages.name(kind));

    expose(&mut changes.log, hit.target);
    report_hit(&mut changes.log, &hit, amount, type_name.as_ref());
    if amount > 0 {
        let source = source_kind(changes.world(), &hit);
        changes.log.emit(WorldEvent::Damaged { actor: hit.target, amount, source });
        changes.announce(Event::damaged(hit.target, amount, hit.kind, hit.dealer, hit.source));
    }
    if !is_fatal {
        wake(&mut changes.log, hit.target);
        return None;
    }
    let cause = cause_of_death(changes.world(), hit.telling, type_name);
    Some(Dying::new(hit.target, hit.dealer, hit.source, cause))
}

fn report_hit(log: &mut EventLog, hit: &Hit, amount: i32, type_name: Option<&Text>) {
    if let Telling::Attack(message) = hit.telling {
        message.say(log, hit.target, amount);
        return;
    }
    if amount == 0 {
        return;
    }
    let template = match type_name {
        Some(name) => {
            let name: String = name.chars().take(MAX_TYPE_NAME).collect();
            &format!("{{b}} {{b:take|takes}} {{n}} {name} damage.")
        }
        None => "{b} {b:take|takes} {n} damage.",
    };
    CombatMessage { actor: hit.target, template, roll: None }.say(log, hit.target, amount);
}

/// The definition that a hit is put down to: its dealer's kind, or else the kind of thing whose
/// behaviour asked for it, or else its damage type.
fn source_kind(world: &World, hit: &Hit) -> Option<Id> {
    if let Some(dealer) = hit.dealer.and_then(|id| world.actor(id)) {
        return Some(dealer.kind.clone());
    }
    if let Telling::Effect(owner) = hit.telling
        && let Some(kind) = &owner.kind
    {
        return Some(kind.clone());
    }
    hit.kind.clone()
}

fn cause_of_death(world: &World, telling: Telling, type_name: Option<Text>) -> Option<Text> {
    let Telling::Effect(owner) = telling else { return type_name };
    // A status's name is an adjective, so "killed by fire" reads better than "killed by burning".
    let statuses = &world.defs.statuses;
    let is_status =
        owner.kind.as_ref().is_some_and(|kind| statuses.get_even_if_absent(kind).is_some());
    if is_status && type_name.is_some() {
        return type_name;
    }
    name_of_owner(world, owner).or(type_name)
}
