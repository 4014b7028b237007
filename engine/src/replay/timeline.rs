//! A recording as something to move about in, and to look into.

use super::verify::{Moment, Told, review};
use crate::diagnostic::Diagnostic;
use crate::game::Library;
use crate::journal::Recording;
use crate::world::World;
use cbor4ii::core::Value;
use cbor4ii::core::dec::Decode;
use cbor4ii::core::utils::SliceReader;
use shiver_sdk::facts::perceive;
use shiver_sdk::{ActorId, Scope, Text};

pub struct Timeline {
    pub recording: Recording,
    /// The last turn that can be read.
    pub last_turn: u32,
    /// Each turn that has a fault, with the actor of its first.
    pub faults: Vec<(u32, Option<ActorId>)>,
    /// Why no more can be read, if the recording is damaged.
    pub damage: Option<Diagnostic>,
}

/// A heading, and the lines under it.
pub type Inspection = Vec<(String, Vec<String>)>;

impl Timeline {
    /// The timeline of `recording`, which is left at its end.
    pub fn new(mut recording: Recording) -> Self {
        let damage = recording.seek(None).err();
        let mut faults: Vec<_> =
            recording.world.faults.iter().map(|it| (it.turn, it.actor)).collect();
        faults.dedup_by_key(|&mut (turn, _)| turn);
        Self { last_turn: recording.world.turn, faults, damage, recording }
    }

    pub fn world(&self) -> &World {
        &self.recording.world
    }

    /// Goes to the end of `turn`, or as near as there is.
    pub fn go_to(&mut self, turn: u32) {
        if turn.min(self.last_turn) != self.world().turn {
            self.damage =
                self.recording.seek(Some(turn.min(self.last_turn))).err().or(self.damage.take());
        }
    }

    /// Each call made for `actor` in the turn that is shown, and then its memory. Where `library` has
    /// the mod, the call is made again for its logs and fuel.
    pub fn inspect(&mut self, actor: ActorId, library: &Library) -> Inspection {
        let (mut inspection, turn) = (Inspection::new(), self.world().turn);
        let reviewed = review(&mut self.recording, Some(turn), &[library], |moment, examiners| {
            if moment.call.owner.actor != Some(actor) || inspection.len() >= 100 {
                return;
            }
            let mut lines = senses(&moment);
            lines.push(format!("did: {}", moment.was.words(moment.call)));
            match moment.retried_by(&examiners[0]) {
                Ok(now) => {
                    let is_changed = moment.was.differs_from(&now.conduct, moment.call);
                    lines.extend(
                        is_changed.then(|| format!("does now: {}", now.conduct.words(moment.call))),
                    );
                    lines.push(format!("fuel: {}", now.fuel));
                    lines.extend(now.logs.iter().map(|line| format!("log: {line}")));
                }
                Err(why) => {
                    lines.push(format!("`{}` was not run again: {why}", moment.call.part.owner()))
                }
            }
            inspection.push((format!("{}, {}", moment.call.part, moment.call.hook), lines));
        });
        self.damage = reviewed.err().or(self.damage.take());
        if inspection.is_empty() {
            inspection.push((format!("No hook was called for it in turn {turn}."), Vec::new()));
        }
        inspection.push(("Memory after the turn".into(), memory(self.world(), actor)));
        inspection
    }
}

fn senses(moment: &Moment) -> Vec<String> {
    let Some(seen) = moment.call.thinker().and_then(|id| perceive(moment.world, id)) else {
        return Vec::new();
    };
    let actors = seen
        .actors
        .iter()
        .map(|it| format!("{} ({}, {} hp) at {}", Told(&it.id), it.kind, it.hp, it.pos));
    let items = seen.items.iter().map(|it| format!("{} at {}", it.kind, it.pos));
    let sights: Vec<String> = actors.chain(items).collect();
    let mut lines = vec![
        format!("stood at {}, with {} hp", seen.me.pos, seen.me.hp),
        format!("saw: {}", if sights.is_empty() { "nobody".into() } else { sights.join("; ") }),
    ];
    lines.extend(seen.noises.iter().map(|it| format!("heard: {} at {}", it.label, it.pos)));
    lines.extend(seen.refusal.map(|why| format!("last action refused: {why:?}")));
    lines
}

/// What mods have stored for `actor` and for its group.
fn memory(world: &World, actor: ActorId) -> Vec<String> {
    let group = world.actor(actor).map(|actor| Scope::Group(actor.group));
    let own = world
        .stored
        .iter()
        .filter(|(key, _)| key.scope == actor.into() || Some(key.scope) == group);
    let lines = own.map(|(key, bytes)| {
        let value = Value::decode(&mut SliceReader::new(bytes));
        let shown = value.map_or_else(
            |_| format!("{} bytes that are not CBOR", bytes.len()),
            |it| readable(&it),
        );
        let whose = if Some(key.scope) == group { " (its group's)" } else { "" };
        Text::clipped(&format!("{}{whose}: {shown}", key.name)).to_string()
    });
    let lines: Vec<String> = lines.collect();
    if lines.is_empty() { vec!["nothing but its defaults".into()] } else { lines }
}

fn readable(value: &Value) -> String {
    let name = |key: &Value| if let Value::Text(name) = key { name.clone() } else { readable(key) };
    match value {
        Value::Null => "none".into(),
        Value::Bool(flag) => flag.to_string(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Text(text) => format!("{text:?}"),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(readable).collect::<Vec<_>>().join(", "))
        }
        Value::Map(entries) => {
            let entries: Vec<String> = entries
                .iter()
                .map(|(key, value)| format!("{}: {}", name(key), readable(value)))
                .collect();
            format!("{{ {} }}", entries.join(", "))
        }
        other => format!("{other:?}"),
    }
}
