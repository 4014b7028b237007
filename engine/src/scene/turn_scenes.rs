//! Paints every turn of a recording ahead of time, for a front end that cannot read one itself.

use super::frame::{Area, MapCell};
use super::labels::capitalised;
use super::paint::{log, map, sidebar};
use super::text::Line;
use crate::content::BuiltinStat;
use crate::diagnostic::Diagnostic;
use crate::journal::Recording;
use crate::player::Knowledge;
use crate::replay::verify::{CallOutcome, InWords};
use crate::world::{Actor, Fault, Outcome, World, WorldEvent};
use serde::{Serialize, Serializer};
use shiver_sdk::{ActorId, Grid, Pos, Rect, Text};

/// The most columns and rows of a level that are painted, around the player.
const MAX_MAP_WIDTH: i32 = 128;
const MAX_MAP_HEIGHT: i32 = 64;
/// The room for the player's part of the sidebar.
const SIDEBAR: Rect = Rect { x: 0, y: 0, width: 30, height: 24 };
const MAX_BACKTRACE_LINES: usize = 8;

/// How things stand after a turn, and what happened in it.
pub struct TurnScene {
    pub area: Area,
    /// The map as the player knew it.
    pub known_map: Grid<MapCell>,
    /// The same cells with nothing hidden.
    pub whole_map: Grid<MapCell>,
    pub sidebar: Vec<Line>,
    /// Everyone on those cells.
    pub actors: Vec<ActorDetails>,
    pub activity: TurnActivity,
}

/// What a front end can tell of an actor that is selected.
#[derive(PartialEq)]
pub struct ActorDetails {
    pub id: ActorId,
    pub name: Text,
    pub pos: Pos,
    pub hp: i32,
    pub max_hp: i32,
    pub statuses: Vec<Text>,
    pub thought: Text,
    /// The cells that it has in mind.
    pub marks: Vec<Pos>,
}

/// What happened in a turn.
#[derive(Default)]
pub struct TurnActivity {
    pub log: Vec<Line>,
    pub decisions: Vec<DecisionNote>,
    pub landmarks: Vec<Landmark>,
}

/// One decision, in words.
pub struct DecisionNote {
    /// Whom it was made for.
    pub actor: ActorId,
    /// What made it, which is usually a part and its hook.
    pub decider: String,
    /// What was decided.
    pub text: String,
}

/// The exported page reads a decision as an array of its three fields.
impl Serialize for DecisionNote {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.actor, &self.decider, &self.text).serialize(serializer)
    }
}

/// Something for a timeline to mark.
pub struct Landmark {
    pub kind: LandmarkKind,
    /// Whom it is about.
    pub actor: Option<ActorId>,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum LandmarkKind {
    Fault,
    Death,
    Victory,
    Level,
    Bookmark,
}

/// Gives `visit` every turn from the first. If the recording is damaged, `visit` still gets every
/// turn before the damage.
pub fn paint_each_turn(
    recording: &mut Recording,
    mut visit: impl FnMut(TurnScene),
) -> Result<(), Diagnostic> {
    let mut camera = None;
    // Each scene is held back until the next is painted, because the last has to be painted again.
    let mut held_back: Option<TurnScene> = None;
    let mut activity = TurnActivity::default();

    recording.rewind();
    let result = loop {
        // What a step did counts only once the whole of it has been read.
        let mut step_activity = TurnActivity::default();
        match recording
            .advance(|world, step, index| step_activity.add_event(world, &step.events[index..]))
        {
            Ok(true) => activity.append(step_activity),
            Ok(false) => break Ok(()),
            Err(damage) => break Err(damage),
        }

        let world = &recording.world;
        if held_back.as_ref().is_some_and(|scene| scene.area.turn == world.turn) {
            continue;
        }
        for bookmark in recording.bookmarks() {
            if bookmark.turn == world.turn {
                let text = format!("Bookmark: {}", bookmark.note);
                activity.add_landmark(LandmarkKind::Bookmark, None, text);
            }
        }
        let scene = TurnScene::paint(world, &mut camera, std::mem::take(&mut activity));
        if let Some(previous) = held_back.replace(scene) {
            visit(previous);
        }
    };

    // A choice takes no turn, so the last scene also gets the choices that came after it.
    if let Some(mut last) = held_back {
        last.activity.append(activity);
        visit(TurnScene::paint(&recording.world, &mut camera, last.activity));
    }
    result
}

impl TurnScene {
    fn paint(world: &World, camera: &mut Option<Pos>, activity: TurnActivity) -> Self {
        let level = world.here.bounds();
        let rect =
            Rect::new(0, 0, level.width.min(MAX_MAP_WIDTH), level.height.min(MAX_MAP_HEIGHT));
        let everything = Knowledge::through(world, None);
        let known_map = map::paint(camera, &[], &Knowledge::of(world), None, rect);
        let whole_map = map::paint(&mut camera.clone(), &[], &everything, None, rect);

        // Only the player's part of the sidebar is wanted, and the monsters follow a blank line.
        let mut sidebar = sidebar::paint(&everything, None, SIDEBAR);
        if let Some(blank_line) = sidebar.iter().position(|line| line.0.is_empty()) {
            sidebar.truncate(blank_line);
        }

        let on_map =
            world.here.actors.values().filter(|actor| known_map.bounds().contains(actor.pos));
        let actors = on_map.map(|actor| ActorDetails::of(world, actor)).collect();
        Self { area: Area::of(world), known_map, whole_map, sidebar, actors, activity }
    }
}

impl ActorDetails {
    fn of(world: &World, actor: &Actor) -> Self {
        let mut statuses = Vec::new();
        if actor.asleep {
            statuses.push("asleep".into());
        }
        if actor.hidden {
            statuses.push("hidden".into());
        }
        statuses.extend(actor.active_statuses(&world.defs).map(|(_, def)| def.about.name.clone()));

        let thought = actor.thought.clone().unwrap_or_default();
        Self {
            id: actor.id,
            name: actor.def.about.name.clone(),
            pos: actor.pos,
            hp: actor.hp,
            max_hp: actor.builtin_stat(BuiltinStat::MaxHp),
            statuses,
            thought: thought.text,
            marks: thought.marks,
        }
    }
}

impl TurnActivity {
    fn append(&mut self, later: Self) {
        self.log.extend(later.log);
        self.decisions.extend(later.decisions);
        self.landmarks.extend(later.landmarks);
    }

