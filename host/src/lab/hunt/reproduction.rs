//! Makes the files that show a bug, and checks that they do.

use super::case_text::case_text;
use super::episode::{Starter, Trail, parse_scenario};
use super::shrink::{Shrunk, shrink};
use super::symptom::Symptom;
use crate::diagnostic::{Diagnostic, Result};
use crate::lab::capture::{as_comment, relative_path};
use crate::lab::run_plan::RunPlan;
use crate::lab::scenario::Scenario;
use crate::replay::map_text;
use serde::Serialize;
use serde_json::json;
use std::path::Path;
use std::time::Instant;

pub const SCENARIO_FILE: &str = "scenario.toml";
const RECORDING_FILE: &str = "moment.journal";
const PROFILE_FILE: &str = "profile.json";
/// A case that goes to a level which its map does not show is no easier to read than a recording,
/// unless it has at most this many commands.
const MAX_COMMANDS_OFF_THE_MAP: usize = 20;

pub struct Reproduction {
    pub symptom: Symptom,
    /// The scenario's keys and tables, without its heading and its `mods`.
    body: String,
    /// The recording or the profile that the scenario starts from, with the name of its file.
    pub attachment: Option<(&'static str, Vec<u8>)>,
    pub size: Option<MapSize>,
    /// Of two reproductions, the one for which this is less is the better.
    pub cost: (usize, usize),
}

/// How large a scenario with a map is.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct MapSize {
    pub turns: u32,
    /// The player is one of them.
    pub actors: usize,
    pub width: i32,
    pub height: i32,
}

impl Reproduction {
    /// Shrinks `trail` until `deadline`. If it cannot be put on a map, it is recorded.
    pub fn new(starter: &Starter, trail: &Trail, deadline: Instant) -> Result<Self> {
        let is_readable = |shrunk: &Shrunk| {
            !shrunk.case.leaves_its_map() || shrunk.case.commands.len() <= MAX_COMMANDS_OFF_THE_MAP
        };
        match shrink(starter, trail, deadline).filter(is_readable) {
            Some(shrunk) => Self::on_map(starter, shrunk),
            None => Self::from_recording(starter, trail),
        }
    }

    fn on_map(starter: &Starter, shrunk: Shrunk) -> Result<Self> {
        let cost = shrunk.cost();
        let Shrunk { case, sighting, .. } = shrunk;
        let bounds = case.bounds();
        let size = MapSize {
            // A command that is refused, or that takes no turn, is part of the coming one.
            turns: sighting.turn.max(sighting.symptom.first_turn),
            actors: case.count_actors(),
            width: bounds.width,
            height: bounds.height,
        };
        let mut body = scenario_body(starter, &case_text(&case, starter.defs()), &sighting.symptom);
        check_that_it_fails(starter, &body, Path::new("."))?;

        let mut attachment = None;
        if !starter.profile.is_empty() {
            body.insert_str(0, &format!("profile = {PROFILE_FILE:?}\n"));
            attachment = Some((PROFILE_FILE, starter.profile.to_text().into()));
        }
        Ok(Self { symptom: sighting.symptom, body, attachment, size: Some(size), cost })
    }

    fn from_recording(starter: &Starter, trail: &Trail) -> Result<Self> {
        let scratch = tempfile::tempdir()
            .map_err(|error| Diagnostic::io("write in", &std::env::temp_dir(), &error))?;
        let path = scratch.path().join(RECORDING_FILE);
        let symptom = trail.sighting.symptom.clone();

        let mut episode = starter.start(&trail.origin, Some(&path))?;
        let start = symptom.first_turn.saturating_sub(1).max(episode.world().turn);
        let mut map = None;
        for command in &trail.commands {
            if episode.world().turn == start {
                map.get_or_insert_with(|| map_text(episode.world()));
            }
            episode.play(command)?;
        }
        drop(episode);

        let keys = format!(
            "# It could not be put on a map of its own. It starts like this:\n{}\n\
             from = {RECORDING_FILE:?}\nturn = {start}\n\
             repeat = true # The player does what was recorded.\n",
            as_comment(&map.unwrap_or_default()),
        );
        let body = scenario_body(starter, &keys, &symptom);
        check_that_it_fails(starter, &body, scratch.path())?;
        let recording =
            std::fs::read(&path).map_err(|error| Diagnostic::io("read", &path, &error))?;
        Ok(Self {
            symptom,
            body,
            attachment: Some((RECORDING_FILE, recording)),
            size: None,
            cost: (usize::MAX, usize::MAX),
        })
    }

    /// The text of the scenario, as it is written in the empty `folder`. It loads the mods that the
    /// hunt's own scenario did.
    pub fn text(&self, given: Option<&Scenario>, folder: &Path) -> String {
        let Symptom { part, summary, detail, .. } = &self.symptom;
        let mut text =
            as_comment(&format!("Found by `shiver hunt`: `{part}` {summary}.\n{detail}"));
        text += "\n";

        let mut mods = Vec::new();
        for path in given.map(Scenario::mods).unwrap_or_default() {
            mods.push(relative_path(folder, &path).to_string_lossy().replace('\\', "/"));
        }
        if !mods.is_empty() {
            text += &format!("mods = {}\n", json!(mods));
        }
        text + &self.body
    }
}

/// `keys`, followed by the hunt's settings and by an expectation that rules `symptom` out.
fn scenario_body(starter: &Starter, keys: &str, symptom: &Symptom) -> String {
    let mut body = keys.to_owned();
    if !starter.settings.is_empty() {
        body += "\n[settings]\n";
    }
    for (id, value) in starter.settings {
        body += &format!("{} = {}\n", json!(id), json!(value));
    }
    body + &format!("\n[[expect]]\n{}\n", symptom.expectation)
}

/// Plays a scenario as `shiver run` would.
fn check_that_it_fails(starter: &Starter, text: &str, folder: &Path) -> Result<()> {
    let scenario = parse_scenario(text, folder)?;
    let plan = RunPlan {
        scenario: Some(&scenario),
        profile: starter.profile.clone(),
        ..RunPlan::default()
    };
    let mut game = plan.open(&starter.library, None, None)?;
    if plan.play(&mut game, &starter.library, |_| {})?.is_empty() {
        let problem = Diagnostic::error("something went wrong that would not happen a second time");
        return Err(problem.hint(format!("this scenario passes:\n{text}")).into());
    }
    Ok(())
}
