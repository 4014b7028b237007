//! Writes the lines that tell what an actor perceived, decided and remembered in one turn.

use super::state_text::state_text;
use super::verify::in_words::{Wording, describe_refusal};
use super::verify::{CallRerunner, RecordedCall};
use crate::world::World;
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
    let was = &recorded.outcome;
    let mut lines = describe_perception(recorded);
    lines.push(was.describe(call, recorded.world));

    match recorded.rerun_with(rerunner) {
        Ok(rerun) => {
            if was.differs_from(&rerun.outcome, call) {
                let now = rerun.outcome.describe_in_place_of(was, call, recorded.world);
                lines.push(format!("With the mods as they are now: {now}"));
            }
            lines.push(format!("The call used {} fuel.", rerun.fuel));
            for line in &rerun.logs {
                lines.push(format!("It logged: {line}"));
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
    let wording = Wording::new(recorded.world);

    let mut sights = Vec::new();
    for actor in &perceived.actors {
        sights.push(format!("{} at {}, with {} hp", wording.actor(actor.id), actor.pos, actor.hp));
    }
    for item in &perceived.items {
        sights.push(format!("{} at {}", wording.item(item.id), item.pos));
    }
    let sights = if sights.is_empty() { "nobody".into() } else { sights.join("; ") };

    let mut lines = vec![
        format!("It stood at {}, with {} hp.", perceived.me.pos, perceived.me.hp),
        format!("It saw {sights}."),
    ];
    for noise in &perceived.noises {
        lines.push(format!("It heard “{}” from {}.", noise.label.name(), noise.pos));
    }
    if let Some(refusal) = &perceived.refusal {
        let refused = describe_refusal(recorded.world, monster, &perceived.last_action, refusal);
        lines.push(format!("Its last action was refused: {refused}"));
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
        let value = state_text(bytes);
        lines.push(Text::clipped(&format!("{}{whose}: {value}", key.name)).to_string());
    }

    if lines.is_empty() {
        lines.push("nothing but its defaults".into());
    }
    lines
}
