//! The panel that each screen shows over the map.

use super::panel_box::{self, MIN_WIDTH, TextRoom, clamp_scroll};
use super::player_lines::{Detail, PlayerLines};
use super::{encounter, forecast, help, log, look, menu};
use crate::game::{Game, account};
use crate::player::Knowledge;
use crate::scene::frame::Panel;
use crate::scene::key_map::KeyMap;
use crate::scene::keys::Key;
use crate::scene::layout::{FrontEnd, ScreenLayout};
use crate::scene::screens::{Cursor, Prompt, Screen};
use crate::scene::stack::ScreenStack;
use crate::scene::text::{Line, Style};
use crate::world::{Outcome, World};
use shiver_sdk::{Rect, Text};

const MAX_PROMPT_WIDTH: usize = 60;
const MAX_ENDING_WIDTH: usize = 70;
/// How many lines of the log are shown at once, however much room there is.
const MAX_HISTORY_ROWS: usize = 1024;

/// The panel of the top screen, if it has one.
pub fn paint(stack: &mut ScreenStack, game: &Game, layout: &ScreenLayout) -> Option<Panel> {
    let world = game.world();
    let window = layout.body;
    let width = TextRoom::in_window(window).width;
    match stack.screens.last_mut()? {
        Screen::Confirm { question, .. }
            if layout.is_for_touch()
                || Line::new(&**question, Style::PLAIN).width()
                    > layout.key_line.width as usize =>
        {
            let lines = Line::wrapped(question, width, Style::PLAIN);
            Some(panel_box::centred("Are you sure?", lines, 0, MIN_WIDTH, window))
        }
        Screen::Cursor(_) | Screen::Confirm { .. } => None,
        Screen::Menu(open_menu) => Some(menu::panel(open_menu, window)),
        Screen::Help { scroll } => {
            let title = format!("{}: keys", world.game.about.name);
            Some(scrolling_panel(
                &title,
                help::lines(&stack.keys, width, layout.front_end),
                scroll,
                window,
            ))
        }
        Screen::History { lines_back } => Some(history_panel(world, lines_back, window)),
        Screen::Prompt(prompt) => Some(prompt_panel(prompt, world, layout)),
        Screen::Error { message, scroll } => {
            let lines = Line::wrapped(message, width, Style::PLAIN);
            Some(scrolling_panel("The game goes on as it was", lines, scroll, window))
        }
        Screen::Warnings { texts, scroll } => Some(warnings_panel(texts, scroll, window)),
        Screen::Encounter(screen) => encounter::choice_panel(world, screen, &stack.notices, layout),
        Screen::EncounterResult { scroll } => encounter::result_panel(world, scroll, layout),
        Screen::Intro { scroll } => Some(intro_panel(world, scroll, window)),
        Screen::Text { title, text, scroll } => {
            Some(counted_panel(title, Line::wrapped(text, width, Style::PLAIN), scroll, window))
        }
        Screen::Details { cursor, scroll } => {
            Some(details_panel(game, &stack.keys, cursor, scroll, window))
        }
        Screen::End { scroll } => Some(end_panel(game, scroll, window)),
    }
}

/// A panel that shows `lines` from `scroll` on.
fn scrolling_panel(title: &str, lines: Vec<Line>, scroll: &mut usize, window: Rect) -> Panel {
    clamp_scroll(scroll, lines.len(), TextRoom::in_window(window).rows);
    panel_box::centred(title, lines, *scroll, MIN_WIDTH, window)
}

pub fn warnings_panel(texts: &[String], scroll: &mut usize, window: Rect) -> Panel {
    let room = TextRoom::in_window(window);
    let mut lines = Vec::new();
    for text in texts {
        if !lines.is_empty() {
            lines.push(Line::default());
        }
        lines.extend(Line::wrapped(text, room.width, Style::PLAIN));
    }
    counted_panel("Warnings", lines, scroll, window)
}

