//! The bars and the lists of statuses that the sidebar and look both show.

use crate::content::{BuiltinStat, Color};
use crate::scene::text::{Line, Style};
use crate::world::{Actor, World};

const LOW_HEALTH: Color = Color::hex(0xe0_524c);
const MIDDLE_HEALTH: Color = Color::hex(0xf0_d060);
const HIGH_HEALTH: Color = Color::hex(0x68_b858);

pub fn health_bar(actor: &Actor, label: &str, width: usize) -> Line {
    let max_hp = actor.builtin_stat(BuiltinStat::MaxHp);
    let color = match i64::from(actor.hp) * 100 / i64::from(max_hp) {
        ..=30 => LOW_HEALTH,
        31..=60 => MIDDLE_HEALTH,
        _ => HIGH_HEALTH,
    };
    bar(label, actor.hp, max_hp, color, width)
}

pub fn bar(label: &str, value: i32, max: i32, color: Color, width: usize) -> Line {
    let line = Line::new(label, Style::PLAIN);
    let digits = max.to_string().len();
    let numbers = format!(" {value:>digits$}/{max}");
    let length = width.saturating_sub(line.width() + numbers.len());

    // Rounding up keeps the bar from looking empty while anything is left.
    let shown_value = value.clamp(0, max.max(0)) as u64;
    let filled = (shown_value * length as u64).div_ceil(max.max(1) as u64) as usize;
    line.and("█".repeat(filled), Style::of(color))
        .and("░".repeat(length - filled), Style::FAINT)
        .and(numbers, Style::PLAIN)
}

/// Perks come last, so that they are the first to be left out for want of room.
pub fn status_lines(world: &World, actor: &Actor, with_perks: bool, width: usize) -> Vec<Line> {
    let mut statuses: Vec<_> =
        actor.active_statuses(&world.defs).filter(|(_, def)| with_perks || !def.perk).collect();
    statuses.sort_by_key(|(_, def)| def.perk);

    let indent = if actor.is_player() { "" } else { "  " };
    let mut lines = Vec::new();
    for (id, def) in statuses {
        let name = &def.about.name;
        let text = match actor.statuses[id] {
            Some(last_turn) => format!("{name} {}  ", last_turn.saturating_sub(world.turn)),
            None => format!("{name}  "),
        };
        let style = Style { is_bold: !def.perk, ..Style::of(def.color) };
        append_flowing(&mut lines, Line::new(text, style), indent, width);
    }
    lines
}

/// Adds `entry` to the last line if it fits there, and otherwise starts a new line. An entry ends
/// in two spaces, which do not have to fit.
pub fn append_flowing(lines: &mut Vec<Line>, entry: Line, indent: &str, width: usize) {
    match lines.last_mut() {
        Some(line) if line.width() + entry.width() <= width + 2 => line.0.extend(entry.0),
        _ => lines.push(Line::new(indent, Style::PLAIN).followed_by(entry)),
    }
}
