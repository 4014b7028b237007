//! What a key does on each screen.

use super::console;
use super::cursor::{Cursor, CursorPurpose};
use super::encounter::EncounterScreen;
use super::prompt::{Prompt, PromptKind};
use super::question::question_screen;
use super::screen::{Intent, Screen};
use crate::content::parse_typed_setting;
use crate::diagnostic::Diagnostic;
use crate::player::{Goal, Knowledge};
use crate::rules::check_answer;
use crate::scene::key_commands::KeyCommand;
use crate::scene::key_map::KeyMap;
use crate::scene::keys::Key;
use crate::scene::labels::describe_offer;
use crate::scene::session::{RunChoice, SessionRequest};
use crate::world::World;
use shiver_sdk::{Dir, Input, Question};

/// How many lines a text scrolls with Shift or a diagonal key, such as Page Down.
const FAST_SCROLL_LINES: isize = 10;
/// How many lines of an encounter's text one key scrolls.
const ENCOUNTER_SCROLL_LINES: usize = 5;
/// How many cells a cursor moves with Shift.
const FAST_CURSOR_STEPS: usize = 5;
/// The longest answer fits in this, in any alphabet.
const MAX_PROMPT_BYTES: usize = 800;
/// How many options of a long list Page Up and Page Down move over.
const OPTIONS_PER_PAGE: usize = 10;

/// The stack deals with Escape and with the pointer's movement, so neither comes here.
pub fn press_on_screen(screen: &mut Screen, key: Key, world: &World, keys: &KeyMap) -> Intent {
    match screen {
        Screen::Cursor(cursor) => press_on_cursor(cursor, key, world, keys),
        Screen::Menu(menu) => menu.press(key).cloned().unwrap_or(Intent::Nothing),
        Screen::Prompt(prompt) => press_on_prompt(prompt, key, world),
        Screen::Encounter(encounter) => press_on_encounter(encounter, key, world, keys),
        Screen::Help { scroll }
        | Screen::EncounterResult { scroll }
        | Screen::Intro { scroll }
        | Screen::Details { scroll, .. }
        | Screen::Text { scroll, .. }
        | Screen::Warnings { scroll, .. }
        | Screen::Error { scroll, .. } => scroll_or_close(scroll, lines_down(key)),
        Screen::History { lines_back } => {
            scroll_or_close(lines_back, lines_down(key).map(|lines| -lines))
        }
        Screen::Confirm { yes_key, on_yes, .. } => {
            if key == *yes_key {
                (**on_yes).clone()
            } else {
                Intent::Pop
            }
        }
        Screen::End { scroll } if matches!(key, Key::Arrow(_) | Key::Wheel(_)) => {
            scroll_or_close(scroll, lines_down(key))
        }
        Screen::End { .. } => press_on_end(key, world, keys),
    }
}

/// How many lines down `key` scrolls a text, if it is a key for a direction.
pub fn lines_down(key: Key) -> Option<isize> {
    let dir = key.direction()?;
    let (_, down) = dir.delta();
    let lines = if key.is_shifted() || dir.is_diagonal() { FAST_SCROLL_LINES } else { 1 };
    Some(down as isize * lines)
}

/// A screen of text is closed by any key that does not scroll.
fn scroll_or_close(scroll: &mut usize, lines: Option<isize>) -> Intent {
    let Some(lines) = lines else { return Intent::Pop };
    *scroll = scroll.saturating_add_signed(lines);
    Intent::Nothing
}

