//! The sidebar: the player, and everyone in sight.

use super::gauges::{health_bar, status_lines};
use super::player_lines::{Detail, MAX_STATUS_LINES, PlayerLines};
use crate::player::Knowledge;
use crate::scene::key_map::KeyMap;
use crate::scene::text::{Line, Style};
use crate::world::{Actor, World};
use shiver_sdk::facts::Facts;
use shiver_sdk::{ActorId, Rect, Stance};

/// However long the player's part is, this many rows are kept for any monsters.
const MIN_MONSTER_ROWS: usize = 4;
/// A list that scrolls names this many monsters, and counts the rest.
const MAX_LISTED_MONSTERS: usize = 32;

/// The player's lines, a line that is blank unless some were left out, and then the monsters.
/// Without `keys`, the mods' commands are not listed.
pub fn paint(knowledge: &Knowledge, keys: Option<&KeyMap>, rect: Rect) -> Vec<Line> {
    let width = rect.width as usize;
    let rows = rect.height as usize;
    let monsters = knowledge.actors();
    let entries: Vec<Vec<Line>> = monsters
        .iter()
        .take(rows)
        .map(|monster| monster_lines(knowledge.world, monster, Detail::Usual, width))
        .collect();

    let monster_rows: usize = entries.iter().map(Vec::len).sum();
    let mut player = PlayerLines::new(knowledge, keys, Detail::Everything, width);
    for less in [Detail::Usual, Detail::Brief] {
        if player.lines.len() + 1 + monster_rows > rows {
            player = PlayerLines::new(knowledge, keys, less, width);
        }
    }
    let player_rows = rows.saturating_sub(1 + monster_rows.min(MIN_MONSTER_ROWS));
    let is_cut = player.is_cut || player.lines.len() > player_rows;
    let mut lines = player.lines;
    lines.truncate(player_rows);
    lines.push(if is_cut {
        Line::new("… look at yourself", Style::FAINT)
    } else {
        Line::default()
    });

    for (index, entry) in entries.into_iter().enumerate() {
        let remaining = monsters.len() - index;
        // Unless this monster is the last, a row must be kept to say how many more there are.
        let kept_rows = if remaining > 1 { 1 } else { 0 };
        if lines.len() + entry.len() + kept_rows > rows {
            lines.push(Line::new(format!("and {remaining} more"), Style::FAINT));
            break;
        }
        lines.extend(entry);
    }
    lines
}

/// The monsters alone, for a region that scrolls.
pub fn everyone_in_sight(knowledge: &Knowledge, width: usize) -> Vec<Line> {
    let monsters = knowledge.actors();
    let mut lines = Vec::new();
    for monster in monsters.iter().take(MAX_LISTED_MONSTERS) {
        lines.extend(monster_lines(knowledge.world, monster, Detail::Everything, width));
    }
    if monsters.len() > MAX_LISTED_MONSTERS {
        let remaining = monsters.len() - MAX_LISTED_MONSTERS;
        lines.push(Line::new(format!("and {remaining} more"), Style::FAINT));
    }
    lines
}

/// A monster's name, its health, what it is doing, and its statuses.
pub fn monster_lines(world: &World, actor: &Actor, detail: Detail, width: usize) -> Vec<Line> {
    let stance = world.stance(ActorId::PLAYER, actor.id);
    let stance_note = if stance == Stance::Ally && !actor.is_player() {
        " (ally)"
    } else if stance == Stance::Neutral && !world.player().hidden {
        " (peaceful)"
    } else {
        ""
    };
    let appearance = world.actor_appearance(actor);
    let glyph_style = Style { is_bold: true, ..Style::of(appearance.color) };
    let heading = Line::new(format!("{} ", appearance.glyph), glyph_style)
        .and(&*appearance.name, Style::PLAIN);
    let mut lines = if stance_note.is_empty() || heading.width() + stance_note.len() <= width {
        vec![heading.and(stance_note, Style::GOOD)]
    } else {
        vec![heading, Line::new(format!(" {stance_note}"), Style::GOOD)]
    };
    lines.push(health_bar(actor, "  ", width));

    if actor.asleep {
        lines.push(Line::new("  asleep", Style::FAINT));
    } else if let Some(thought) = &actor.thought
        && !thought.text.is_empty()
        && world.helpless_status_name(actor).is_none()
    {
        lines.push(Line::new(format!("  {}", thought.text), Style::FAINT));
    }
    let mut statuses = status_lines(world, actor, true, width);
    if detail != Detail::Everything && statuses.len() > MAX_STATUS_LINES {
        statuses.truncate(MAX_STATUS_LINES - 1);
        statuses.push(Line::new("  … look for more", Style::FAINT));
    }
    lines.extend(statuses);
    lines
}
