//! The sidebar: the player, the mods' meters, and everyone in sight.

use crate::content::{BuiltinStat, Color};
use crate::player::Knowledge;
use crate::scene::{KeyMap, Line, Style};
use crate::world::{Actor, World};
use shiver_sdk::facts::Facts;
use shiver_sdk::{ActorId, Rect, Stance};

pub fn paint(knowledge: &Knowledge, keys: Option<&KeyMap>, area: Rect) -> Vec<Line> {
    let (world, width, rows) = (knowledge.world, area.width as usize, area.height as usize);
    let (actors, mut lines) = (knowledge.actors(), player(knowledge, keys, true, width));
    let entries: Vec<Vec<Line>> =
        actors.iter().take(rows).map(|it| monster(world, it, width)).collect();
    if lines.len() + 1 + entries.iter().map(Vec::len).sum::<usize>() > rows {
        lines = player(knowledge, keys, false, width);
    }
    lines.push(Line::default());
    for (n, entry) in entries.into_iter().enumerate() {
        if lines.len() + entry.len() + usize::from(n + 1 < actors.len()) > rows {
            lines.push(Line::new(format!("and {} more", actors.len() - n), Style::FAINT));
            break;
        }
        lines.extend(entry);
    }
    lines
}

/// Equipment and perks are listed only if it `has_room`, since they do not change in a fight.
fn player(knowledge: &Knowledge, keys: Option<&KeyMap>, has_room: bool, width: usize) -> Vec<Line> {
    let (world, player) = (knowledge.world, knowledge.world.player());
    let mut lines = vec![
        Line::new(capitalised(&world.defs.levels.name(&world.here.id)), Style::STRONG),
        Line::new(format!("Turn {}", world.turn), Style::FAINT).and(depth(world), Style::FAINT),
        health(player, "HP ", width),
    ];
    for (_, meter) in
        world.defs.meters.iter().filter(|(_, it)| it.games.has(&world.game_id)).take(6)
    {
        if let (Some(value), Some(range)) =
            (world.stat(player, &meter.stat), world.stat_range(player, &meter.stat))
        {
            lines.push(bar(
                &format!("{} ", capitalised(&meter.about.name)),
                value,
                *range.end(),
                meter.color,
                width,
            ));
        }
    }
    lines.push(Line::new(
        format!(
            "Exp {}  Gold {}",
            player.number(BuiltinStat::Exp),
            player.number(BuiltinStat::Gold)
        ),
        Style::PLAIN,
    ));
    let worn = world
        .carried(player)
        .filter(|item| item.equipped && has_room)
        .map(|item| world.item_name(item).to_string());
    lines.extend(
        Line::wrapped(&worn.collect::<Vec<_>>().join(", "), width, Style::FAINT)
            .into_iter()
            .take(2),
    );
    lines.extend(packed(keys.into_iter().flat_map(|keys| commands(world, keys)), "", width));
    lines.extend(statuses(world, player, has_room, width));
    if player.hidden && !knowledge.is_from_player() {
        lines.truncate(2);
    }
    lines
}

fn depth(world: &World) -> String {
    if world.here.depth > 0 { format!("  Depth {}", world.here.depth) } else { String::new() }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A monster's name, health, doings and statuses.
pub fn monster(world: &World, actor: &Actor, width: usize) -> Vec<Line> {
    let side = match world.stance(ActorId::PLAYER, actor.id) {
        Stance::Ally if !actor.is_player() => " (ally)",
        Stance::Neutral if !world.player().hidden => " (peaceful)",
        _ => "",
    };
    let glyph = Line::new(
        format!("{} ", actor.def.glyph.0),
        Style { is_bold: true, ..Style::of(actor.def.color) },
    );
    let mut lines = vec![
        glyph.and(&*actor.def.about.name, Style::PLAIN).and(side, Style::GOOD),
        health(actor, "  ", width),
    ];
    let doing = if actor.asleep {
        "asleep"
    } else {
        actor.thought.as_ref().map_or("", |thought| &thought.text)
    };
    lines.extend((!doing.is_empty()).then(|| Line::new(format!("  {doing}"), Style::FAINT)));
    lines.extend(statuses(world, actor, true, width));
    lines
}

fn health(actor: &Actor, label: &str, width: usize) -> Line {
    let most = actor.number(BuiltinStat::MaxHp);
    let color = match i64::from(actor.hp) * 100 / i64::from(most) {
        ..=30 => 0xe0_524c,
        31..=60 => 0xf0_d060,
        _ => 0x68_b858,
    };
    bar(label, actor.hp, most, Color::hex(color), width)
}

fn bar(label: &str, value: i32, most: i32, color: Color, width: usize) -> Line {
    let (line, digits) = (Line::new(label, Style::PLAIN), most.to_string().len());
    let numbers = format!(" {value:>digits$}/{most}");
    let length = width.saturating_sub(line.width() + numbers.len());
    let full =
        (value.clamp(0, most.max(0)) as u64 * length as u64).div_ceil(most.max(1) as u64) as usize;
    line.and("█".repeat(full), Style::of(color))
        .and("░".repeat(length - full), Style::FAINT)
        .and(numbers, Style::PLAIN)
}

/// The mods' commands that have to recover, each with its key, or the turns until it is ready.
fn commands<'a>(world: &'a World, keys: &'a KeyMap) -> impl Iterator<Item = Line> + 'a {
    world.commands().take(6).filter_map(|(id, def)| {
        world.defs.abilities.get(&def.ability).filter(|it| it.cooldown.0 > 0)?;
        let (name, until) = (&def.about.name, world.player().cooldowns.get(&def.ability.0));
        Some(match until.map_or(0, |until| until.saturating_sub(world.turn)) {
            0 => Line::new(keys.key(id)?.to_string(), Style::KEY)
                .and(format!(" {name}  "), Style::PLAIN)
                .clicking(keys.key(id)),
            wait => Line::new(format!("{name} in {wait}  "), Style::FAINT),
        })
    })
}

/// Perks come last, and for want of room are the first to be left out.
fn statuses(world: &World, actor: &Actor, with_perks: bool, width: usize) -> Vec<Line> {
    let mut live: Vec<_> =
        actor.live_statuses(&world.defs).filter(|(_, def)| with_perks || !def.perk).collect();
    live.sort_by_key(|(_, def)| def.perk);
    let words = live.into_iter().take(12).map(|(id, def)| {
        let left = actor.statuses[id].map(|until| format!(" {}", until.saturating_sub(world.turn)));
        Line::new(
            format!("{}{}  ", def.about.name, left.unwrap_or_default()),
            Style { is_bold: !def.perk, ..Style::of(def.color) },
        )
    });
    packed(words, if actor.is_player() { "" } else { "  " }, width).into_iter().take(3).collect()
}

/// `words`, as many to a line as fit. Each ends in two spaces, which need not.
fn packed(words: impl Iterator<Item = Line>, margin: &str, width: usize) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.width() + word.width() <= width + 2) {
            Some(line) => line.0.extend(word.0),
            None => lines.push(Line::new(margin, Style::PLAIN).then(word)),
        }
    }
    lines
}
