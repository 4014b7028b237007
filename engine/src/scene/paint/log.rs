//! The log, in which repeats are folded, new lines are bright and old ones are faint.

use crate::content::Color;
use crate::player::Knowledge;
use crate::scene::screens::Screen;
use crate::scene::stack::ScreenStack;
use crate::scene::text::{Line, Style};
use crate::world::{LogLine, Tone, World};
use shiver_sdk::{Rect, Way};

pub const NOTICE: Style = Style::of(Color::hex(0x58_c8d8));
const MAX_ITEMS_UNDERFOOT: usize = 4;

pub fn tone_style(tone: Tone) -> Style {
    match tone {
        Tone::Plain | Tone::Unknown => Style::PLAIN,
        Tone::Good => Style::GOOD,
        Tone::Bad => Style::BAD,
        Tone::Story | Tone::Epilogue => Style::STORY,
        Tone::Notice => NOTICE,
    }
}

/// The log under the map, followed by what is underfoot and the interface's own notices.
pub fn paint(stack: &ScreenStack, knowledge: &Knowledge, rect: Rect) -> Vec<Line> {
    let width = rect.width as usize;
    let rows = rect.height as usize;
    let mut notices = notice_lines(stack, knowledge, width);
    notices.drain(..notices.len().saturating_sub(rows));

    let mut lines = last_lines(knowledge.world, stack.read_up_to, width, rows - notices.len());
    lines.extend(notices);
    lines
}

/// The log's last `rows` lines. What is from the turn `read_up_to` or before is faint.
pub fn last_lines(world: &World, read_up_to: Option<u32>, width: usize, rows: usize) -> Vec<Line> {
    // The log is long and only its end is wanted, so the lines are gathered backwards.
    let mut lines = Vec::new();
    let mut messages = world.log.iter().rev().peekable();
    while lines.len() < rows
        && let Some(message) = messages.next()
    {
        let mut count = 1;
        while messages.next_if(|earlier| says_the_same(earlier, message)).is_some() {
            count += 1;
        }
        let text = if count > 1 { format!("{message} (×{count})") } else { message.to_string() };
        let is_read = read_up_to.is_some_and(|turn| message.turn <= turn);
        let style = if is_read { Style::FAINT } else { tone_style(message.tone) };
        lines.extend(Line::wrapped(&text, width, style).into_iter().rev());
    }
    lines.truncate(rows);
    lines.reverse();
    lines
}

fn says_the_same(a: &LogLine, b: &LogLine) -> bool {
    a.template == b.template && a.words == b.words
}

fn notice_lines(stack: &ScreenStack, knowledge: &Knowledge, width: usize) -> Vec<Line> {
    let world = knowledge.world;
    let mut lines = Vec::new();
    let mut add = |text: &str| lines.extend(Line::wrapped(text, width, NOTICE));

    let items = names_underfoot(knowledge);
    if !items.is_empty() {
        let advice = stack.keys.fill_in_keys("Press {pick_up} to pick up.");
        add(&format!("Here: {}. {advice}", items.join(", ")));
    }
    if let Some(terrain) = world.here.terrain(world.player().pos)
        && terrain.def.stairs == Some(Way::Down)
        && !world.is_over()
    {
        let advice = stack.keys.fill_in_keys("Press {down} to go down.");
        add(&format!("Here: {}. {advice}", terrain.name()));
    }
    if world.is_threatened(world.player().pos) && !world.is_over() {
        add("A blow is about to fall where you stand!");
    }
    for text in stack.debug_overlay.iter().flatten() {
        add(text);
    }
    // An encounter's panel shows the notices by itself.
    if !matches!(stack.screens.last(), Some(Screen::Encounter(_))) {
        for text in &stack.notices {
            add(text);
        }
    }
    if let Some(hint) = &stack.hint {
        lines.extend(Line::wrapped(&format!("Hint: {}", hint.text), width, Style::KEY));
    }
    lines
}

/// The names of the first few items on the player's cell, other than corpses.
fn names_underfoot(knowledge: &Knowledge) -> Vec<String> {
    let world = knowledge.world;
    knowledge
        .items(Rect::around(world.player().pos, 0))
        .filter(|(_, item)| item.corpse_of.is_none())
        .take(MAX_ITEMS_UNDERFOOT)
        .map(|(_, item)| world.stack_name(item).to_string())
        .collect()
}
