//! The viewer's scene: the game's own map, sidebar and log, and a bar that shows the whole run.

use super::state::{ViewerScreen, ViewerState, Viewpoint};
use crate::replay::{Inspection, Timeline};
use crate::scene::frame::{Area, MapView, Panel, Region, Scene, StyleRole};
use crate::scene::keys::Key;
use crate::scene::layout::{FrontEnd, ScreenLayout};
use crate::scene::paint::key_line::KeyLine;
use crate::scene::paint::panel_box::{self, TextRoom, clamp_scroll};
use crate::scene::paint::{log, map, sidebar};
use crate::scene::screens::Cursor;
use crate::scene::text::{Line, Style};
use crate::words::capitalised;
use crate::world::World;
use shiver_sdk::{Rect, Text};

/// This changes the state only to move its camera and to keep a scrolled text within its ends.
pub fn viewer_scene(state: &mut ViewerState, timeline: &Timeline, layout: &ScreenLayout) -> Scene {
    let world = timeline.world();
    let knowledge = state.knowledge(world);
    let cursor = state.selected_actor(world).map(|actor| Cursor::looking_at(actor.pos));
    let cells = map::paint(
        &mut state.camera,
        &[],
        &knowledge,
        cursor.as_ref(),
        layout.map,
        layout.front_end,
    );
    let sidebar_lines = sidebar::paint(&knowledge, None, layout.sidebar);
    Scene {
        map: MapView { rect: layout.map, cells },
        texts: vec![
            Region { role: StyleRole::Sidebar, rect: layout.sidebar, lines: sidebar_lines },
            Region {
                role: StyleRole::Log,
                rect: layout.log,
                lines: log_lines(state, timeline, layout.log),
            },
            Region {
                role: StyleRole::KeyLine,
                rect: layout.key_line,
                lines: vec![key_line(state)],
            },
        ],
        panel: panel(state, world, layout.body),
        area: Some(Area::of(world)),
    }
}

/// The game's log, then any notes on this turn, and in the last row the progress bar.
fn log_lines(state: &ViewerState, timeline: &Timeline, rect: Rect) -> Vec<Line> {
    let world = timeline.world();
    let width = rect.width as usize;
    let rows = rect.height as usize - 1;
    let mut notes = note_lines(state, timeline, width);
    notes.truncate(rows);

    let mut lines = log::last_lines(world, world.turn.checked_sub(1), width, rows - notes.len());
    lines.extend(notes);
    lines.resize(rows, Line::default());
    lines.push(progress_bar(state, timeline, width));
    lines
}

/// This turn's bookmarks, its first fault, the viewer's own notice, and an encounter's options.
fn note_lines(state: &ViewerState, timeline: &Timeline, width: usize) -> Vec<Line> {
    let world = timeline.world();
    let mut lines = Vec::new();
    let mut add = |text: &str| lines.extend(Line::wrapped(&Text::clipped(text), width, Style::KEY));
    let steps_applied = timeline.recording.steps_applied();
    for bookmark in timeline.recording.bookmarks() {
        if bookmark.steps_before == steps_applied {
            add(&format!("Bookmark: {}", bookmark.note));
        } else if bookmark.turn == world.turn && bookmark.steps_before > steps_applied {
            add(&format!("Press b for a bookmark before the next turn: {}", bookmark.note));
        }
    }
    if let Some(fault) = world.faults.iter().find(|fault| fault.turn == world.turn) {
        add(&fault.detail);
    }
    add(&state.notice);
    if let Some(encounter) = &world.encounters.open {
        let options: Vec<_> = encounter.available().map(|it| format!("“{}”", it.text)).collect();
        add(&format!("Options: {}", options.join(", ")));
    }
    lines
}

/// One column of the progress bar.
#[derive(Clone, Copy)]
struct BarColumn {
    symbol: &'static str,
    style: Style,
}

