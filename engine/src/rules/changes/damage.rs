//! Damage and death, and how the player's log tells of them.

use super::actors::{expose, remove_actor, wake};
use super::items::make_item;
use super::run::end_run;
use super::state::Changes;
use crate::content::BuiltinStat;
use crate::rules::event_log::EventLog;
use crate::world::{Actor, LogLine, Tone, Word, World, WorldEvent};
use shiver_sdk::abi::Owner;
use shiver_sdk::facts::Facts;
use shiver_sdk::{ActorId, Event, Id, ItemId, Text};

/// A damage type's name is cut to this many characters in the log.
const MAX_TYPE_NAME: usize = 60;

/// Damage that every behaviour concerned has let through.
pub struct Hit<'a> {
    pub target: ActorId,
    /// How much, before resistance.
    pub amount: i32,
    /// Its damage type.
    pub kind: Option<Id>,
    /// Who gets the credit.
    pub dealer: Option<ActorId>,
    pub source: HitSource<'a>,
}

/// What damage came from, which decides how the log tells of it.
#[derive(Clone, Copy)]
pub enum HitSource<'a> {
    Attack(CombatMessage<'a>),
    /// An effect from a hook that was called for this owner.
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

/// Takes hit points from the hit's target. Returns the experience that the player has earned by it.
#[must_use]
pub fn deal_damage(changes: &mut Changes, hit: Hit) -> i32 {
    let world = changes.world();
    let Some(target) = world.actor(hit.target) else { return 0 };
    if changes.log.is_over() {
        return 0;
    }
    let mut amount = after_resistance(world, target, hit.amount, hit.kind.as_ref());
    if changes.spares_player && target.is_player() {
        amount = amount.min((target.hp - 1).max(0));
    }
    let is_fatal = amount >= target.hp.max(1);
    let experience = target.builtin_stat(BuiltinStat::Exp);
    let type_name = hit.kind.as_ref().map(|kind| world.defs.damages.name(kind));

    expose(&mut changes.log, hit.target);
    report_hit(&mut changes.log, &hit, amount, type_name.as_ref());
    if amount > 0 {
        let source = source_kind(changes.world(), &hit);
        changes.log.emit(WorldEvent::Damaged { actor: hit.target, amount, source });
        changes.announce(Event::damaged(hit.target, amount, hit.kind, hit.dealer));
    }
    if !is_fatal {
        wake(&mut changes.log, hit.target);
        return 0;
    }

    let cause = cause_of_death(changes.world(), hit.source, type_name);
    kill(changes, hit.target, hit.dealer, cause);
    let is_players_kill = hit.dealer == Some(ActorId::PLAYER) && hit.target != ActorId::PLAYER;
    if is_players_kill { experience } else { 0 }
}

fn report_hit(log: &mut EventLog, hit: &Hit, amount: i32, type_name: Option<&Text>) {
    if let HitSource::Attack(message) = hit.source {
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
    if let HitSource::Effect(owner) = hit.source
        && let Some(kind) = &owner.kind
    {
        return Some(kind.clone());
    }
    hit.kind.clone()
}

fn cause_of_death(world: &World, source: HitSource, type_name: Option<Text>) -> Option<Text> {
    let HitSource::Effect(owner) = source else { return type_name };
    // A status's name is an adjective, so "killed by fire" reads better than "killed by burning".
    let statuses = &world.defs.statuses;
    let is_status =
        owner.kind.as_ref().is_some_and(|kind| statuses.get_even_if_absent(kind).is_some());
    if is_status && type_name.is_some() {
        return type_name;
    }
    name_of_owner(world, owner).or(type_name)
}

/// The name of the definition whose behaviour did something.
pub fn name_of_owner(world: &World, owner: &Owner) -> Option<Text> {
    let kind = owner.kind.as_ref()?;
    let defs = &world.defs;
    if world.encounters.open.as_ref().is_some_and(|open| open.trigger.encounter == *kind) {
        return Some(defs.encounters.name(kind));
    }
    let about = if owner.cell.is_some() {
        defs.tiles.get_even_if_absent(kind).map(|def| &def.about)
    } else if owner.item.is_some() {
        defs.items.get_even_if_absent(kind).map(|def| &def.about)
    } else if owner.actor.is_none() {
        defs.fields.get_even_if_absent(kind).map(|def| &def.about)
    } else if let Some(status) = defs.statuses.get_even_if_absent(kind) {
        Some(&status.about)
    } else {
        defs.monsters.get_even_if_absent(kind).map(|def| &def.about)
    };
    match about {
        Some(about) => Some(about.name.clone()),
        None => Some(defs.abilities.name(kind)),
    }
}

/// Kills an actor. The player's death ends the run, and names `killer`, or else `cause`.
pub fn kill(changes: &mut Changes, id: ActorId, killer: Option<ActorId>, cause: Option<Text>) {
    let world = changes.world();
    let Some(actor) = world.actor(id) else { return };
    let Some(as_last_seen) = world.describe_actor(id, ActorId::PLAYER) else { return };
    if actor.is_player() {
        kill_player(&mut changes.log, killer, cause);
        return;
    }
    let corpse = if actor.def.corpse { world.game.corpse.as_deref().cloned() } else { None };
    let kind = actor.kind.clone();
    let pos = actor.pos;

    changes.log.say_if_seen(id, "{a} dies.", []);
    changes.announce(Event::died(as_last_seen, killer));
    remove_actor(changes, id);
    if let Some(corpse) = corpse {
        let item = ItemId(changes.log.reserve_ids(1));
        make_item(changes, item, corpse, pos.into(), Some(kind));
    }
}

fn kill_player(log: &mut EventLog, killer: Option<ActorId>, cause: Option<Text>) {
    let cause = match killer.and_then(|id| log.world().actor(id)) {
        Some(killer) if !killer.is_player() => Some(with_article(&killer.def.about.name)),
        _ => cause.map(|cause| cause.to_string()),
    };
    let template = match cause {
        Some(_) => "{a} {a:were|was} killed by {cause}.",
        None => "{a} died.",
    };
    let words = vec![
        ("a".into(), log.actor_word(ActorId::PLAYER)),
        ("cause".into(), Word::Plain(Text::clipped(&cause.unwrap_or_default()))),
    ];
    let line = LogLine { template: template.into(), words, ..LogLine::default() };
    end_run(log, false, Text::clipped(&line.to_string()));
}

fn with_article(name: &str) -> String {
    match name.chars().next() {
        Some('a' | 'e' | 'i' | 'o' | 'u') => format!("an {name}"),
        Some(first) if first.is_uppercase() => name.into(),
        _ => format!("a {name}"),
    }
}
