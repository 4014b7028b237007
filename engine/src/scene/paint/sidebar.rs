//! The sidebar: the player, the mods' meters, and everyone in sight.

use crate::content::{BuiltinStat, Color, MeterDef};
use crate::player::Knowledge;
use crate::scene::key_map::KeyMap;
use crate::scene::labels::capitalised;
use crate::scene::text::{Line, Style};
use crate::world::{Actor, World};
use shiver_sdk::facts::Facts;
use shiver_sdk::{ActorId, Rect, Stance};

// These limits leave room for the monsters, however much the mods define.
const MAX_COMMANDS: usize = 6;
const MAX_EQUIPMENT_LINES: usize = 2;
const MAX_STATUSES: usize = 12;
const MAX_STATUS_LINES: usize = 3;

const LOW_HEALTH: Color = Color::hex(0xe0_524c);
const MIDDLE_HEALTH: Color = Color::hex(0xf0_d060);
const HIGH_HEALTH: Color = Color::hex(0x68_b858);

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Full,
    /// Equipment and perks are left out for want of room, since they do not change in a fight.
    Brief,
}

/// The player's lines, a blank line, and then the monsters. Without `keys`, the mods' commands are
/// not listed.
pub fn paint(knowledge: &Knowledge, keys: Option<&KeyMap>, rect: Rect) -> Vec<Line> {
    let width = rect.width as usize;
    let rows = rect.height as usize;
    let monsters = knowledge.actors();
    let entries: Vec<Vec<Line>> = monsters
        .iter()
        .take(rows)
        .map(|monster| monster_lines(knowledge.world, monster, width))
        .collect();

    let monster_rows: usize = entries.iter().map(Vec::len).sum();
    let mut lines = player_lines(knowledge, keys, Detail::Full, width);
    if lines.len() + 1 + monster_rows > rows {
        lines = player_lines(knowledge, keys, Detail::Brief, width);
    }
    lines.push(Line::default());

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

fn player_lines(
    knowledge: &Knowledge,
    keys: Option<&KeyMap>,
    detail: Detail,
    width: usize,
) -> Vec<Line> {
    let world = knowledge.world;
    let player = world.player();
    let depth =
        if world.here.depth > 0 { format!("  Depth {}", world.here.depth) } else { String::new() };
    let mut lines = vec![
        Line::new(capitalised(&world.defs.levels.name(&world.here.id)), Style::STRONG),
        Line::new(format!("Turn {}", world.turn), Style::FAINT).and(depth, Style::FAINT),
    ];
    if player.hidden && !knowledge.is_from_player() {
        return lines;
    }

    lines.push(health_bar(player, "HP ", width));
    add_meters(&mut lines, world, width);
    let exp = player.builtin_stat(BuiltinStat::Exp);
    let gold = player.builtin_stat(BuiltinStat::Gold);
    lines.push(Line::new(format!("Exp {exp}  Gold {gold}"), Style::PLAIN));
    if detail == Detail::Full {
        lines.extend(equipment_lines(world, width));
    }
    if let Some(keys) = keys {
        lines.extend(cooldown_lines(world, keys, width));
    }
    lines.extend(status_lines(world, player, detail, width));
    lines
}

fn add_meters(lines: &mut Vec<Line>, world: &World, width: usize) {
    let player = world.player();
    for (_, meter) in world.defs.meters_of(&world.game_id).take(MeterDef::MAX_SHOWN) {
        if let Some(value) = world.stat(player, &meter.stat)
            && let Some(range) = world.stat_range(player, &meter.stat)
        {
            let label = format!("{} ", capitalised(&meter.about.name));
            lines.push(bar(&label, value, *range.end(), meter.color, width));
        }
    }
}

fn equipment_lines(world: &World, width: usize) -> Vec<Line> {
    let equipped = world.carried(world.player()).filter(|item| item.equipped);
    let names: Vec<String> = equipped.map(|item| world.item_name(item).to_string()).collect();
    let mut lines = Line::wrapped(&names.join(", "), width, Style::FAINT);
    lines.truncate(MAX_EQUIPMENT_LINES);
    lines
}

/// The mods' commands that have a cooldown, each with its key or with the turns until it is ready.
fn cooldown_lines(world: &World, keys: &KeyMap, width: usize) -> Vec<Line> {
    let mut lines = Vec::new();
    for (id, def) in world.commands().take(MAX_COMMANDS) {
        let Some(ability) = world.defs.abilities.get(&def.ability) else { continue };
        if ability.cooldown.0 <= 0 {
            continue;
        }
        let name = &def.about.name;
        let ready_turn = world.player().cooldowns.get(&def.ability.0).copied().unwrap_or(0);
        let entry = if ready_turn > world.turn {
            Line::new(format!("{name} in {}  ", ready_turn - world.turn), Style::FAINT)
        } else if let Some(key) = keys.key_for(id) {
            Line::new(key.to_string(), Style::KEY)
                .and(format!(" {name}  "), Style::PLAIN)
                .on_click(Some(key))
        } else {
            continue;
        };
        append_flowing(&mut lines, entry, "", width);
    }
    lines
}

/// A monster's name, its health, what it is doing, and its statuses.
pub fn monster_lines(world: &World, actor: &Actor, width: usize) -> Vec<Line> {
    let stance = world.stance(ActorId::PLAYER, actor.id);
    let stance_note = if stance == Stance::Ally && !actor.is_player() {
        " (ally)"
    } else if stance == Stance::Neutral && !world.player().hidden {
        " (peaceful)"
    } else {
        ""
    };
    let glyph_style = Style { is_bold: true, ..Style::of(actor.def.color) };
    let heading = Line::new(format!("{} ", actor.def.glyph.0), glyph_style)
        .and(&*actor.def.about.name, Style::PLAIN)
        .and(stance_note, Style::GOOD);
    let mut lines = vec![heading, health_bar(actor, "  ", width)];

    if actor.asleep {
        lines.push(Line::new("  asleep", Style::FAINT));
    } else if let Some(thought) = &actor.thought
        && !thought.text.is_empty()
    {
        lines.push(Line::new(format!("  {}", thought.text), Style::FAINT));
    }
    lines.extend(status_lines(world, actor, Detail::Full, width));
    lines
}

fn health_bar(actor: &Actor, label: &str, width: usize) -> Line {
    let max_hp = actor.builtin_stat(BuiltinStat::MaxHp);
    let color = match i64::from(actor.hp) * 100 / i64::from(max_hp) {
        ..=30 => LOW_HEALTH,
        31..=60 => MIDDLE_HEALTH,
        _ => HIGH_HEALTH,
    };
    bar(label, actor.hp, max_hp, color, width)
}

fn bar(label: &str, value: i32, max: i32, color: Color, width: usize) -> Line {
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
fn status_lines(world: &World, actor: &Actor, detail: Detail, width: usize) -> Vec<Line> {
    let mut statuses: Vec<_> = actor
        .active_statuses(&world.defs)
        .filter(|(_, def)| detail == Detail::Full || !def.perk)
        .collect();
    statuses.sort_by_key(|(_, def)| def.perk);

    let indent = if actor.is_player() { "" } else { "  " };
    let mut lines = Vec::new();
    for (id, def) in statuses.into_iter().take(MAX_STATUSES) {
        let name = &def.about.name;
        let text = match actor.statuses[id] {
            Some(last_turn) => format!("{name} {}  ", last_turn.saturating_sub(world.turn)),
            None => format!("{name}  "),
        };
        let style = Style { is_bold: !def.perk, ..Style::of(def.color) };
        append_flowing(&mut lines, Line::new(text, style), indent, width);
    }
    lines.truncate(MAX_STATUS_LINES);
    lines
}

/// Adds `entry` to the last line if it fits there, and otherwise starts a new line. An entry ends
/// in two spaces, which do not have to fit.
fn append_flowing(lines: &mut Vec<Line>, entry: Line, indent: &str, width: usize) {
    match lines.last_mut() {
        Some(line) if line.width() + entry.width() <= width + 2 => line.0.extend(entry.0),
        _ => lines.push(Line::new(indent, Style::PLAIN).followed_by(entry)),
    }
}
