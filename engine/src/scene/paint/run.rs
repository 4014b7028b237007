//! Puts together the scene of a run that is being played.

use super::player_lines::{Detail, PlayerLines};
use super::{forecast, key_line, log, look, map, panels, sidebar};
use crate::game::Game;
use crate::player::Knowledge;
use crate::scene::flashes;
use crate::scene::frame::{Area, MapView, Region, Scene, StyleRole};
use crate::scene::layout::ScreenLayout;
use crate::scene::screens::{Cursor, CursorPurpose, Screen};
use crate::scene::stack::ScreenStack;
use crate::scene::text::{Line, Style};
use crate::world::World;
use shiver_sdk::facts::{Facts, Gait};
use shiver_sdk::geometry::find_path;
use shiver_sdk::{ActorId, Flash, Pos, Rect};

/// The debug overlay searches for a path to each mark in every frame, so their number is limited.
const MAX_DEBUG_MONSTERS: usize = 64;
const MAX_DEBUG_MARKS: usize = 16;
/// How many lines of the log a touch screen is given to scroll through.
const TOUCH_LOG_ROWS: i32 = 24;

/// The scene of `game` under `stack`, in a window of this size.
pub fn paint_stack(stack: &mut ScreenStack, game: &Game, width: u16, height: u16) -> Scene {
    match ScreenLayout::new(width, height) {
        Ok(layout) => run_scene(stack, game, &layout),
        Err(too_small) => too_small.scene(),
    }
}

/// This changes the stack only to move its camera and to keep a scrolled text within its ends.
pub fn run_scene(stack: &mut ScreenStack, game: &Game, layout: &ScreenLayout) -> Scene {
    let world = game.world();
    // The debug overlay shows the whole level.
    let eyes = if stack.debug_overlay.is_some() { None } else { Some(ActorId::PLAYER) };
    let knowledge = Knowledge::through(world, eyes);

    let flashes = current_flashes(stack, world);
    let cursor = current_cursor(stack);
    let cells = map::paint(
        &mut stack.camera,
        &flashes,
        &knowledge,
        cursor.as_ref(),
        layout.map,
        layout.front_end,
    );

    let mut texts = if layout.is_for_touch() {
        regions_for_touch(stack, game, &knowledge, cursor.as_ref(), layout)
    } else {
        fitted_regions(stack, game, &knowledge, cursor.as_ref(), layout)
    };
    let key_lines = vec![key_line::paint(stack, world, layout.front_end)];
    texts.push(Region { role: StyleRole::KeyLine, rect: layout.key_line, lines: key_lines });

    Scene {
        map: MapView { rect: layout.map, cells },
        texts,
        panel: panels::paint(stack, game, layout),
        area: Some(Area::of(world)),
    }
}

/// The sidebar and the log, each cut to its rows.
fn fitted_regions(
    stack: &ScreenStack,
    game: &Game,
    knowledge: &Knowledge,
    cursor: Option<&Cursor>,
    layout: &ScreenLayout,
) -> Vec<Region> {
    let width = layout.sidebar.width as usize;
    let sidebar_lines = match forecast_at(game, knowledge, cursor, Detail::Usual, width) {
        Some(forecast) => {
            let player = PlayerLines::new(knowledge, Some(&stack.keys), Detail::Usual, width);
            let has_room =
                player.lines.len() + 1 + forecast.len() <= layout.sidebar.height as usize;
            let mut lines: Vec<Line> = player.health.into_iter().collect();
            if has_room {
                lines = player.lines;
                lines.push(Line::default());
            }
            lines.extend(forecast);
            fitted(lines, layout.sidebar, stack)
        }
        None => sidebar::paint(knowledge, Some(&stack.keys), layout.sidebar),
    };
    let log_lines = match cursor {
        Some(cursor) => {
            let width = layout.log.width as usize;
            let mut lines = look::describe_cursor(knowledge, game.mods(), cursor, width);
            if cursor.pos == game.world().player().pos && cursor.purpose == CursorPurpose::Look {
                lines.push(more_line(stack));
            }
            fitted(lines, layout.log, stack)
        }
        None => log::paint(stack, knowledge, layout.log),
    };
    vec![
        Region { role: StyleRole::Sidebar, rect: layout.sidebar, lines: sidebar_lines },
        Region { role: StyleRole::Log, rect: layout.log, lines: log_lines },
    ]
}

