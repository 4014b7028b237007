//! The screens that are boxes: menus, help, history and the end of a run.

use super::{encounter, help, log};
use crate::content::BuiltinStat;
use crate::game::Game;
use crate::scene::screens::{Menu, Screen};
use crate::scene::{Key, Line, Panel, Stack, Style};
use crate::world::Outcome;
use shiver_sdk::Rect;

/// The columns and rows that a frame and its padding take.
const FRAME: (i32, i32) = (4, 2);

pub fn paint(stack: &mut Stack, game: &Game, window: Rect, map_width: i32) -> Option<Panel> {
    let (width, rows) = room(window);
    // An encounter lies over the map alone, since the sidebar has what the choice depends on.
    let is_story =
        matches!(stack.screens.last(), Some(Screen::Encounter(_) | Screen::EncounterResult(_)));
    let window =
        if is_story && map_width >= 50 { Rect { width: map_width, ..window } } else { window };
    let (world, story) = (game.world(), (window.width - FRAME.0).min(64) as usize);
    let (title, lines, first) = match stack.screens.last_mut()? {
        Screen::Menu(it) => return Some(menu(it, window)),
        Screen::Scroll(scroll) => {
            let lines: Vec<Line> = world
                .game
                .scroll
                .lines()
                .map(|row| Line::new(row, Style::STORY).clicking(Some(Key::Escape)))
                .collect();
            *scroll = lines.len().saturating_sub(rows).min(*scroll);
            (world.game.about.name.to_string(), lines, *scroll)
        }
        Screen::Help(scroll) => {
            let lines = help::lines(&stack.keys, world.game.brain.is_some(), width);
            *scroll = lines.len().saturating_sub(rows).min(*scroll);
            (format!("{}: keys", game.world().game.about.name), lines, *scroll)
        }
        Screen::History(scroll) => {
            let lines = log::lines(game.world(), None, width, rows + *scroll);
            *scroll = lines.len().saturating_sub(rows);
            ("Messages".into(), lines, 0)
        }
        Screen::Prompt(prompt) => {
            let (title, words) = prompt.words(world);
            let typed = Line::wrapped(
                &shiver_sdk::Text::clipped(&format!("\n{}_", prompt.typed)),
                width.min(60),
                Style::PLAIN,
            );
            (title, [Line::wrapped(&words, width.min(60), Style::FAINT), typed].concat(), 0)
        }
        Screen::Trouble(text, scroll) => {
            let lines = Line::wrapped(text, width, Style::PLAIN);
            *scroll = lines.len().saturating_sub(rows).min(*scroll);
            ("The game goes on as it was".into(), lines, *scroll)
        }
        Screen::Encounter(choosing) => {
            let (title, lines) =
                encounter::open(world, world.encounters.open.as_ref()?, choosing, story, rows);
            (title, lines, 0)
        }
        Screen::EncounterResult(scroll) => {
            let (title, lines) = encounter::closed(
                world,
                world.encounters.last_result.as_ref()?,
                scroll,
                story,
                rows,
            );
            (title, lines, 0)
        }
        Screen::End => (
            if game.world().outcome == Outcome::Won { "Victory" } else { "The end" }.into(),
            ending(game, width.min(70)),
            0,
        ),
        Screen::Cursor(_) | Screen::Confirm { .. } => return None,
    };
    Some(framed(&title, lines, first, if is_story { story } else { 24 }, window))
}

/// How many columns and rows a panel in `window` has room for.
pub fn room(window: Rect) -> (usize, usize) {
    ((window.width - FRAME.0).min(96) as usize, (window.height - FRAME.1) as usize)
}

/// A panel in the middle of `window`, with `lines` from the `first` on.
pub fn framed(
    title: &str,
    lines: Vec<Line>,
    first: usize,
    least_width: usize,
    window: Rect,
) -> Panel {
    let (width, rows) = room(window);
    let widest =
        lines.iter().map(Line::width).fold(least_width.max(title.len() + 2), usize::max).min(width);
    let lines: Vec<Line> = lines.into_iter().skip(first).take(rows).collect();
    let (width, height) = (widest as i32 + FRAME.0, lines.len() as i32 + FRAME.1);
    let area = Rect::new((window.width - width) / 2, (window.height - height) / 2, width, height);
    Panel { area, title: title.replace('\n', " "), lines }
}

pub fn menu(menu: &Menu, window: Rect) -> Panel {
    let (width, rows) = room(window);
    let (lines, selected) = menu_lines(menu, width.min(60));
    framed(&menu.title, lines, (selected + 1).saturating_sub(rows), 24, window)
}

pub fn keyed(line: Line, key: Option<Key>, columns: usize) -> Line {
    line.and(
        format!("{:>columns$}  ", key.map(|key| key.to_string()).unwrap_or_default()),
        Style::KEY,
    )
}

/// The menu's lines, and which of them is selected.
pub fn menu_lines(menu: &Menu, width: usize) -> (Vec<Line>, usize) {
    let mut lines = Line::wrapped(&menu.preface, width, Style::PLAIN);
    lines.extend((!lines.is_empty()).then(Line::default));
    let selected = lines.len() + menu.selected;
    let columns = menu
        .entries
        .iter()
        .filter_map(|entry| Some(entry.key?.to_string().len()))
        .max()
        .unwrap_or(0);
    lines.extend(menu.entries.iter().enumerate().map(|(n, entry)| {
        keyed(Line::default(), entry.key, columns)
            .and(&entry.label, Style { is_inverse: n == menu.selected, ..Style::PLAIN })
            .clicking(Some(Key::Entry(n)))
    }));
    (lines, selected)
}

fn ending(game: &Game, width: usize) -> Vec<Line> {
    let world = game.world();
    let tally = format!(
        "{} turns, {} exp, on seed {}.",
        world.turn,
        world.player().number(BuiltinStat::Exp),
        world.seed
    );
    let recording = game
        .save_path()
        .map(|path| shiver_sdk::Text::clipped(&format!("The recording is {}", path.display())));
    [
        Line::wrapped(
            &world.last_words,
            width,
            if world.outcome == Outcome::Won { Style::GOOD } else { Style::BAD },
        ),
        vec![Line::default()],
        Line::wrapped(&tally, width, Style::PLAIN),
        Line::wrapped(&recording.unwrap_or_default(), width, Style::FAINT),
    ]
    .concat()
}
