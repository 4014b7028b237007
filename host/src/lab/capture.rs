//! Turns one turn of a recording into a scenario that needs nothing but its own folder.

use super::expect::ActionName;
use crate::diagnostic::Diagnostic;
use crate::disk::{Disk, write_atomically};
use crate::journal::{Journal, Recording};
use crate::replay::map_text;
use crate::world::{Actor, Tone, World};
use serde_json::json;
use std::path::{Component, Path, PathBuf};

const SCENARIO_FILE: &str = "scenario.toml";
const RECORDING_FILE: &str = "moment.journal";
/// How many of the nearest monsters get an expectation.
const MAX_MONSTERS: usize = 12;
/// How many of the turn's messages get an expectation.
const MAX_MESSAGES: usize = 5;

/// Writes a scenario into `folder` that loads `mods` and plays `turn` of the recording at `path`
/// again. Returns the scenario's path.
pub fn capture(
    path: &Path,
    turn: u32,
    folder: &Path,
    mods: &[PathBuf],
) -> Result<PathBuf, Diagnostic> {
    let mut recording = Recording::open(&Disk, path, Some(turn))?;
    let scenario_path = folder.join(SCENARIO_FILE);
    if scenario_path.exists() {
        let problem = Diagnostic::error(format!("{} exists", scenario_path.display()));
        return Err(problem.hint("name another folder"));
    }
    Journal::create(&Disk, &folder.join(RECORDING_FILE))?.fork(&recording)?;

    // The expectations describe the world after the turn, and the map shows it before.
    let expectations = expectations_text(&recording.world);
    let start = turn.saturating_sub(1);
    recording.seek(Some(start))?;

    let mut mod_paths = Vec::new();
    for mod_path in mods {
        mod_paths.push(relative_path(folder, mod_path).to_string_lossy().replace('\\', "/"));
    }
    let text = format!(
        "# Turn {turn} of a run of {game}, which starts like this:\n#\n{map}\n\
         from = {RECORDING_FILE:?}\nturn = {start}\nturns = {turns}\n\
         repeat = true # The player does what was recorded.\nmods = {mods}\n\n{expectations}",
        game = recording.world.game_id,
        map = as_comment(&map_text(&recording.world)),
        turns = turn - start,
        mods = json!(mod_paths),
    );
    write_atomically(&scenario_path, text.as_bytes())?;
    Ok(scenario_path)
}

pub(super) fn as_comment(text: &str) -> String {
    let mut comment = String::new();
    for line in text.lines() {
        comment += format!("# {line}").trim_end();
        comment += "\n";
    }
    comment
}

/// The relative path from `folder` to `target`, so that the two can be moved together.
pub(super) fn relative_path(folder: &Path, target: &Path) -> PathBuf {
    let folder = folder.canonicalize().unwrap_or(folder.into());
    let target = target.canonicalize().unwrap_or(target.into());
    let shared = folder.components().zip(target.components()).take_while(|(a, b)| a == b).count();

    let mut path = PathBuf::new();
    for _ in folder.components().skip(shared) {
        path.push(Component::ParentDir);
    }
    path.extend(target.components().skip(shared));
    if path.as_os_str().is_empty() { ".".into() } else { path }
}

/// The `[[expect]]` tables for the turn that `world` has just finished.
fn expectations_text(world: &World) -> String {
    let mut happened = String::new();
    for conditions in what_happened(world) {
        happened += &format!("\n[[expect]]\n{conditions}\n");
    }

    match world.faults.iter().find(|fault| fault.turn == world.turn) {
        None => format!(
            "# This is what happened. Change it to what should have.\n[[expect]]\nfaults = 0\n{happened}"
        ),
        Some(fault) => format!(
            "{}[[expect]]\nfaults = 0\n\n# What else happened, which a fix may well change:\n{}",
            as_comment(&format!("{fault}: {}", fault.detail)),
            as_comment(&happened),
        ),
    }
}

/// The conditions of each table. Values are quoted as JSON, whose strings are valid TOML too.
fn what_happened(world: &World) -> Vec<String> {
    let player = world.player();
    let mut tables =
        vec![format!("{}\noutcome = {}", actor_conditions(player), json!(world.outcome))];

    let mut monsters: Vec<&Actor> =
        world.here.actors.values().filter(|actor| !actor.is_player() && !actor.asleep).collect();
    monsters.sort_by_key(|monster| player.pos.distance_squared(monster.pos));
    for monster in monsters.into_iter().take(MAX_MONSTERS) {
        let kind = json!(monster.kind);
        let conditions = actor_conditions(monster);
        tables.push(format!("actor = {kind}\nid = {}\n{conditions}", monster.id.0));
    }

    let messages =
        world.log.iter().filter(|line| line.turn == world.turn && line.tone != Tone::Notice);
    for line in messages.take(MAX_MESSAGES) {
        tables.push(format!("message = {}", json!(line.to_string())));
    }

    if let Some(open) = &world.encounters.open {
        tables.push(format!("encounter = {}", json!(open.trigger.encounter)));
    }
    tables
}

fn actor_conditions(actor: &Actor) -> String {
    let action = json!(ActionName::last_of(actor));
    format!("position = [{}, {}]\nhp = {}\naction = {action}", actor.pos.x, actor.pos.y, actor.hp)
}
