//! Makes one sentence of a decision: who made it, what was chosen, and what was asked for.

use super::wording::{Wording, quoted};
use crate::rules::answer_text;
use crate::words::{counted, listed};
use crate::world::{Call, Fault, World};
use shiver_sdk::abi::{Choice, Layout, Occasion, Page};
use shiver_sdk::{Action, ActorId, AttackTable, Effect, Event, Refusal, Text};

/// A sentence is cut to this many bytes, as any text is.
const MAX_SENTENCE_BYTES: usize = 8192;

/// Such as "The brute #4 chose to wait and threaten (3, 1) for 1 turn."
pub fn describe_reply(
    world: &World,
    call: &Call,
    choice: Option<&Choice>,
    effects: &[&Effect],
) -> String {
    let (subject, mut wording) = subject_of(world, call);
    let mut requests = Vec::new();
    let mut length = 0;
    for effect in effects {
        if length > MAX_SENTENCE_BYTES {
            break;
        }
        let request = wording.effect(effect);
        length += request.len();
        requests.push(request);
        wording.learn_new_name(effect);
    }

    let answer = match (&call.occasion, choice) {
        (Some(Occasion::Action(actor, action)), _) => {
            Some(verdict_on_action(&wording, *actor, action, choice))
        }
        (Some(Occasion::Effect(effect)), _) => Some(verdict_on_effect(&wording, effect, choice)),
        (Some(Occasion::Death(death)), _) => {
            let actor = wording.target(death.actor);
            Some(if choice.is_some() {
                format!("saved {actor} from death")
            } else {
                format!("let {actor} die")
            })
        }
        (Some(Occasion::Attack(attack)), Some(Choice::Table(table))) => {
            let (attacker, target) =
                (wording.target(attack.attacker), wording.target(attack.target));
            Some(format!("gave {attacker} against {target} {}", odds_of(table)))
        }
        (Some(Occasion::Effort(effort)), Some(Choice::Number(ticks))) => {
            let actor = wording.target(effort.actor);
            Some(format!("gave {actor} {ticks} ticks to {}", wording.action(&effort.action)))
        }
        (Some(Occasion::Notice(notice)), Some(Choice::Number(chance))) => {
            let noticed = notice.target.filter(|_| notice.noise.is_none());
            let noticed = noticed.map_or("a noise".into(), |target| wording.target(target));
            Some(format!(
                "gave {} a chance of {chance}% to notice {noticed}",
                wording.target(notice.observer)
            ))
        }
        (_, Some(Choice::Action(action))) => {
            // An action and the effects that go with it make one list.
            requests.insert(0, wording.action(action));
            return sentence(&format!("{subject} chose to {}", listed(&requests)));
        }
        (_, Some(choice)) => Some(answer(&wording, choice)),
        (_, None) => None,
    };
    let predicate = match answer {
        Some(answer) if requests.is_empty() => answer,
        Some(answer) => format!("{answer}, and asked to {}", listed(&requests)),
        None if requests.is_empty() => "asked for nothing".into(),
        None => format!("asked to {}", listed(&requests)),
    };
    sentence(&format!("{subject} {predicate}"))
}

/// The sentence that follows a decision which has a thought.
pub fn describe_thought(thought: &Text) -> String {
    sentence(&format!("It thought {}", quoted(thought)))
}

/// The fault's detail ends the line as it is, since that is often a place in the mod's source.
pub fn describe_fault(world: &World, call: &Call, fault: &Fault) -> String {
    let (subject, _) = subject_of(world, call);
    let cause = fault.cause.name();
    one_line(&format!("The code of {subject} had a fault ({cause}): {}", fault.detail))
}

/// A hook that was not called, and the choice that was made in its place.
pub fn describe_benched(world: &World, call: &Call, choice: Option<&Choice>) -> String {
    let (subject, wording) = subject_of(world, call);
    let result = match choice {
        Some(Choice::Action(action)) => format!("had to {}", wording.action(action)),
        _ => "did nothing".into(),
    };
    sentence(&format!("The code of {subject} was benched, so it {result}"))
}

/// An action that no hook chose, such as "You chose to move east."
pub fn describe_action(world: &World, actor: ActorId, action: &Action) -> String {
    let wording = Wording { subject: Some(actor), ..Wording::new(world) };
    sentence(&format!("{} chose to {}", wording.actor(actor), wording.action(action)))
}

/// Such as "The rat #3 could not move west, because the way was blocked."
pub fn describe_refusal(
    world: &World,
    actor: ActorId,
    action: &Action,
    refusal: &Refusal,
) -> String {
    let wording = Wording { subject: Some(actor), ..Wording::new(world) };
    let subject = wording.actor(actor);
    let reason = wording.refusal(refusal);
    sentence(&format!("{subject} could not {}, because {reason}", wording.action(action)))
}

pub fn describe_console_command(world: &World, effect: &Effect) -> String {
    sentence(&format!("The debug console was used to {}", Wording::new(world).effect(effect)))
}