fn press_on_cursor(cursor: &mut Cursor, key: Key, world: &World, keys: &KeyMap) -> Intent {
    cursor.follows_pointer = false;
    if let Key::Click(pos) = key {
        cursor.point_at(pos, world);
        return confirm_cursor(cursor, world);
    }
    let is_aiming = cursor.purpose != CursorPurpose::Look;
    match keys.command(key) {
        Some(KeyCommand::Move(dir) | KeyCommand::Run(dir)) if cursor.picks_direction(world) => {
            cursor.move_to(world.player().pos + dir, world);
            return confirm_cursor(cursor, world);
        }
        Some(KeyCommand::Move(dir)) => cursor.step(dir, 1, world),
        Some(KeyCommand::Run(dir)) => cursor.step(dir, FAST_CURSOR_STEPS, world),
        _ if key == Key::Tab => cursor.move_to_next_target(world, !keys.is_scripted),
        Some(KeyCommand::Stairs(way)) if !is_aiming && !keys.is_scripted => {
            let stairs = Knowledge::of(world).stairs(way);
            if stairs.is_empty() {
                return Intent::Notify("You know of no such stairs.".into());
            }
            cursor.move_to_next_of(&stairs, world);
        }
        _ if key == Key::Enter => return confirm_cursor(cursor, world),
        Some(KeyCommand::Throw | KeyCommand::Abilities | KeyCommand::Ability(_)) if is_aiming => {
            return confirm_cursor(cursor, world);
        }
        Some(KeyCommand::Look | KeyCommand::Exit) => return Intent::Pop,
        Some(KeyCommand::Help) => {
            return Intent::PushForReader(Screen::Details { cursor: cursor.clone(), scroll: 0 });
        }
        _ => {}
    }
    Intent::Nothing
}

/// Does what the cursor is aimed for. If it is only looking, the player goes there.
fn confirm_cursor(cursor: &Cursor, world: &World) -> Intent {
    if let CursorPurpose::Answer(asked) = &cursor.purpose {
        // The screen already says why an answer does not fit.
        return match cursor
            .answer(world)
            .filter(|answer| check_answer(world, &asked.question, answer).is_ok())
        {
            Some(answer) => Intent::Answer(asked.option.clone(), answer),
            None => Intent::Nothing,
        };
    }
    match cursor.action() {
        Some(action) => Intent::Act(action),
        None => Intent::StartErrand(Goal::Cell(cursor.pos)),
    }
}

/// Types `text` into `prompt`, as one line.
pub fn paste_into(prompt: &mut Prompt, text: &str) {
    for c in text.trim_end_matches(['\r', '\n']).chars() {
        let c = if c.is_whitespace() { ' ' } else { c };
        Key::Char(c).type_into(&mut prompt.typed, MAX_PROMPT_BYTES);
    }
    prompt.problem.clear();
}

fn press_on_prompt(prompt: &mut Prompt, key: Key, world: &World) -> Intent {
    if key != Key::Enter {
        key.type_into(&mut prompt.typed, MAX_PROMPT_BYTES);
        prompt.problem.clear();
        return Intent::Nothing;
    }
    match submit_prompt(prompt, world) {
        Ok(intent) => intent,
        Err(problem) if matches!(prompt.kind, PromptKind::Answer(_)) => {
            prompt.problem = problem.brief();
            Intent::Nothing
        }
        Err(problem) => Intent::Notify(problem.brief()),
    }
}

fn submit_prompt(prompt: &Prompt, world: &World) -> Result<Intent, Diagnostic> {
    match &prompt.kind {
        PromptKind::BugReport => {
            Ok(Intent::Session(SessionRequest::WriteBugReport { note: prompt.typed.clone() }))
        }
        PromptKind::Answer(asked) => {
            let typed = prompt.typed.trim();
            let answer = match asked.question {
                Question::Number(least, most) => Input::Number(typed.parse().map_err(|_| {
                    Diagnostic::error(format!("Give a number from {least} to {most}."))
                })?),
                _ => Input::Text(typed.into()),
            };
            check_answer(world, &asked.question, &answer).map_err(Diagnostic::error)?;
            Ok(Intent::Answer(asked.option.clone(), answer))
        }
        PromptKind::Console => match prompt.typed.trim_start().strip_prefix("lua ") {
            Some(expression) => Ok(Intent::Evaluate(expression.into())),
            None => Ok(Intent::Conjure(console::parse(&prompt.typed, world)?)),
        },
        PromptKind::Setting(id) => {
            let (id, value) = parse_typed_setting(id, prompt.typed.trim(), &world.defs)?;
            Ok(Intent::Session(SessionRequest::ChangeSetting { id, value }))
        }
    }
}

