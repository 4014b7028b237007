//! Adds to the run's chronicle what is worth telling of each event.

use crate::words::{Article, Noun, capitalised};
use crate::world::chronicle::{Kills, Milestone};
use crate::world::{WorldEvent, WorldState};
use shiver_sdk::{ActorId, Id, Stance, Text};

/// Each list stops growing at this length.
const MAX_ENTRIES: usize = 500;

/// Adds `event` to the chronicle if it belongs there. It has not been applied yet.
pub(super) fn note(state: &mut WorldState, event: &WorldEvent) {
    match event {
        WorldEvent::LevelMade(level) if state.turn > 0 => {
            let name = capitalised(&state.defs.level_name(&level.id));
            add_milestone(state, format!("Reached: {name}"));
        }
        WorldEvent::StatusGained { actor: ActorId::PLAYER, status, until: None } => {
            note_status(state, status);
        }
        WorldEvent::Removed { actor } => note_removal(state, *actor),
        _ => {}
    }
}

fn note_status(state: &mut WorldState, status: &Id) {
    let is_new = state.actor(ActorId::PLAYER).is_some_and(|it| !it.statuses.contains_key(status));
    if let Some(def) = state.defs.statuses.get(status).filter(|def| def.perk && is_new) {
        add_milestone(state, format!("Gained: {}", def.about.name));
    }
}

fn note_removal(state: &mut WorldState, id: ActorId) {
    let Some(actor) = state.actor(id).filter(|actor| actor.hp == 0) else { return };
    let Some(player) = state.actor(ActorId::PLAYER) else { return };
    if state.defs.stance(&actor.derived.faction, &player.derived.faction) != Stance::Enemy {
        return;
    }
    let noun = state.actor_noun(actor);
    if matches!(noun.article(), Article::None | Article::The) {
        add_milestone(state, format!("Defeated: {}", noun.the()));
    }
    count_kill(&mut state.chronicle.kills, &noun);
}

fn count_kill(kills: &mut Vec<Kills>, noun: &Noun) {
    if kills.len() < MAX_ENTRIES && kills.iter().all(|entry| entry.name != noun.name) {
        kills.push(Kills { name: noun.name.clone(), ..Kills::default() });
    }
    if let Some(entry) = kills.iter_mut().find(|entry| entry.name == noun.name) {
        entry.count = entry.count.saturating_add(1);
        entry.phrase = Text::clipped(&noun.counted(entry.count));
    }
}

fn add_milestone(state: &mut WorldState, text: String) {
    let milestones = &mut state.chronicle.milestones;
    if milestones.len() < MAX_ENTRIES {
        milestones.push(Milestone { turn: state.turn, text: Text::clipped(&text) });
    }
}
