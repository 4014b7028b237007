//! The log: repeats folded, the new bright and the old faint.

use crate::content::Color;
use crate::player::Knowledge;
use crate::scene::{Line, Stack, Style};
use crate::world::{Tone, World};
use shiver_sdk::Rect;

const NOTICE: Style = Style::of(Color::hex(0x58_c8d8));

pub fn style(tone: Tone) -> Style {
    match tone {
        Tone::Good => Style::GOOD,
        Tone::Bad => Style::BAD,
        Tone::Story => Style::STORY,
        Tone::Notice => NOTICE,
        _ => Style::PLAIN,
    }
}

/// The log's last `rows` lines. What is from `read_up_to` or before is faint.
pub fn lines(world: &World, read_up_to: Option<u32>, width: usize, rows: usize) -> Vec<Line> {
    let (mut lines, mut entries) = (Vec::new(), world.log.iter().rev().peekable());
    while let Some(entry) = entries.next().filter(|_| lines.len() < rows) {
        let repeats = std::iter::from_fn(|| {
            entries.next_if(|it| it.template == entry.template && it.words == entry.words)
        })
        .count();
        let text =
            if repeats > 0 { format!("{entry} (×{})", repeats + 1) } else { entry.to_string() };
        let is_read = read_up_to.is_some_and(|turn| entry.turn <= turn);
        let style = if is_read { Style::FAINT } else { style(entry.tone) };
        lines.extend(Line::wrapped(&text, width, style).into_iter().rev());
    }
    lines.truncate(rows);
    lines.reverse();
    lines
}

/// The log under the map, followed by what is underfoot and the interface's own notices.
pub fn latest(stack: &Stack, knowledge: &Knowledge, area: Rect) -> Vec<Line> {
    let (world, width, rows) = (knowledge.world, area.width as usize, area.height as usize);
    let underfoot = knowledge
        .items(Rect::around(world.player().pos, 0))
        .filter(|(_, item)| item.corpse_of.is_none());
    let names: Vec<String> =
        underfoot.take(4).map(|(_, item)| world.item_name(item).to_string()).collect();
    let underfoot = (!names.is_empty()).then(|| {
        format!("Here: {}. {}", names.join(", "), stack.keys.spell("Press {pick_up} to pick up."))
    });
    let stairs = world
        .here
        .terrain(world.player().pos)
        .filter(|it| it.def.stairs == Some(shiver_sdk::Way::Down) && !world.is_over());
    let stairs = stairs.map(|terrain| {
        format!("Here: {}. {}", terrain.name(), stack.keys.spell("Press {down} to go down."))
    });
    let notices =
        underfoot.iter().chain(&stairs).chain(stack.overlay.iter().flatten()).chain(&stack.notices);
    let mut notices: Vec<Line> =
        notices.flat_map(|text| Line::wrapped(text, width, NOTICE)).collect();
    notices.extend(
        stack
            .hint
            .iter()
            .flat_map(|(hint, _)| Line::wrapped(&format!("Hint: {hint}"), width, Style::KEY)),
    );
    notices.drain(..notices.len().saturating_sub(rows));
    [lines(world, stack.read_up_to, width, rows - notices.len()), notices].concat()
}