/// Whom or what a hook was called for, and the wording for the rest of its sentence.
fn subject_of<'a>(world: &'a World, call: &Call) -> (String, Wording<'a>) {
    let owner = &call.owner;
    let defs = &world.defs;
    let mut wording = Wording { owner: owner.actor, ..Wording::new(world) };
    if let Some(Occasion::Event(event)) = &call.occasion
        && let Event::Died { actor, .. } = &**event
    {
        wording.absent.insert(actor.id.0, defs.monsters.noun(&actor.kind));
    }

    let is_encounter = call.hook.contains("encounter");
    let subject = match (&owner.kind, owner.actor, owner.item, owner.cell) {
        _ if world.game.rules.as_deref() == Some(&call.part) => "the rules".into(),
        (Some(kind), ..) if is_encounter => {
            format!("the encounter {}", quoted(&defs.encounters.name(kind)))
        }
        (Some(kind), _, Some(item), _) => {
            wording.absent.insert(item.0, defs.items.noun(kind));
            wording.item(item)
        }
        (Some(kind), _, _, Some(pos)) => format!("{} at {pos}", defs.tiles.noun(kind).the()),
        (Some(kind), None, ..) => defs.fields.noun(kind).the(),
        (Some(kind), Some(user), ..) if matches!(call.occasion, Some(Occasion::Use(_))) => {
            format!("{} ability {}", wording.possessive(user), quoted(&defs.abilities.name(kind)))
        }
        (Some(kind), Some(bearer), ..) if is_status_of(world, kind, bearer) => {
            format!("{} status {}", wording.possessive(bearer), quoted(&defs.statuses.name(kind)))
        }
        (Some(_), Some(actor), ..) => {
            format!("{} behaviour `{}`", wording.possessive(actor), call.part.name())
        }
        (None, Some(actor), ..) => {
            wording.subject = Some(actor);
            wording.actor(actor)
        }
        (None, None, ..) => format!("`{}`", call.part),
    };
    (subject, wording)
}

/// A status and a monster may have the same id.
fn is_status_of(world: &World, kind: &str, bearer: ActorId) -> bool {
    let is_own_kind = world.actor(bearer).is_some_and(|actor| *actor.kind == *kind);
    !is_own_kind && world.defs.statuses.get_even_if_absent(kind).is_some()
}

fn verdict_on_action(
    wording: &Wording,
    actor: ActorId,
    action: &Action,
    choice: Option<&Choice>,
) -> String {
    let actor = wording.target(actor);
    let action = wording.action(action);
    match choice {
        Some(Choice::Refuse(reason)) => {
            format!("refused to let {actor} {action}{}", saying(reason))
        }
        Some(Choice::Action(other)) => {
            format!("made {actor} {} rather than {action}", wording.action(other))
        }
        _ => format!("let {actor} {action}"),
    }
}

fn verdict_on_effect(wording: &Wording, effect: &Effect, choice: Option<&Choice>) -> String {
    let attempt = format!("an attempt to {}", wording.effect(effect));
    match choice {
        Some(Choice::Refuse(reason)) => format!("stopped {attempt}{}", saying(reason)),
        Some(Choice::Effect(other)) => {
            format!("changed {attempt} into one to {}", wording.effect(other))
        }
        _ => format!("allowed {attempt}"),
    }
}

/// What a hook answered, in words that can follow its subject.
fn answer(wording: &Wording, choice: &Choice) -> String {
    match choice {
        Choice::Action(action) => format!("chose to {}", wording.action(action)),
        Choice::Effect(effect) => format!("chose to {}", wording.effect(effect)),
        Choice::Refuse(reason) => format!("refused{}", saying(reason)),
        Choice::Level(layout) => laid_out(layout),
        Choice::Page(page) => showed(page),
        Choice::Option(option) => format!("chose the option `{option}`"),
        Choice::Input(answer) => format!("answered {}", answer_text(wording.world, answer)),
        Choice::Lines(lines) => format!("added {} to look", counted(lines.len(), "line")),
        Choice::Table(table) => format!("gave {}", odds_of(table)),
        Choice::Number(number) => format!("answered {number}"),
        Choice::Unknown => "gave an unknown answer".into(),
    }
}

/// A recording is untrusted, so its table may have any rows and weights.
fn odds_of(table: &AttackTable) -> String {
    let mut total = 0.0;
    let mut landed = 0.0;
    let mut damage = 0.0;
    let mut most = 0;
    for row in &table.rows {
        let weight = row.weight as f64;
        total += weight;
        if row.strike.landed() {
            landed += weight;
            damage += weight * f64::from(row.damage);
            most = most.max(row.damage);
        }
    }
    let percent = 100.0 * landed / total.max(1.0);
    let mean = damage / landed.max(1.0);
    format!("a chance of {percent:.1}% to hit, for {mean:.2} on average and {most} at most")
}

fn saying(reason: &str) -> String {
    if reason.is_empty() { String::new() } else { format!(", saying {}", quoted(reason)) }
}

fn laid_out(layout: &Layout) -> String {
    let bounds = layout.cells.bounds();
    let size = format!("{} × {} cells", bounds.width, bounds.height);
    let monsters = counted(layout.monsters.len(), "monster");
    let items = counted(layout.items.len(), "item");
    format!("laid out a level of {size}, with {monsters} and {items}")
}

fn showed(page: &Page) -> String {
    let mut options = Vec::new();
    for option in &page.options {
        let text = quoted(&option.text);
        options.push(match &option.unavailable {
            Some(reason) => format!("{text} (unavailable: {reason})"),
            None => text,
        });
    }
    let text = quoted(&format!("{} {}", page.result, page.text));
    if options.is_empty() {
        format!("ended with the words {text}")
    } else {
        format!("said {text} and offered {}", listed(&options))
    }
}

/// Gives `words` a capital, and a full stop unless they end in a quoted sentence.
fn sentence(words: &str) -> String {
    let is_closed = words.strip_suffix('”').is_some_and(|words| words.ends_with(['.', '!', '?']));
    let stop = if is_closed { "" } else { "." };
    let mut letters = words.chars();
    let capital: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    one_line(&format!("{capital}{}{stop}", letters.as_str()))
}

fn one_line(text: &str) -> String {
    Text::clipped(text).replace('\n', " ")
}
