//! Paints every turn of a recording ahead of time, for a front end that cannot read one itself.

use super::frame::{Area, MapCell};
use super::layout::FrontEnd;
use super::paint::{map, sidebar};
use super::text::Line;
use super::turn_activity::{LandmarkKind, TurnActivity, encounter_name};
use crate::content::BuiltinStat;
use crate::diagnostic::Diagnostic;
use crate::journal::{Command, Recording};
use crate::player::Knowledge;
use crate::world::{Actor, OpenEncounter, World};
use serde::Serialize;
use shiver_sdk::{ActorId, Grid, Id, Pos, Rect, Text};
use std::collections::VecDeque;

/// The most columns and rows of a level that are painted, around the player.
const MAX_MAP_WIDTH: i32 = 128;
const MAX_MAP_HEIGHT: i32 = 64;
/// The room for the player's part of the sidebar.
const SIDEBAR: Rect = Rect { x: 0, y: 0, width: 30, height: 24 };

/// How things stand after a turn, or at a moment between two turns.
pub struct TurnScene {
    pub area: Area,
    /// The map as the player knew it.
    pub known_map: Grid<MapCell>,
    /// The same cells with nothing hidden.
    pub whole_map: Grid<MapCell>,
    pub sidebar: Vec<Line>,
    /// Everyone on those cells.
    pub actors: Vec<ActorDetails>,
    pub encounter: Option<EncounterPage>,
    /// What has happened since the scene before.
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

/// The page of an encounter that is waiting for the player's choice.
#[derive(Serialize)]
pub struct EncounterPage {
    name: String,
    text: Text,
    options: Vec<EncounterOption>,
}

#[derive(Serialize)]
struct EncounterOption {
    #[serde(skip)]
    id: Id,
    text: Text,
    /// Why it cannot be chosen, if it cannot.
    unavailable: Option<Text>,
    /// Whether the player went on to choose it.
    chosen: bool,
}

/// Gives `visit` a scene for the end of every turn from the first. Between turns there is also one
/// after each choice and console command, and one at each bookmark. If the recording is damaged,
/// `visit` still gets every scene before the damage.
pub fn paint_each_turn(
    recording: &mut Recording,
    mut visit: impl FnMut(TurnScene),
) -> Result<(), Diagnostic> {
    let mut bookmarks = VecDeque::from(recording.bookmarks().to_vec());
    let mut camera = None;
    // Each scene is held back until the next is painted, which tells what was chosen in it.
    let mut held_back: Option<TurnScene> = None;
    let mut activity = TurnActivity::default();

    recording.rewind();
    let result = loop {
        let mut needs_scene = false;
        let advanced = recording.advance(|world, step, index| {
            needs_scene =
                matches!(step.command, Command::Choose(_) | Command::Open(_) | Command::Conjure(_));
            activity.add_event(world, step, index);
        });
        let is_at_end = match advanced {
            Ok(has_advanced) => !has_advanced,
            Err(damage) => break Err(damage),
        };

        let steps_applied = recording.steps_applied();
        while let Some(bookmark) = bookmarks.pop_front_if(|it| it.steps_before <= steps_applied) {
            activity.add_landmark(LandmarkKind::Bookmark, None, bookmark.note.to_string());
            needs_scene = true;
        }
        let world = &recording.world;
        needs_scene |= held_back.as_ref().is_none_or(|scene| scene.area.turn != world.turn);
        needs_scene |= is_at_end && !activity.is_empty();

        if needs_scene {
            let scene = TurnScene::paint(world, &mut camera, std::mem::take(&mut activity));
            if let Some(mut previous) = held_back.take() {
                previous.mark_choice(scene.activity.chosen_option.as_ref());
                visit(previous);
            }
            held_back = Some(scene);
        }
        if is_at_end {
            break Ok(());
        }
    };

    if let Some(last) = held_back {
        visit(last);
    }
    result
}

impl TurnScene {
    fn paint(world: &World, camera: &mut Option<Pos>, activity: TurnActivity) -> Self {
        let level = world.here.bounds();
        let rect =
            Rect::new(0, 0, level.width.min(MAX_MAP_WIDTH), level.height.min(MAX_MAP_HEIGHT));
        let everything = Knowledge::through(world, None);
        let known_map = map::paint(camera, &[], &Knowledge::of(world), None, rect, FrontEnd::Page);
        let whole_map =
            map::paint(&mut camera.clone(), &[], &everything, None, rect, FrontEnd::Page);

        // Only the player's part of the sidebar is wanted, and the monsters follow a blank line.
        let mut sidebar = sidebar::paint(&everything, None, SIDEBAR);
        if let Some(blank_line) = sidebar.iter().position(|line| line.0.is_empty()) {
            sidebar.truncate(blank_line);
        }

        let on_map =
            world.here.actors.values().filter(|actor| known_map.bounds().contains(actor.pos));
        let actors = on_map.map(|actor| ActorDetails::of(world, actor)).collect();
        let encounter = world.encounters.open.as_ref().map(|open| EncounterPage::of(world, open));
        Self { area: Area::of(world), known_map, whole_map, sidebar, actors, encounter, activity }
    }

    fn mark_choice(&mut self, chosen: Option<&Id>) {
        let Some(encounter) = &mut self.encounter else { return };
        for option in &mut encounter.options {
            option.chosen = Some(&option.id) == chosen;
        }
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
            name: world.actor_name(actor),
            pos: actor.pos,
            hp: actor.hp,
            max_hp: actor.builtin_stat(BuiltinStat::MaxHp),
            statuses,
            thought: thought.text,
            marks: thought.marks,
        }
    }
}

impl EncounterPage {
    fn of(world: &World, open: &OpenEncounter) -> Self {
        let mut options = Vec::new();
        for offer in &open.options {
            options.push(EncounterOption {
                id: offer.id.clone(),
                text: offer.text.clone(),
                unavailable: offer.unavailable.clone(),
                chosen: false,
            });
        }
        let name = encounter_name(world, &open.trigger.encounter);
        Self { name, text: open.text.clone(), options }
    }
}
