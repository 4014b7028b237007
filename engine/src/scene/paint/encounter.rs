//! An encounter's panel: the result of the last choice, the text, and the numbered options.

use super::log::NOTICE;
use super::panel_box::{self, TextRoom, clamp_scroll};
use crate::scene::frame::Panel;
use crate::scene::keys::Key;
use crate::scene::labels::describe_offer;
use crate::scene::layout::ScreenLayout;
use crate::scene::screens::EncounterScreen;
use crate::scene::text::{Line, Style};
use crate::words::capitalised;
use crate::world::{EncounterResult, World};
use shiver_sdk::abi::Offer;
use shiver_sdk::{Dir, Id, Rect};

const MAX_TEXT_WIDTH: usize = 64;
/// With fewer columns than this beside the sidebar, the panel has to cover the sidebar too.
const MIN_WINDOW_WIDTH: i32 = 50;

/// The panel of the open encounter. The options stay in view while the text scrolls. The
/// `notices` go at its top, since it may cover the log.
pub fn choice_panel(
    world: &World,
    screen: &mut EncounterScreen,
    notices: &[String],
    layout: &ScreenLayout,
) -> Option<Panel> {
    let encounter = world.encounters.open.as_ref()?;
    let window = window(layout);
    let TextRoom { width, rows } = text_room(window);

    let mut text = Vec::new();
    for notice in notices {
        text.extend(Line::wrapped(notice, width, NOTICE));
    }
    if let Some(result) = &world.encounters.last_result {
        text.extend(result_lines(result, width));
    }
    if !text.is_empty() {
        text.push(Line::default());
    }
    text.extend(Line::wrapped(&encounter.text, width, Style::PLAIN));

    let options = if layout.is_for_touch() {
        options_with_details(world, &encounter.options, screen.selected, width)
    } else {
        // The options may take half of the rows, or more if the text does not need the rest.
        let option_rows = (rows / 2).max(rows.saturating_sub(text.len() + 1));
        let details =
            details_lines(world, &encounter.options, screen.selected, width, option_rows / 2);
        let mut options =
            visible_options(&encounter.options, screen, width, option_rows - details.len());
        options.extend(details);
        options
    };

    let text_rows = rows.saturating_sub(options.len() + 1).max(1);
    let mut lines = visible_text(text, &mut screen.scroll, text_rows, Key::Char(' '), "Space");
    if !lines.is_empty() {
        lines.push(Line::default());
    }
    lines.extend(options);
    Some(panel_box::centred(&title(world, &encounter.trigger.encounter), lines, 0, width, window))
}

/// The panel that shows the result of an encounter that is over.
pub fn result_panel(world: &World, scroll: &mut usize, layout: &ScreenLayout) -> Option<Panel> {
    let result = world.encounters.last_result.as_ref()?;
    let window = window(layout);
    let TextRoom { width, rows } = text_room(window);
    let lines = visible_text(
        result_lines(result, width),
        scroll,
        rows,
        Key::Arrow(Dir::SouthEast),
        "Page Down",
    );
    Some(panel_box::centred(&title(world, &result.encounter), lines, 0, width, window))
}

/// An encounter leaves the sidebar in view if it can, since that shows what the choice depends on.
fn window(layout: &ScreenLayout) -> Rect {
    let width = layout.sidebar.x - 1;
    if width >= MIN_WINDOW_WIDTH { Rect { width, ..layout.body } } else { layout.body }
}

fn text_room(window: Rect) -> TextRoom {
    let room = TextRoom::in_window(window);
    TextRoom { width: room.width.min(MAX_TEXT_WIDTH), ..room }
}

fn title(world: &World, encounter: &Id) -> String {
    capitalised(&world.defs.encounters.name(encounter))
}

/// At most `rows` of `lines`. If more follow, the last row says which key shows them.
fn visible_text(
    lines: Vec<Line>,
    scroll: &mut usize,
    rows: usize,
    key: Key,
    key_name: &str,
) -> Vec<Line> {
    clamp_scroll(scroll, lines.len(), rows);
    let has_more = *scroll + rows < lines.len();
    let mut visible: Vec<Line> = lines.into_iter().skip(*scroll).collect();
    if has_more {
        visible.truncate(rows - 1);
        visible.push(Line::new(format!("… {key_name} for more"), Style::KEY).on_click(Some(key)));
    }
    visible
}

fn result_lines(result: &EncounterResult, width: usize) -> Vec<Line> {
    let mut lines = Line::wrapped(&result.text, width, Style::STRONG);
    for change in &result.changes {
        let style = match change.chars().next() {
            Some('+') => Style::GOOD,
            Some('-') => Style::BAD,
            _ => Style::KEY,
        };
        lines.push(Line::new(format!("  {change}"), style));
    }
    lines
}