/// The turn and the viewpoint, and then the whole run as a line with its faults and bookmarks.
fn progress_bar(state: &ViewerState, timeline: &Timeline, width: usize) -> Line {
    let world = timeline.world();
    let symbol = if state.is_playing { '►' } else { '‖' };
    let viewpoint = viewpoint_name(state, world);
    let label = format!("{symbol} {}/{}, {viewpoint} ", world.turn, timeline.last_turn);
    let mut line = Line::new(label, Style::STRONG);

    let length = width.saturating_sub(line.width()).max(1);
    let last_column = length as u64 - 1;
    let column_of = |turn: u32| {
        let column = u64::from(turn) * last_column / u64::from(timeline.last_turn.max(1));
        column.min(last_column) as usize
    };
    let mut columns = vec![BarColumn { symbol: "─", style: Style::FAINT }; length];
    for fault in &timeline.faults {
        columns[column_of(fault.turn)] = BarColumn { symbol: "!", style: Style::BAD };
    }
    for bookmark in timeline.recording.bookmarks() {
        columns[column_of(bookmark.turn)] = BarColumn { symbol: "b", style: Style::KEY };
    }
    columns[column_of(world.turn)] = BarColumn { symbol: "●", style: Style::STRONG };

    for column in columns {
        line = line.and(column.symbol, column.style);
    }
    line
}

fn viewpoint_name(state: &ViewerState, world: &World) -> String {
    match state.viewpoint {
        Viewpoint::Player => "the player's sight".into(),
        Viewpoint::Everything => "everything".into(),
        Viewpoint::SelectedMonster => match state.selected_actor(world) {
            Some(actor) => format!("the sight of {}", actor.id),
            None => "everything".into(),
        },
    }
}

fn key_line(state: &ViewerState) -> Line {
    match &state.screen {
        Some(ViewerScreen::GoToTurn { typed }) => {
            Line::new(format!("Go to turn: {typed}_"), Style::KEY)
        }
        Some(ViewerScreen::Inspector { .. }) => KeyLine::new(FrontEnd::Terminal)
            .group("↑↓", "scroll")
            .group("←→", "step")
            .key(Key::Tab, "next monster")
            .key(Key::Escape, "back")
            .finish(),
        Some(ViewerScreen::Help) | None => KeyLine::new(FrontEnd::Terminal)
            .key(Key::Char('?'), "help")
            .key(Key::Char(' '), "play")
            .group("←→", "step")
            .key(Key::Char('f'), "fault")
            .key(Key::Char('i'), "inspect")
            .key(Key::Char('v'), "sight")
            .key(Key::Char('x'), "exit")
            .finish(),
    }
}

fn panel(state: &mut ViewerState, world: &World, window: Rect) -> Option<Panel> {
    let inspected = state.inspected();
    match state.screen.as_mut()? {
        ViewerScreen::GoToTurn { .. } => None,
        ViewerScreen::Help => {
            Some(panel_box::centred("Watching a recording", help_lines(), 0, 0, window))
        }
        ViewerScreen::Inspector { inspection, scroll } => {
            let room = TextRoom::in_window(window);
            let lines = inspection_lines(inspection, room.width);
            clamp_scroll(scroll, lines.len(), room.rows);
            let who = match world.actor(inspected) {
                Some(actor) => {
                    format!("{} {inspected} ({})", capitalised(&actor.def.about.name), actor.kind)
                }
                None => format!("{inspected} (not here)"),
            };
            let title = format!("{who}, turn {}", world.turn);
            Some(panel_box::centred(&title, lines, *scroll, room.width, window))
        }
    }
}

fn help_lines() -> Vec<Line> {
    let line = |keys: &str, caption: &str| {
        Line::new(format!("{keys:>8}  "), Style::KEY).and(caption, Style::PLAIN)
    };
    vec![
        line("Space", "play or pause"),
        line("+ -", "faster, slower"),
        line("← →", "a turn back or on; with Shift, 50"),
        line("Home End", "the first or last turn"),
        line("g", "go to a turn"),
        line("f", "the next fault"),
        line("b", "the next bookmark"),
        line("Tab", "select the next monster"),
        line("i", "inspect it: what it saw, did and remembers"),
        line("v", "the player's sight, everything, or the monster's"),
        line("t", "take over, and play on into a new file"),
        line("x", "exit"),
    ]
}

fn inspection_lines(inspection: &Inspection, width: usize) -> Vec<Line> {
    let indent = "  ";
    let mut lines = Vec::new();
    for section in inspection {
        lines.push(Line::new(&section.heading, Style::STRONG));
        for text in &section.lines {
            for row in Line::wrapped(&Text::clipped(text), width - indent.len(), Style::PLAIN) {
                lines.push(Line::new(indent, Style::PLAIN).followed_by(row));
            }
        }
    }
    lines
}
