//! Describes whatever is under the cursor, in place of the log and the sidebar.

use crate::content::DefInfo;
use crate::player::Knowledge;
use crate::rules::{Mods, StairsLead, check, check_answer, explain, look_lines, where_stairs_lead};
use crate::scene::labels::describe_item;
use crate::scene::screens::{Cursor, CursorPurpose};
use crate::scene::text::{Line, Style};
use crate::words::{capitalised, counted};
use crate::world::{Actor, Item, Terrain, World};
use shiver_sdk::facts::{Facts, light_at};
use shiver_sdk::{ActorId, Pos, Rect};

/// A heap of items is named only this far, and the rest are counted.
const MAX_ITEMS: usize = 26;

/// Says what is at the cursor, after the question that it answers and the reason why aiming there
/// would not work, if there is either.
pub fn describe_cursor(
    knowledge: &Knowledge,
    mods: &dyn Mods,
    cursor: &Cursor,
    width: usize,
) -> Vec<Line> {
    let world = knowledge.world;
    let mut lines = Vec::new();
    if let CursorPurpose::Answer(asked) = &cursor.purpose {
        lines.extend(Line::wrapped(&asked.text, width, Style::KEY));
        if let Some(answer) = cursor.answer(world)
            && let Err(why) = check_answer(world, &asked.question, &answer)
        {
            lines.push(Line::new(why, Style::BAD));
        }
    }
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
    let is_threatened = is_seen && world.is_threatened(cursor.pos);
    let verb = if is_seen { "see" } else { "remember" };
    let warning = if is_threatened { " A blow is about to fall here!" } else { "" };
    let is_unlit = is_seen && world.is_dark() && light_at(world, cursor.pos) == 0;
    let light = if is_unlit { " It is dark here." } else { "" };
    let way = stairs_note(world, cursor.pos, contents.terrain);
    let heading = format!("You {verb}: {}.{way}{light}{warning}", contents.names(world).join(", "));

    lines.extend(Line::wrapped(&heading, width, Style::STRONG));
    lines.extend(Line::wrapped(&contents.description(world), width, Style::PLAIN));
    for line in look_lines(world, mods, cursor.pos) {
        lines.extend(Line::wrapped(&line, width, Style::STORY));
    }
    lines
}

/// Where the stairs that the player remembers at `pos` lead.
fn stairs_note(world: &World, pos: Pos, remembered: &Terrain) -> String {
    let is_unchanged = world.here.terrain(pos).is_some_and(|now| now.cell == remembered.cell);
    let Some(way) = remembered.def.stairs.filter(|_| is_unchanged) else { return String::new() };
    let StairsLead::To(level) = where_stairs_lead(world, pos, way) else { return String::new() };
    let depth = world.defs.level_depth(&level).filter(|&depth| depth > 0);
    let depth = depth.map(|depth| format!(", at depth {depth}")).unwrap_or_default();
    format!(" The way leads to {}{depth}.", world.defs.level_name(&level))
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
        let items = knowledge.items(Rect::around(pos, 0)).map(|(_, item)| item);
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
            Some(actor) => names.push(world.actor_name(actor).to_string()),
            None => {}
        }
        for item in self.items.iter().take(MAX_ITEMS) {
            names.push(world.stack_name(item).to_string());
        }
        if self.items.len() > MAX_ITEMS {
            names.push(counted(self.items.len() - MAX_ITEMS, "more item"));
        }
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
            return world.actor_appearance(actor).description.to_string();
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