/// Every option with its details under it, since a finger cannot select one without choosing it.
fn options_with_details(
    world: &World,
    options: &[Offer],
    selected: usize,
    width: usize,
) -> Vec<Line> {
    let indent = "    ";
    let mut lines = Vec::new();
    for (index, offer) in options.iter().enumerate() {
        lines.extend(option_lines(offer, index, index == selected, width));
        let details = describe_offer(world, offer);
        for row in Line::wrapped(&details, width - indent.len(), Style::FAINT) {
            let line = Line::new(indent, Style::PLAIN).followed_by(row);
            lines.push(line.on_click(Some(Key::Entry(index))));
        }
    }
    lines
}

/// The selected option's details after a blank line, in at most `rows`.
fn details_lines(
    world: &World,
    options: &[Offer],
    selected: usize,
    width: usize,
    rows: usize,
) -> Vec<Line> {
    let details =
        options.get(selected).map(|offer| describe_offer(world, offer)).unwrap_or_default();
    if details.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![Line::default()];
    lines.extend(Line::wrapped(&details, width, Style::FAINT));
    if lines.len() > rows {
        lines.truncate(rows.saturating_sub(1));
        lines.push(Line::new("… Tab for more", Style::KEY).on_click(Some(Key::Tab)));
    }
    lines
}

/// At most `rows` of the options' lines, scrolled so that the selected option ends within them. If
/// that is not all of them, the last row says where the selection is.
fn visible_options(
    options: &[Offer],
    screen: &mut EncounterScreen,
    width: usize,
    rows: usize,
) -> Vec<Line> {
    let selected = screen.selected;
    // Each option takes at least one row, so no more than these can be in view.
    let first = selected.saturating_sub(rows);
    let mut lines = Vec::new();
    let mut end_of_selected = 0;
    for (index, offer) in options.iter().enumerate().skip(first).take(2 * rows + 1) {
        lines.extend(option_lines(offer, index, index == selected, width));
        if index <= selected {
            end_of_selected = lines.len();
        }
    }
    screen.is_whole_list_shown = first == 0 && lines.len() <= rows;
    if screen.is_whole_list_shown {
        return lines;
    }

    let rows = rows.saturating_sub(1).max(1);
    let mut lines: Vec<Line> =
        lines.into_iter().skip(end_of_selected.saturating_sub(rows)).take(rows).collect();
    let position = format!("… {} of {}, Page Down for more", selected + 1, options.len());
    lines.push(Line::new(position, Style::KEY).on_click(Some(Key::Arrow(Dir::SouthEast))));
    lines
}

fn option_lines(offer: &Offer, index: usize, is_selected: bool, width: usize) -> Vec<Line> {
    let text = match &offer.unavailable {
        Some(reason) => format!("{} ({reason})", offer.text),
        None => format!("{} ", offer.text),
    };
    let is_available = offer.unavailable.is_none();
    let number_style = if is_available { Style::KEY } else { Style::FAINT };
    let mut text_style = if is_available { Style::PLAIN } else { Style::FAINT };
    text_style.is_inverse = is_selected;
    let marker = if is_selected { '›' } else { ' ' };

    let number = format!("{marker}{:>2} ", index + 1);
    let indent = " ".repeat(number.chars().count());
    let text_width = width.saturating_sub(indent.len());
    let price = Line::new(&*offer.price, number_style);
    // A price stands at the right edge, unless it is so long that it has to follow the text.
    let is_price_beside = (1..=text_width / 2).contains(&price.width());
    let mut rows = if is_price_beside {
        Line::wrapped(&text, text_width - price.width() - 1, text_style)
    } else {
        [
            Line::wrapped(&text, text_width, text_style),
            Line::wrapped(&offer.price, text_width, number_style),
        ]
        .concat()
    };
    // The space after a text that fills its last row would have a row to itself.
    if rows.len() > 1 {
        rows.retain(|row| row.width() > 0);
    }
    if is_price_beside && let Some(first) = rows.first_mut() {
        let gap = " ".repeat(text_width.saturating_sub(first.width() + price.width()));
        *first = std::mem::take(first).and(gap, Style::PLAIN).followed_by(price);
    }

    let mut lines = Vec::new();
    for row in rows {
        let margin = if lines.is_empty() { &number } else { &indent };
        let line = Line::new(margin, number_style).followed_by(row);
        lines.push(line.on_click(Some(Key::Entry(index))));
    }
    lines
}
