//! A whole recording as one still for each turn, for a front end that cannot read it itself.

use super::paint::{log, map, sidebar};
use super::{Cell, Line, Place};
use crate::content::BuiltinStat;
use crate::diagnostic::Diagnostic;
use crate::journal::Recording;
use crate::player::Knowledge;
use crate::replay::verify::{Conduct, Told};
use crate::world::{Actor, Outcome, World, WorldEvent};
use shiver_sdk::{ActorId, Grid, Pos, Rect, Text};

/// The most columns and rows of a level that a still holds, around the player.
const VIEW: (i32, i32) = (128, 64);
/// The room for the player's part of the sidebar.
const SIDEBAR: Rect = Rect { x: 0, y: 0, width: 30, height: 24 };

/// How things stand after a turn, and what happened in it.
pub struct Still {
    pub place: Place,
    /// The map as the player knew it.
    pub seen: Grid<Cell>,
    /// The same cells with nothing hidden.
    pub all: Grid<Cell>,
    pub sidebar: Vec<Line>,
    /// Everyone on those cells.
    pub actors: Vec<Figure>,
    pub happened: Happened,
}

#[derive(PartialEq)]
pub struct Figure {
    pub id: ActorId,
    pub name: Text,
    pub pos: Pos,
    /// Its hit points, and their most.
    pub health: (i32, i32),
    pub statuses: Vec<Text>,
    pub thought: Text,
    /// The cells that it has in mind.
    pub marks: Vec<Pos>,
}

#[derive(Default)]
pub struct Happened {
    pub log: Vec<Line>,
    /// Whose each decision was, the part and hook that made it, and what it came to.
    pub decisions: Vec<(ActorId, String, String)>,
    pub landmarks: Vec<(Landmark, Option<ActorId>, String)>,
}

/// Something for a timeline to mark.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Landmark {
    Fault,
    Death,
    Victory,
    Level,
    Bookmark,
}

/// Shows `visit` every turn from the first. On damage, it has seen all that comes before.
pub fn each_still(
    recording: &mut Recording,
    mut visit: impl FnMut(Still),
) -> Result<(), Diagnostic> {
    let (mut camera, mut last, mut happened) = (None, None::<Still>, Happened::default());
    recording.rewind();
    let ending = loop {
        let mut step = Happened::default();
        match recording.advance(|world, it, n| step.note(world, &it.events[n..])) {
            Ok(true) => happened.append(step),
            other => break other,
        }
        let world = &recording.world;
        if last.as_ref().is_none_or(|last| last.place.turn != world.turn) {
            let marks = recording.bookmarks().iter().filter(|it| it.turn == world.turn);
            let marks =
                marks.map(|it| (Landmark::Bookmark, None, format!("Bookmark: {}", it.note)));
            happened.landmarks.extend(marks);
            let still = Still::of(world, &mut camera, std::mem::take(&mut happened));
            last.replace(still).into_iter().for_each(&mut visit);
        }
    };
    // A choice takes no turn, so the last still also gets those that came after it.
    if let Some(mut last) = last {
        last.happened.append(happened);
        visit(Still::of(&recording.world, &mut camera, last.happened));
    }
    ending.map(drop)
}

impl Still {
    fn of(world: &World, camera: &mut Option<Pos>, happened: Happened) -> Self {
        let bounds = world.here.bounds();
        let area = Rect::new(0, 0, bounds.width.min(VIEW.0), bounds.height.min(VIEW.1));
        let (players, everyones) = (Knowledge::of(world), Knowledge::through(world, None));
        let seen = map::paint(camera, &[], &players, None, area);
        let all = map::paint(&mut camera.clone(), &[], &everyones, None, area);
        let mut sidebar = sidebar::paint(&everyones, None, SIDEBAR);
        // The monsters follow a blank line.
        sidebar.truncate(sidebar.iter().take_while(|line| !line.0.is_empty()).count());
        let actors = world.here.actors.values().filter(|it| seen.bounds().contains(it.pos));
        let actors = actors.map(|actor| Figure::of(world, actor)).collect();
        let place = Place::of(world);
        Self { place, seen, all, sidebar, actors, happened }
    }
}

impl Figure {
    fn of(world: &World, actor: &Actor) -> Self {
        let thought = actor.thought.clone().unwrap_or_default();
        let states = [(actor.asleep, "asleep"), (actor.hidden, "hidden")];
        let states = states.into_iter().filter(|&(holds, _)| holds).map(|(_, word)| word.into());
        let statuses = actor.live_statuses(&world.defs).map(|(_, def)| def.about.name.clone());
        Self {
            id: actor.id,
            name: actor.def.about.name.clone(),
            pos: actor.pos,
            health: (actor.hp, actor.number(BuiltinStat::MaxHp)),
            statuses: states.chain(statuses).collect(),
            thought: thought.text,
            marks: thought.marks,
        }
    }
}

impl Happened {
    fn append(&mut self, later: Self) {
        self.log.extend(later.log);
        self.decisions.extend(later.decisions);
        self.landmarks.extend(later.landmarks);
    }

    /// Takes in the first of `events`, which is about to change `world`.
    fn note(&mut self, world: &World, events: &[WorldEvent]) {
        if let Some((call, conduct)) = Conduct::recorded(events) {
            let hook =
                if call.thinker().is_some() { "".into() } else { format!(", {}", call.hook) };
            let decision = |id| (id, format!("{}{hook}", call.part), conduct.words(call));
            self.decisions.extend(call.owner.actor.map(decision));
        }
        let mut mark = |landmark, actor, words| self.landmarks.push((landmark, actor, words));
        match &events[0] {
            WorldEvent::Said(line) => {
                self.log.push(Line::new(line.to_string(), log::style(line.tone)))
            }
            WorldEvent::Acted { actor, action, refusal, .. } => match refusal {
                Some(why) => self.decisions.push((*actor, "refused".into(), format!("{why:?}"))),
                None if *actor == ActorId::PLAYER && world.game.brain.is_none() => {
                    self.decisions.push((*actor, "the player".into(), Told(action).to_string()))
                }
                None => {}
            },
            WorldEvent::Faulted { fault, .. } => {
                let trace = fault.backtrace.iter().take(8).map(|it| format!("\n  in {it}"));
                let words = format!("{fault}: {}{}", fault.detail, trace.collect::<String>());
                mark(Landmark::Fault, fault.actor, words)
            }
            WorldEvent::Removed { actor } => {
                if let Some(dead) = world.actor(*actor).filter(|it| it.hp <= 0) {
                    let name = sidebar::capitalised(&dead.def.about.name);
                    mark(Landmark::Death, Some(*actor), format!("{name} {actor} died."))
                }
            }
            WorldEvent::RunEnded { won, text } if world.outcome == Outcome::Playing => {
                let landmark = if *won { Landmark::Victory } else { Landmark::Death };
                mark(landmark, Some(ActorId::PLAYER), text.to_string())
            }
            WorldEvent::Arrived { level, .. } if world.turn > 0 => {
                mark(Landmark::Level, None, sidebar::capitalised(&world.defs.levels.name(level)))
            }
            _ => {}
        }
    }
}
