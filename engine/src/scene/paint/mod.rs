//! Lays a frame out, and fills it from the game and the stack.

mod describe;
mod encounter;
pub(super) mod flashes;
mod help;
mod key_line;
mod kinds;
mod light;
pub(super) mod log;
pub(super) mod map;
pub(super) mod panels;
pub(super) mod sidebar;

pub use describe::{describe_ability, describe_item};
pub use key_line::key_hints;

use super::screens::{Cursor, Screen};
use super::{Line, Place, Role, Scene, Stack, Style};
use crate::game::Game;
use crate::player::Knowledge;
use crate::world::World;
use shiver_sdk::facts::{Facts, Gait};
use shiver_sdk::geometry::find_path;
use shiver_sdk::{ActorId, Flash, Pos, Rect};

const SMALLEST: (i32, i32) = (40, 12);

/// The places in a window.
pub struct Places {
    pub map: Rect,
    pub side: Rect,
    pub log: Rect,
    pub hints: Rect,
    /// All but the hints, for a panel to lie in.
    pub body: Rect,
}

impl Places {
    /// The places, or the scene that says that the window is too small for them.
    pub fn of(width: u16, height: u16) -> Result<Self, Box<Scene>> {
        let (width, height) = (i32::from(width).min(1024), i32::from(height).min(1024));
        if width < SMALLEST.0 || height < SMALLEST.1 {
            let plea = Line::wrapped(
                "This window is too small. Shiver is made for 80 × 24.",
                width as usize,
                Style::PLAIN,
            );
            return Err(Scene {
                texts: vec![(Role::Page, Rect::new(0, 0, width, height), plea)],
                ..Scene::default()
            }
            .into());
        }
        let (side, rows) = ((width * 29 / 100).clamp(16, 32), (height / 5).clamp(3, 10));
        let map = Rect::new(0, 0, width - side - 1, height - rows - 1);
        Ok(Self {
            map,
            side: Rect::new(width - side, 0, side, map.height),
            log: Rect::new(0, map.height, width, rows),
            hints: Rect::new(0, height - 1, width, 1),
            body: Rect::new(0, 0, width, height - 1),
        })
    }
}

pub fn scene(stack: &mut Stack, game: &Game, places: &Places) -> Scene {
    let knowledge =
        Knowledge::through(game.world(), stack.overlay.is_none().then_some(ActorId::PLAYER));
    let mut flashes = stack.flashes.clone();
    flashes.iter_mut().for_each(|flash| flash.cells = flashes::lit(flash, stack.frame));
    flashes.extend(stack.overlay.as_ref().map(|_| marks(game.world())));
    let cursor = match stack.screens.last() {
        Some(Screen::Cursor(cursor)) => Some(cursor.clone()),
        Some(_) => None,
        None => stack.pointer.map(|pos| Cursor { is_pointed: true, ..Cursor::looking_at(pos) }),
    };
    let cells = map::paint(&mut stack.camera, &flashes, &knowledge, cursor.as_ref(), places.map);
    let (side_lines, log_lines) = match &cursor {
        Some(cursor) => (
            describe::numbers(game, &knowledge, cursor.pos, places.side.width as usize),
            describe::words(&knowledge, cursor, places.log.width as usize),
        ),
        None => (None, log::latest(stack, &knowledge, places.log)),
    };
    let texts = vec![
        (
            Role::Sidebar,
            places.side,
            side_lines
                .unwrap_or_else(|| sidebar::paint(&knowledge, Some(&stack.keys), places.side)),
        ),
        (Role::Log, places.log, log_lines),
        (Role::Hints, places.hints, vec![key_line::paint(stack, game.world())]),
    ];
    Scene {
        map: (places.map, cells),
        texts,
        panel: panels::paint(stack, game, places.body, places.side.x - 1),
        place: Some(Place::of(game.world())),
    }
}

/// For the overlay, the way from each monster to each cell that it has in mind.
fn marks(world: &World) -> Flash {
    let thinkers =
        world.here.actors.values().filter_map(|it| Some((it.pos, &it.thought.as_ref()?.marks)));
    let lines = thinkers
        .take(64)
        .flat_map(|(from, marks)| marks.iter().take(16).map(move |&to| (from, to)));
    let mut flash = Flash::default();
    (flash.glyph, flash.color) = ('·', "yellow".into());
    flash.cells = lines
        .flat_map(|(from, to)| path(world, from, to))
        .filter(|&pos| world.actor_at(pos).is_none())
        .collect();
    flash
}

fn path(world: &World, from: Pos, to: Pos) -> Vec<Pos> {
    let found =
        find_path(world.bounds(), from, to, world.steps(), |pos| world.cost(pos, Gait::WALK));
    found.map_or(vec![to], |path| path.cells)
}