    fn add_decision(&mut self, actor: ActorId, decider: String, text: String) {
        self.decisions.push(DecisionNote { actor, decider, text });
    }

    fn add_landmark(&mut self, kind: LandmarkKind, actor: Option<ActorId>, text: String) {
        self.landmarks.push(Landmark { kind, actor, text });
    }

    /// Adds what the first of `events` tells, which is about to change `world`.
    fn add_event(&mut self, world: &World, events: &[WorldEvent]) {
        if let Some((call, outcome)) = CallOutcome::recorded(events)
            && let Some(actor) = call.owner.actor
        {
            let decider = match call.thinker() {
                Some(_) => call.part.to_string(),
                None => format!("{}, {}", call.part, call.hook),
            };
            self.add_decision(actor, decider, outcome.describe(call));
        }

        match &events[0] {
            WorldEvent::Said(line) => {
                self.log.push(Line::new(line.to_string(), log::tone_style(line.tone)));
            }
            WorldEvent::Acted { actor, action, refusal, .. } => {
                if let Some(refusal) = refusal {
                    self.add_decision(*actor, "refused".into(), format!("{refusal:?}"));
                } else if *actor == ActorId::PLAYER && world.game.brain.is_none() {
                    self.add_decision(*actor, "the player".into(), InWords(action).to_string());
                }
            }
            WorldEvent::Faulted { fault, .. } => {
                self.add_landmark(LandmarkKind::Fault, fault.actor, describe_fault(fault));
            }
            WorldEvent::Removed { actor } => {
                if let Some(removed) = world.actor(*actor)
                    && removed.hp <= 0
                {
                    let text = format!("{} {actor} died.", capitalised(&removed.def.about.name));
                    self.add_landmark(LandmarkKind::Death, Some(*actor), text);
                }
            }
            WorldEvent::RunEnded { won, text } if world.outcome == Outcome::Playing => {
                let kind = if *won { LandmarkKind::Victory } else { LandmarkKind::Death };
                self.add_landmark(kind, Some(ActorId::PLAYER), text.to_string());
            }
            WorldEvent::Arrived { level, .. } if world.turn > 0 => {
                let name = capitalised(&world.defs.levels.name(level));
                self.add_landmark(LandmarkKind::Level, None, name);
            }
            // Any other event shows in the painted map and sidebar, so a new one needs nothing
            // here.
            _ => {}
        }
    }
}

fn describe_fault(fault: &Fault) -> String {
    let mut text = format!("{fault}: {}", fault.detail);
    for function in fault.backtrace.iter().take(MAX_BACKTRACE_LINES) {
        text += &format!("\n  in {function}");
    }
    text
}
