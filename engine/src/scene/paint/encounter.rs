//! An encounter's box: what came of the last choice, the text, and the numbered options.

use super::sidebar::capitalised;
use crate::scene::screens::Choosing;
use crate::scene::{Key, Line, Style};
use crate::world::{EncounterResult, OpenEncounter, World};
use shiver_sdk::abi::Offer;

/// The title and lines of the open encounter, in at most `rows`. The options stay in view while the
/// text scrolls.
pub fn open(
    world: &World,
    meeting: &OpenEncounter,
    choosing: &mut Choosing,
    width: usize,
    rows: usize,
) -> (String, Vec<Line>) {
    let each = meeting
        .options
        .iter()
        .enumerate()
        .map(|(n, offer)| option(offer, n, n == choosing.selected, width));
    let each: Vec<Vec<Line>> = each.collect();
    let mut text = world.encounters.last_result.as_ref().map_or(Vec::new(), |it| result(it, width));
    text.extend((!text.is_empty()).then(Line::default));
    text.extend(Line::wrapped(&meeting.text, width, Style::PLAIN));

    let room = (rows / 2).max(rows.saturating_sub(text.len() + 1));
    let selected_ends: usize = each.iter().take(choosing.selected + 1).map(Vec::len).sum();
    let options = each.into_iter().flatten().skip(selected_ends.saturating_sub(room)).take(room);
    let options: Vec<Line> = options.collect();
    let mut lines = scrolled(text, &mut choosing.scroll, rows - options.len() - 1, "Space");
    lines.push(Line::default());
    lines.extend(options);
    (title(world, &meeting.trigger.encounter), lines)
}

/// The title and lines of what came of an encounter that is over.
pub fn closed(
    world: &World,
    aftermath: &EncounterResult,
    scroll: &mut usize,
    width: usize,
    rows: usize,
) -> (String, Vec<Line>) {
    (
        title(world, &aftermath.encounter),
        scrolled(result(aftermath, width), scroll, rows, "Page Down"),
    )
}

fn title(world: &World, encounter: &shiver_sdk::Id) -> String {
    capitalised(&world.defs.encounters.name(encounter))
}

/// At most `rows` of `lines`. If more follow, the last row says which key shows them.
fn scrolled(lines: Vec<Line>, scroll: &mut usize, rows: usize, key: &str) -> Vec<Line> {
    *scroll = lines.len().saturating_sub(rows).min(*scroll);
    let has_more = *scroll + rows < lines.len();
    let more = has_more.then(|| Line::new(format!("… {key} for more"), Style::KEY));
    lines.into_iter().skip(*scroll).take(rows - usize::from(has_more)).chain(more).collect()
}

fn result(aftermath: &EncounterResult, width: usize) -> Vec<Line> {
    let mut lines = Line::wrapped(&aftermath.text, width, Style::STRONG);
    lines.extend(aftermath.changes.iter().map(|change| {
        let style = match change.chars().next() {
            Some('+') => Style::GOOD,
            Some('-') => Style::BAD,
            _ => Style::KEY,
        };
        Line::new(format!("  {change}"), style)
    }));
    lines
}

fn option(offer: &Offer, n: usize, is_selected: bool, width: usize) -> Vec<Line> {
    let (text, style, number_style) = match &offer.unavailable {
        Some(reason) => (format!("{} ({reason})", offer.text), Style::FAINT, Style::FAINT),
        None => (format!("{} ", offer.text), Style::PLAIN, Style::KEY),
    };
    let mut margin = format!("{}{:>2} ", if is_selected { '›' } else { ' ' }, n + 1);
    let rows =
        Line::wrapped(&text, width.saturating_sub(4), Style { is_inverse: is_selected, ..style });
    let with_margin = |row: Line| {
        let margin = std::mem::replace(&mut margin, "    ".into());
        Line::new(margin, number_style).then(row).clicking(Some(Key::Entry(n)))
    };
    rows.into_iter().map(with_margin).collect()
}
