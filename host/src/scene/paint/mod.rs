//! Lays a frame out, and fills it from the game and the stack.

mod describe;
mod encounter;
mod log;
mod map;
mod panels;
mod sidebar;

pub use describe::{describe_ability, describe_item};

use super::screens::{Purpose, Screen};
use super::{Line, Scene, Stack, Style};
use crate::game::{Game, Inside};
use crate::player::Knowledge;
use crate::world::World;
use shiver_sdk::Rect;

const SMALLEST: (i32, i32) = (40, 12);

pub fn scene(stack: &mut Stack, game: &Game, width: i32, height: i32) -> Scene {
    let window = Rect::new(0, 0, width.min(1024), height.min(1024));
    if width < SMALLEST.0 || height < SMALLEST.1 {
        let plea = Line::wrapped(
            "This window is too small. Shiver is made for 80 × 24.",
            width as usize,
            Style::PLAIN,
        );
        return Scene { texts: vec![(window, plea)], ..Scene::default() };
    }
    let Rect { width, height, .. } = window;
    let (side, rows) = ((width * 29 / 100).clamp(16, 32), (height / 5).clamp(3, 10));
    let map_area = Rect::new(0, 0, width - side - 1, height - rows - 1);
    let side_area = Rect::new(width - side, 0, side, map_area.height);
    let log_area = Rect::new(0, map_area.height, width, rows);

    let knowledge = Knowledge::of(game.world());
    let cursor = if let Some(Screen::Cursor(cursor)) = stack.screens.last() {
        Some(cursor.clone())
    } else {
        None
    };
    let cells = map::paint(stack, &knowledge, cursor.as_ref(), map_area);
    let (side_lines, log_lines) = match &cursor {
        Some(cursor) => (
            describe::numbers(game, &knowledge, cursor.pos, side as usize),
            describe::words(&knowledge, cursor, width as usize),
        ),
        None => (None, log::latest(stack, &knowledge, log_area)),
    };
    let texts = vec![
        (side_area, side_lines.unwrap_or_else(|| sidebar::paint(&knowledge, side_area))),
        (log_area, log_lines),
        (Rect::new(0, height - 1, width, 1), vec![hints(stack.screens.last(), game.world())]),
    ];
    Scene {
        map: (map_area, cells),
        texts,
        panel: panels::paint(stack, game, Rect { height: height - 1, ..window }, map_area.width),
    }
}

fn hints(screen: Option<&Screen>, world: &World) -> Line {
    let pairs: &[(&str, &str)] = match screen {
        None if world.encounters.open.is_some() => &[(".", "back to the encounter"), ("v", "look")],
        None => &[
            ("?", "help"),
            ("o", "explore"),
            ("Tab", "fight"),
            ("v", "look"),
            ("i", "items"),
            ("Enter", "menu"),
            ("x", "exit"),
        ],
        Some(Screen::Cursor(it)) if it.purpose == Purpose::Look => {
            &[("arrows", "move"), ("Tab", "next"), ("Enter", "go there"), ("Esc", "back")]
        }
        Some(Screen::Cursor(_)) => {
            &[("arrows", "aim"), ("Tab", "next"), ("Enter", "confirm"), ("Esc", "back")]
        }
        Some(Screen::Menu(_)) => &[("arrows", "select"), ("Enter", "choose"), ("Esc", "back")],
        Some(Screen::Help(_) | Screen::History(_)) => &[("arrows", "scroll"), ("Esc", "back")],
        Some(Screen::Encounter(_)) => &[
            ("1–9", "choose"),
            ("arrows", "select"),
            ("Enter", "confirm"),
            ("i", "items"),
            ("Esc", "see the map"),
        ],
        Some(Screen::Aftermath(_)) => &[("any key", "go on")],
        Some(Screen::End) => {
            &[("Enter", "new run"), ("m", "messages"), ("Esc", "see the map"), ("x", "exit")]
        }
        Some(Screen::Confirm { question, .. }) => return Line::new(question, Style::KEY),
    };
    pairs.iter().fold(Line::default(), |line, (key, what)| {
        line.and(*key, Style::KEY).and(format!(" {what}   "), Style::FAINT)
    })
}
