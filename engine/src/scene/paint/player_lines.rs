//! The top of the sidebar, which shows the player as the game lays that out.

use super::gauges::{append_flowing, bar, health_bar, status_lines};
use crate::content::{BuiltinStat, MeterDef, SidebarPart, SidebarRow};
use crate::player::Knowledge;
use crate::rules::{DiceKey, evaluate, holds};
use crate::scene::key_map::KeyMap;
use crate::scene::keys::Key;
use crate::scene::text::{Line, Style};
use crate::words::capitalised;
use crate::world::World;
use shiver_sdk::{Id, Text};

// These limits leave room for the monsters, however much the mods define.
const MAX_COOLDOWN_LINES: usize = 3;
const MAX_EQUIPMENT_LINES: usize = 2;
pub const MAX_STATUS_LINES: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// Nothing is left out, however long it gets.
    Everything,
    /// Each list is cut to a few lines.
    Usual,
    /// Equipment and perks are left out too, since they do not change in a fight.
    Brief,
}

pub struct PlayerLines {
    pub lines: Vec<Line>,
    /// The one of `lines` that shows the player's health, if the game shows that.
    pub health: Option<Line>,
    /// Whether anything has been left out.
    pub is_cut: bool,
    detail: Detail,
    width: usize,
}

impl PlayerLines {
    /// Without `keys`, the mods' commands are not listed.
    pub fn new(knowledge: &Knowledge, keys: Option<&KeyMap>, detail: Detail, width: usize) -> Self {
        let world = knowledge.world;
        let mut painted = Self { lines: Vec::new(), health: None, is_cut: false, detail, width };
        let usual =
            SidebarPart::USUAL.map(|part| SidebarRow { show: Some(part), ..SidebarRow::default() });
        // A hidden player that is seen through other eyes is only the camera of a watched fight.
        let is_camera = world.player().hidden && !knowledge.is_from_player();

        for row in world.game.sidebar.as_deref().unwrap_or(&usual) {
            let is_about_player = !matches!(row.show, Some(SidebarPart::Level | SidebarPart::Turn));
            if (is_camera && is_about_player)
                || !evaluate(world, DiceKey(0), |inputs| holds(&row.when, inputs))
            {
                continue;
            }
            if let Some(part) = row.show {
                painted.add_part(world, keys, part);
            }
            if let Some(template) = &row.text {
                let text = evaluate(world, DiceKey(0), |inputs| template.text(inputs));
                let style = row.color.map_or(Style::PLAIN, Style::of);
                painted.lines.extend(Line::wrapped(&text, width, style));
            }
        }
        painted
    }

    fn add_part(&mut self, world: &World, keys: Option<&KeyMap>, part: SidebarPart) {
        let player = world.player();
        let width = self.width;
        let is_brief = self.detail == Detail::Brief;
        match part {
            SidebarPart::Level => {
                let name = capitalised(&world.defs.level_name(&world.here.id));
                self.lines.extend(Line::wrapped(&name, width, Style::STRONG));
            }
            SidebarPart::Turn => self.lines.push(turn_line(world)),
            SidebarPart::Health => {
                self.health = Some(health_bar(player, "HP ", width));
                self.lines.extend(self.health.clone());
            }
            SidebarPart::Meters => self.add_at_most(meter_lines(world, width), MeterDef::MAX_SHOWN),
            SidebarPart::ExpAndGold => {
                let [exp, gold] = [BuiltinStat::Exp, BuiltinStat::Gold].map(|stat| {
                    let name = capitalised(&world.stat_name(&stat.name().into()));
                    format!("{name} {}", player.builtin_stat(stat))
                });
                self.lines.push(Line::new(format!("{exp}  {gold}"), Style::PLAIN));
            }
            SidebarPart::Equipment => {
                let limit = if is_brief { 0 } else { MAX_EQUIPMENT_LINES };
                self.add_at_most(equipment_lines(world, width), limit);
            }
            SidebarPart::Cooldowns => {
                let lines = keys.map(|keys| cooldown_lines(world, keys, width)).unwrap_or_default();
                self.add_at_most(lines, MAX_COOLDOWN_LINES);
            }
            SidebarPart::Statuses => {
                self.is_cut |=
                    is_brief && player.active_statuses(&world.defs).any(|(_, def)| def.perk);
                self.add_at_most(status_lines(world, player, !is_brief, width), MAX_STATUS_LINES);
            }
        }
    }

    fn add_at_most(&mut self, mut lines: Vec<Line>, limit: usize) {
        if self.detail != Detail::Everything && lines.len() > limit {
            self.is_cut = true;
            lines.truncate(limit);
        }
        self.lines.extend(lines);
    }
}

fn turn_line(world: &World) -> Line {
    let depth =
        if world.here.depth > 0 { format!("  Depth {}", world.here.depth) } else { String::new() };
    Line::new(format!("Turn {}", world.turn), Style::FAINT).and(depth, Style::FAINT)
}

fn meter_lines(world: &World, width: usize) -> Vec<Line> {
    let player = world.player();
    let mut lines = Vec::new();
    for (_, meter) in world.defs.meters_of(&world.game_id) {
        if let Some(value) = world.stat(player, &meter.stat)
            && let Some(range) = world.stat_range(player, &meter.stat)
        {
            let label = format!("{} ", capitalised(&meter.about.name));
            lines.push(bar(&label, value, *range.end(), meter.color, width));
        }
    }
    lines
}

fn equipment_lines(world: &World, width: usize) -> Vec<Line> {
    let equipped = world.carried(world.player()).filter(|item| item.equipped);
    let names: Vec<String> = equipped.map(|item| world.stack_name(item).to_string()).collect();
    Line::wrapped(&names.join(", "), width, Style::FAINT)
}

/// The player's abilities that have a cooldown, each with its key or with the turns until it is ready.
/// Those that have a command come first.
fn cooldown_lines(world: &World, keys: &KeyMap, width: usize) -> Vec<Line> {
    let player = world.player();
    let mut abilities: Vec<(&Id, &Text, Option<Key>)> = Vec::new();
    for (id, def) in world.commands() {
        if let Some(ability) = def.ability.as_deref() {
            abilities.push((ability, &def.about.name, keys.key_for(id)));
        }
    }
    let of_items = world.carried(player).filter(|item| world.is_kind_of_item_known(item));
    let of_items = of_items.filter_map(|item| item.def.ability.as_deref());
    for id in world.abilities(player).into_iter().chain(of_items) {
        if let Some(def) = world.defs.abilities.get(id)
            && abilities.iter().all(|(listed, _, _)| *listed != id)
        {
            abilities.push((id, &def.about.name, None));
        }
    }

    let mut lines = Vec::new();
    for (id, name, key) in abilities {
        if world.defs.abilities.get(id).is_none_or(|def| def.cooldown.0 <= 0) {
            continue;
        }
        let ready_turn = player.cooldowns.get(id).copied().unwrap_or(0);
        let entry = if ready_turn > world.turn {
            Line::new(format!("{name} in {}  ", ready_turn - world.turn), Style::FAINT)
        } else if let Some(key) = key {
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