/// All that look has to say of one cell, and all that the sidebar has to say of whoever is there.
fn details_panel(
    game: &Game,
    keys: &KeyMap,
    cursor: &Cursor,
    scroll: &mut usize,
    window: Rect,
) -> Panel {
    let width = TextRoom::in_window(window).width.min(MAX_PROMPT_WIDTH);
    let knowledge = Knowledge::of(game.world());
    let mut lines = look::describe_cursor(&knowledge, game.mods(), cursor, width);
    if let Some(actor) = knowledge.actor_at(cursor.pos) {
        lines.push(Line::default());
        lines.extend(if actor.is_player() {
            PlayerLines::new(&knowledge, Some(keys), Detail::Everything, width).lines
        } else {
            forecast::lines(game, actor, cursor.action().as_ref(), Detail::Everything, width)
        });
    }
    counted_panel("Look", lines, scroll, window)
}

/// A scrolling panel whose title says how much of the text is shown, if that is not all of it.
fn counted_panel(title: &str, lines: Vec<Line>, scroll: &mut usize, window: Rect) -> Panel {
    let room = TextRoom::in_window(window);
    clamp_scroll(scroll, lines.len(), room.rows);

    let mut title = String::from(title);
    if lines.len() > room.rows {
        title += &format!(", {} to {} of {}", *scroll + 1, *scroll + room.rows, lines.len());
    }
    panel_box::centred(&title, lines, *scroll, MIN_WIDTH, window)
}

fn intro_panel(world: &World, scroll: &mut usize, window: Rect) -> Panel {
    let rows = world.game.scroll.lines();
    let lines = rows.map(|row| Line::new(row, Style::STORY).on_click(Some(Key::Escape)));
    scrolling_panel(&world.game.about.name, lines.collect(), scroll, window)
}

fn history_panel(world: &World, lines_back: &mut usize, window: Rect) -> Panel {
    let room = TextRoom::in_window(window);
    let rows = room.rows.min(MAX_HISTORY_ROWS);
    let lines = log::last_lines(world, None, room.width, rows + *lines_back);
    // The log may have had fewer lines than were asked for.
    *lines_back = lines.len().saturating_sub(rows);
    panel_box::centred("Messages", lines, 0, MIN_WIDTH, window)
}

/// A page draws the line that is typed by itself, as an input.
fn prompt_panel(prompt: &Prompt, world: &World, layout: &ScreenLayout) -> Panel {
    let window = layout.body;
    let width = TextRoom::in_window(window).width.min(MAX_PROMPT_WIDTH);
    let mut lines = Line::wrapped(&prompt.instructions(world), width, Style::FAINT);
    let mut min_width = width;
    if layout.front_end == FrontEnd::Terminal {
        let typed = Text::clipped(&format!("\n{}_", prompt.typed));
        lines.extend(Line::wrapped(&typed, width, Style::PLAIN));
        min_width = MIN_WIDTH;
    }
    lines.extend(Line::wrapped(&prompt.problem, width, Style::BAD));
    panel_box::centred(&prompt.title(world), lines, 0, min_width, window)
}

fn end_panel(game: &Game, scroll: &mut usize, window: Rect) -> Panel {
    let world = game.world();
    let width = TextRoom::in_window(window).width.min(MAX_ENDING_WIDTH);
    let has_won = world.outcome == Outcome::Won;

    let style = if has_won { Style::GOOD } else { Style::BAD };
    let mut lines = Line::wrapped(&world.last_words, width, style);
    lines.push(Line::default());

    for text in account::totals(world) {
        lines.extend(Line::wrapped(&text, width, Style::PLAIN));
    }
    for text in account::epilogue(world) {
        lines.extend(Line::wrapped(&text, width, Style::STORY));
    }
    for text in account::belongings_and_kills(world) {
        lines.extend(Line::wrapped(&text, width, Style::PLAIN));
    }
    if let Some(path) = game.save_path() {
        let text = Text::clipped(&format!("The recording is {}", path.display()));
        lines.extend(Line::wrapped(&text, width, Style::FAINT));
    }

    let title = if has_won { "Victory" } else { "The end" };
    counted_panel(title, lines, scroll, window)
}
