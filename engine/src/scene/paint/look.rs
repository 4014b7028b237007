//! Describes whatever is under the cursor, in place of the log and the sidebar.

use super::sidebar::monster_lines;
use crate::content::{BuiltinStat, DefInfo};
use crate::game::Game;
use crate::player::Knowledge;
use crate::rules::{Odds, check, explain};
use crate::scene::labels::{capitalised, describe_item};
use crate::scene::screens::Cursor;
use crate::scene::text::{Line, Style};
use crate::world::{Actor, Item, Terrain, World};
use shiver_sdk::{ActorId, Pos, Rect};

const MAX_ITEMS: usize = 5;

/// Says what is at the cursor, after the reason why aiming there would not work, if there is one.
pub fn describe_cursor(knowledge: &Knowledge, cursor: &Cursor, width: usize) -> Vec<Line> {
    let world = knowledge.world;
    let mut lines = Vec::new();
    if let Some(action) = cursor.action()
        && let Err(refusal) = check(world, ActorId::PLAYER, action.clone())
    {
        lines.push(Line::new(explain(world, &action, &refusal), Style::BAD));
    }

    let Some(contents) = CellContents::at(knowledge, cursor.pos) else {
        lines.push(Line::new("You have not seen this place.", Style::FAINT));
        return lines;
    };
    let is_seen = knowledge.sees(cursor.pos);
    let is_threatened = is_seen && world.here.threats.contains_key(&cursor.pos);
    let verb = if is_seen { "see" } else { "remember" };
    let warning = if is_threatened { " A blow is about to fall here!" } else { "" };
    let heading = format!("You {verb}: {}.{warning}", contents.names(world).join(", "));

    lines.extend(Line::wrapped(&heading, width, Style::STRONG));
    lines.extend(Line::wrapped(&contents.description(world), width, Style::PLAIN));
    lines
}

/// What the player knows to be on one cell.
struct CellContents<'a> {
    actor: Option<&'a Actor>,
    items: Vec<&'a Item>,
    fields: Vec<&'a DefInfo>,
    terrain: &'a Terrain,
}

impl<'a> CellContents<'a> {
    /// Returns `None` for a cell that the player has never seen.
    fn at(knowledge: &Knowledge<'a>, pos: Pos) -> Option<Self> {
        let world = knowledge.world;
        let terrain = world.here.remembered_terrain(pos)?;
        let items = knowledge.items(Rect::around(pos, 0)).map(|(_, item)| item).take(MAX_ITEMS);
        let mut fields = Vec::new();
        if knowledge.sees(pos) {
            for (id, _) in world.here.fields_at(pos) {
                if let Some(def) = world.defs.fields.get(id) {
                    fields.push(&def.about);
                }
            }
        }
        Some(Self { actor: knowledge.actor_at(pos), items: items.collect(), fields, terrain })
    }

    fn names(&self, world: &World) -> Vec<String> {
        let mut names = Vec::new();
        match self.actor {
            Some(actor) if actor.is_player() => names.push("yourself".into()),
            Some(actor) => names.push(actor.def.about.name.to_string()),
            None => {}
        }
        names.extend(self.items.iter().map(|item| world.item_name(item).to_string()));
        names.extend(self.fields.iter().map(|field| field.name.to_string()));
        names.push(self.terrain.name().to_string());
        names
    }

    /// There is room to describe only one thing, so this picks the one that matters most.
    fn description(&self, world: &World) -> String {
        if let Some(actor) = self.actor {
            if actor.is_player() {
                return describe_statuses(world, actor);
            }
            return actor.def.about.description.to_string();
        }
        if let Some(field) = self.fields.first() {
            return field.description.to_string();
        }
        if let Some(item) = self.items.last() {
            return describe_item(world, item);
        }
        self.terrain.def.about.description.to_string()
    }
}

/// Perks come last.
fn describe_statuses(world: &World, actor: &Actor) -> String {
    let mut statuses: Vec<_> = actor.active_statuses(&world.defs).map(|(_, def)| def).collect();
    statuses.sort_by_key(|def| def.perk);
    let mut text = String::new();
    for def in statuses {
        text += &format!("{}: {} ", capitalised(&def.about.name), def.about.description);
    }
    text
}

/// How a fight between the player and `monster` would go.
pub fn fight_forecast(game: &Game, monster: &Actor, width: usize) -> Vec<Line> {
    let player = game.world().player();
    let speed = monster.builtin_stat(BuiltinStat::Speed);
    let sight = monster.builtin_stat(BuiltinStat::Sight);

    let mut lines = monster_lines(game.world(), monster, width);
    lines.push(Line::new(format!("  speed {speed}, sight {sight}"), Style::PLAIN));
    lines.extend(attack_lines("Your attack", game.odds(player.id, monster.id), monster.hp));
    lines.extend(attack_lines("Its attack", game.odds(monster.id, player.id), player.hp));
    lines
}

fn attack_lines(heading: &str, odds: Odds, target_hp: i32) -> [Line; 5] {
    let damage = if odds.least == odds.most {
        format!("  {} damage", odds.most)
    } else {
        format!("  {}–{} damage", odds.least, odds.most)
    };
    let kills = match odds.attacks_to_take(target_hp) {
        Some(attacks) => format!("  kills in about {attacks}"),
        None => "  cannot kill".into(),
    };
    [
        Line::default(),
        Line::new(heading, Style::STRONG),
        Line::new(format!("  {}% to hit", odds.hit_percent()), Style::PLAIN),
        Line::new(damage, Style::PLAIN),
        Line::new(kills, Style::PLAIN),
    ]
}
