//! Writes the lines that tell what an actor perceived, decided and remembered in one turn.

use super::verify::{CallRerunner, InWords, RecordedCall};
use crate::world::World;
use cbor4ii::core::Value;
use cbor4ii::core::dec::Decode;
use cbor4ii::core::utils::SliceReader;
use shiver_sdk::facts::perceive;
use shiver_sdk::{ActorId, Scope, Text};

/// All that can be told of one actor in one turn.
pub type Inspection = Vec<InspectionSection>;

pub struct InspectionSection {
    pub heading: String,
    pub lines: Vec<String>,
}

/// What a hook perceived and did, and what comes of making its call again.
pub fn describe_call(recorded: &RecordedCall, rerunner: &CallRerunner) -> Vec<String> {
    let call = recorded.call;
    let mut lines = describe_perception(recorded);
    lines.push(format!("did: {}", recorded.outcome.describe(call)));

    match recorded.rerun_with(rerunner) {
        Ok(rerun) => {
            if recorded.outcome.differs_from(&rerun.outcome, call) {
                lines.push(format!("does now: {}", rerun.outcome.describe(call)));
            }
            lines.push(format!("fuel: {}", rerun.fuel));
            for line in &rerun.logs {
                lines.push(format!("log: {line}"));
            }
        }
        Err(why) => lines.push(format!("`{}` was not run again: {why}", call.part.owner())),
    }
    lines
}

/// What a monster perceived as its brain was called. There are no lines for any other hook.
fn describe_perception(recorded: &RecordedCall) -> Vec<String> {
    let Some(monster) = recorded.call.thinker() else { return Vec::new() };
    let Some(perceived) = perceive(recorded.world, monster) else { return Vec::new() };

    let mut sights = Vec::new();
    for actor in &perceived.actors {
        let name = InWords(&actor.id);
        sights.push(format!("{name} ({}, {} hp) at {}", actor.kind, actor.hp, actor.pos));
    }
    for item in &perceived.items {
        sights.push(format!("{} at {}", item.kind, item.pos));
    }
    let sights = if sights.is_empty() { "nobody".into() } else { sights.join("; ") };

    let mut lines = vec![
        format!("stood at {}, with {} hp", perceived.me.pos, perceived.me.hp),
        format!("saw: {sights}"),
    ];
    for noise in &perceived.noises {
        lines.push(format!("heard: {} at {}", noise.label, noise.pos));
    }
    if let Some(refusal) = &perceived.refusal {
        lines.push(format!("last action refused: {refusal:?}"));
    }
    lines
}

/// What mods have stored for `actor` and for its group.
pub fn describe_memory(world: &World, actor: ActorId) -> Vec<String> {
    let group_scope = world.actor(actor).map(|actor| Scope::Group(actor.group));

    let mut lines = Vec::new();
    for (key, bytes) in world.stored.iter() {
        let whose = if key.scope == Scope::from(actor) {
            ""
        } else if Some(key.scope) == group_scope {
            " (its group's)"
        } else {
            continue;
        };
        let value = match Value::decode(&mut SliceReader::new(bytes)) {
            Ok(value) => describe_value(&value),
            Err(_) => format!("{} bytes that are not CBOR", bytes.len()),
        };
        lines.push(Text::clipped(&format!("{}{whose}: {value}", key.name)).to_string());
    }

    if lines.is_empty() {
        lines.push("nothing but its defaults".into());
    }
    lines
}

fn describe_value(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::Bool(flag) => flag.to_string(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Text(text) => format!("{text:?}"),
        Value::Array(items) => {
            let items: Vec<String> = items.iter().map(describe_value).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Map(entries) => {
            let entries: Vec<String> =
                entries.iter().map(|(key, value)| describe_entry(key, value)).collect();
            format!("{{ {} }}", entries.join(", "))
        }
        other => format!("{other:?}"),
    }
}

/// One entry of a map. A key that is text is usually a field's name, so it has no quotes.
fn describe_entry(key: &Value, value: &Value) -> String {
    let value = describe_value(value);
    match key {
        Value::Text(name) => format!("{name}: {value}"),
        other => format!("{}: {value}", describe_value(other)),
    }
}
