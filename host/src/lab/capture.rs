//! Turns one turn of a recording into a scenario that needs nothing but its own folder.

use super::expect::Verb;
use crate::diagnostic::Diagnostic;
use crate::disk::Disk;
use crate::journal::{Journal, Recording};
use crate::replay::sketch;
use crate::world::{Actor, Tone, World};
use serde_json::json;
use std::path::{Component, Path, PathBuf};

const SCENARIO: &str = "scenario.toml";
const MOMENT: &str = "moment.journal";
/// How many monsters, the nearest, get an expectation.
const MONSTERS: usize = 12;

/// Writes a scenario into `folder` that plays `turn` of the recording at `path` again, loading the
/// `mods` given, and returns its path.
pub fn capture(
    path: &Path,
    turn: u32,
    folder: &Path,
    mods: &[PathBuf],
) -> Result<PathBuf, Diagnostic> {
    let (mut recording, start) =
        (Recording::open(&Disk, path, Some(turn))?, turn.saturating_sub(1));
    let scenario = folder.join(SCENARIO);
    if scenario.exists() {
        return Err(
            Diagnostic::error(format!("{} exists", scenario.display())).hint("name another folder")
        );
    }
    Journal::create(&Disk, &folder.join(MOMENT))?.fork(&recording)?;
    let expectations = expectations(&recording.world);
    recording.seek(Some(start))?;
    let mods: Vec<String> =
        mods.iter().map(|it| way_from(folder, it).to_string_lossy().replace('\\', "/")).collect();
    let text = format!(
        "# Turn {turn} of a run of {game}, which starts like this:\n#\n{map}\n\
         from = {MOMENT:?}\nturn = {start}\nturns = {turns}\n\
         repeat = true # The player does what was recorded.\nmods = {mods}\n\n{expectations}",
        game = recording.world.game_id,
        map = commented(&sketch(&recording.world)),
        turns = turn - start,
        mods = json!(mods),
    );
    crate::disk::write_atomically(&scenario, text.as_bytes())?;
    Ok(scenario)
}

fn commented(text: &str) -> String {
    text.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n").collect()
}

/// The relative path from `folder` to `goal`, so that the two can be moved together.
fn way_from(folder: &Path, goal: &Path) -> PathBuf {
    let [folder, goal] = [folder, goal].map(|path| path.canonicalize().unwrap_or(path.into()));
    let shared = folder.components().zip(goal.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let way: PathBuf = up.chain(goal.components().skip(shared)).collect();
    if way.as_os_str().is_empty() { ".".into() } else { way }
}

/// What happened in the turn that `world` has just finished. JSON's strings and lists are TOML too.
fn expectations(world: &World) -> String {
    let player = world.player();
    let body = |it: &Actor| {
        let action = json!(Verb::of(it));
        format!("position = [{}, {}]\nhp = {}\naction = {action}", it.pos.x, it.pos.y, it.hp)
    };
    let mut tables = vec![format!("{}\noutcome = {}", body(player), json!(world.outcome))];
    let mut monsters: Vec<&Actor> =
        world.here.actors.values().filter(|it| !it.is_player() && !it.asleep).collect();
    monsters.sort_by_key(|it| player.pos.distance_squared(it.pos));
    let monsters = monsters.into_iter().take(MONSTERS);
    tables.extend(
        monsters.map(|it| format!("actor = {}\nid = {}\n{}", json!(it.kind), it.id.0, body(it))),
    );
    let lines =
        world.log.iter().filter(|line| line.turn == world.turn && line.tone != Tone::Notice);
    tables.extend(lines.take(5).map(|line| format!("message = {}", json!(line.to_string()))));
    tables.extend(
        world
            .encounters
            .open
            .iter()
            .map(|it| format!("encounter = {}", json!(it.trigger.encounter))),
    );
    let happened: String = tables.iter().map(|table| format!("\n[[expect]]\n{table}\n")).collect();
    match world.faults.iter().find(|fault| fault.turn == world.turn) {
        None => format!(
            "# This is what happened. Change it to what should have.\n[[expect]]\nfaults = 0\n{happened}"
        ),
        Some(fault) => format!(
            "{}[[expect]]\nfaults = 0\n\n# What else happened, which a fix may well change:\n{}",
            commented(&format!("{fault}: {}", fault.detail)),
            commented(&happened),
        ),
    }
}