fn press_on_encounter(
    screen: &mut EncounterScreen,
    key: Key,
    world: &World,
    keys: &KeyMap,
) -> Intent {
    let Some(encounter) = &world.encounters.open else { return Intent::Pop };
    let count = encounter.options.len();
    let choose = |index: usize| match question_screen(&encounter.options[index], world, keys) {
        Some(screen) => Intent::Push(screen),
        None => Intent::Choose(encounter.options[index].id.clone()),
    };
    if screen.held_key != Some(key) {
        screen.held_key = None;
    }
    match key {
        Key::Char(digit @ '1'..='9') => {
            let index = digit as usize - '1' as usize;
            if index >= count {
                return Intent::Nothing;
            }
            screen.selected = index;
            return if screen.held_key.is_some() { Intent::Nothing } else { choose(index) };
        }
        Key::Char('0') => return Intent::Nothing,
        Key::Entry(index) if index < count => return choose(index),
        Key::Enter => return choose(screen.selected.min(count - 1)),
        Key::Tab => {
            let offer = &encounter.options[screen.selected.min(count - 1)];
            let text = format!("{}\n\n{}", offer.text, describe_offer(world, offer));
            return Intent::PushForReader(Screen::Text {
                title: "Details".into(),
                text,
                scroll: 0,
            });
        }
        Key::Arrow(Dir::SouthEast) if !screen.is_whole_list_shown => {
            let is_at_end = screen.selected + 1 >= count;
            screen.selected =
                if is_at_end { 0 } else { (screen.selected + OPTIONS_PER_PAGE).min(count - 1) };
            return Intent::Nothing;
        }
        Key::Arrow(Dir::NorthEast) if !screen.is_whole_list_shown => {
            screen.selected = screen.selected.saturating_sub(OPTIONS_PER_PAGE);
            return Intent::Nothing;
        }
        Key::Char(' ') => {
            screen.scroll += ENCOUNTER_SCROLL_LINES;
            return Intent::Nothing;
        }
        _ => {}
    }
    match key.direction() {
        Some(Dir::North) => screen.selected = (screen.selected + count - 1) % count,
        Some(Dir::South) => screen.selected = (screen.selected + 1) % count,
        Some(Dir::East | Dir::SouthEast) => screen.scroll += ENCOUNTER_SCROLL_LINES,
        Some(Dir::West | Dir::NorthEast) => {
            screen.scroll = screen.scroll.saturating_sub(ENCOUNTER_SCROLL_LINES);
        }
        Some(Dir::SouthWest | Dir::NorthWest) | None => {
            if let Some(command) = keys.command(key)
                && works_in_encounter(&command)
            {
                return Intent::Command(command);
            }
        }
    }
    Intent::Nothing
}

fn works_in_encounter(command: &KeyCommand) -> bool {
    matches!(
        command,
        KeyCommand::Inventory
            | KeyCommand::Look
            | KeyCommand::History
            | KeyCommand::Help
            | KeyCommand::Report
            | KeyCommand::Menu
            | KeyCommand::Title
            | KeyCommand::Exit
    )
}

fn press_on_end(key: Key, world: &World, keys: &KeyMap) -> Intent {
    let new_run = |seed| Intent::Open(RunChoice::New { game: world.game_id.clone(), seed });
    match key {
        Key::Enter => return new_run(None),
        Key::Char('R') => return new_run(Some(world.seed)),
        Key::Char('A') => return Intent::Session(SessionRequest::WriteAccount),
        Key::Char('P') if keys.key_for("title").is_some() => return Intent::ShowPastRuns,
        _ => {}
    }
    match keys.command(key) {
        Some(KeyCommand::Exit) => Intent::Exit,
        Some(KeyCommand::History) => Intent::Push(Screen::History { lines_back: 0 }),
        Some(KeyCommand::Report) => Intent::open_prompt(PromptKind::BugReport),
        Some(KeyCommand::Redo) => Intent::Session(SessionRequest::RedoLastTurn),
        Some(KeyCommand::Title) => Intent::Command(KeyCommand::Title),
        _ => Intent::Nothing,
    }
}