/// The player, whoever is in sight, and the log, with nothing cut.
fn regions_for_touch(
    stack: &ScreenStack,
    game: &Game,
    knowledge: &Knowledge,
    cursor: Option<&Cursor>,
    layout: &ScreenLayout,
) -> Vec<Region> {
    let width = layout.sidebar.width as usize;
    let player = PlayerLines::new(knowledge, Some(&stack.keys), Detail::Everything, width);
    // These lines are too low for a finger, and their commands have buttons.
    let player_lines = player.lines.into_iter().map(|line| line.on_click(None)).collect();

    let nearby_lines = forecast_at(game, knowledge, cursor, Detail::Everything, width)
        .unwrap_or_else(|| sidebar::everyone_in_sight(knowledge, width));
    let log_lines = match cursor {
        Some(cursor) => {
            look::describe_cursor(knowledge, game.mods(), cursor, layout.log.width as usize)
        }
        None => log::paint(stack, knowledge, Rect { height: TOUCH_LOG_ROWS, ..layout.log }),
    };
    vec![
        Region { role: StyleRole::Sidebar, rect: layout.sidebar, lines: player_lines },
        Region { role: StyleRole::Nearby, rect: layout.sidebar, lines: nearby_lines },
        Region { role: StyleRole::Log, rect: layout.log, lines: log_lines },
    ]
}

/// The odds against the monster under the cursor, if there is one.
fn forecast_at(
    game: &Game,
    knowledge: &Knowledge,
    cursor: Option<&Cursor>,
    detail: Detail,
    width: usize,
) -> Option<Vec<Line>> {
    let cursor = cursor?;
    let monster = knowledge.actor_at(cursor.pos).filter(|actor| !actor.is_player())?;
    Some(forecast::lines(game, monster, cursor.action().as_ref(), detail, width))
}

/// As many of look's `lines` as fit in `rect`. If that is not all, the last says how to see the rest.
fn fitted(mut lines: Vec<Line>, rect: Rect, stack: &ScreenStack) -> Vec<Line> {
    let rows = rect.height.max(1) as usize;
    if lines.len() > rows {
        lines.truncate(rows - 1);
        lines.push(more_line(stack));
    }
    lines
}

fn more_line(stack: &ScreenStack) -> Line {
    // With no screen open, it is the pointer that looks, and the key for help opens the help.
    let command = if stack.screens.is_empty() { "look" } else { "help" };
    match stack.keys.key_for(command) {
        Some(key) => Line::new(format!("… {key} for more"), Style::KEY).on_click(Some(key)),
        None => Line::new("…", Style::KEY),
    }
}

/// The flashes with only the cells that they light in this frame, and the debug overlay's paths.
fn current_flashes(stack: &ScreenStack, world: &World) -> Vec<Flash> {
    let mut current = stack.flashes.clone();
    for flash in &mut current {
        flash.cells = flashes::lit_cells(flash, stack.flash_frame);
    }
    if stack.debug_overlay.is_some() {
        current.push(debug_paths(world));
    }
    current
}

/// The cursor that is the top screen or, if no screen is open, one that looks where the pointer is.
fn current_cursor(stack: &ScreenStack) -> Option<Cursor> {
    let Some(screen) = stack.screens.last() else {
        return Some(Cursor { follows_pointer: true, ..Cursor::looking_at(stack.pointer?) });
    };
    if let Screen::Cursor(cursor) = screen { Some(cursor.clone()) } else { None }
}

/// The way from each monster to each cell that it has in mind.
fn debug_paths(world: &World) -> Flash {
    let mut flash = Flash::default();
    flash.glyph = '·';
    flash.color = "yellow".into();

    let actors = world.here.actors.values();
    let thinkers = actors.filter_map(|actor| Some((actor, actor.thought.as_ref()?)));
    for (actor, thought) in thinkers.take(MAX_DEBUG_MONSTERS) {
        for &mark in thought.marks.iter().take(MAX_DEBUG_MARKS) {
            let path = walking_path(world, actor.pos, mark);
            flash.cells.extend(path.into_iter().filter(|&pos| world.actor_at(pos).is_none()));
        }
    }
    flash
}

/// If there is no way to walk there, this gives the goal alone.
fn walking_path(world: &World, from: Pos, to: Pos) -> Vec<Pos> {
    let cost = |pos| world.cost(pos, Gait::WALK);
    match find_path(world.bounds(), from, to, world.steps(), cost) {
        Some(path) => path.cells,
        None => vec![to],
    }
}
