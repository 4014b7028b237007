//! Words and numbers for whatever is under the cursor or in a menu.

use super::sidebar::{capitalised, monster};
use crate::content::{BuiltinStat, Scales, Stats};
use crate::game::Game;
use crate::player::Knowledge;
use crate::rules::{Odds, check, explain};
use crate::scene::screens::Cursor;
use crate::scene::{Line, Style};
use crate::world::{Actor, Item, World};
use shiver_sdk::{ActorId, Id, Pos, Rect};

/// What is at the cursor, in sentences, and why aiming there would not work.
pub fn words(knowledge: &Knowledge, cursor: &Cursor, width: usize) -> Vec<Line> {
    let (world, pos) = (knowledge.world, cursor.pos);
    let refused = cursor.action().and_then(|it| {
        Some(explain(world, &it, &check(world, ActorId::PLAYER, it.clone()).err()?))
    });
    let mut lines: Vec<Line> = refused.map(|why| Line::new(why, Style::BAD)).into_iter().collect();
    let Some(terrain) = world.here.remembered_terrain(pos) else {
        lines.push(Line::new("You have not seen this place.", Style::FAINT));
        return lines;
    };
    let (actor, is_seen) = (knowledge.actor_at(pos), knowledge.sees(pos));
    let items: Vec<&Item> =
        knowledge.items(Rect::around(pos, 0)).map(|(_, item)| item).take(5).collect();
    let fields = world
        .here
        .fields_at(pos)
        .filter(|_| is_seen)
        .filter_map(|(id, _)| world.defs.fields.get(id))
        .collect::<Vec<_>>()
        .into_iter();
    let who =
        actor.map(|it| if it.is_player() { "yourself".into() } else { it.def.about.name.clone() });
    let names = who
        .into_iter()
        .chain(items.iter().map(|item| world.item_name(item)))
        .chain(fields.clone().map(|def| def.about.name.clone()));
    let names: Vec<String> =
        names.chain([terrain.name().clone()]).map(|name| name.to_string()).collect();
    let danger = if is_seen && world.here.threats.contains_key(&pos) {
        " A blow is about to fall here!"
    } else {
        ""
    };
    let heading =
        format!("You {}: {}.{danger}", if is_seen { "see" } else { "remember" }, names.join(", "));
    let about = actor
        .map(|it| {
            if it.is_player() { statuses(world, it) } else { it.def.about.description.to_string() }
        })
        .or(fields.clone().next().map(|def| def.about.description.to_string()))
        .or(items.last().map(|item| describe_item(world, item)));
    lines.extend(Line::wrapped(&heading, width, Style::STRONG));
    lines.extend(Line::wrapped(
        &about.unwrap_or(terrain.def.about.description.to_string()),
        width,
        Style::PLAIN,
    ));
    lines
}

fn statuses(world: &World, actor: &Actor) -> String {
    let mut live: Vec<_> = actor.live_statuses(&world.defs).map(|(_, def)| def).collect();
    live.sort_by_key(|def| def.perk);
    live.iter()
        .map(|def| format!("{}: {} ", capitalised(&def.about.name), def.about.description))
        .collect()
}

/// How a fight with the monster at `pos` would go, if one is seen there.
pub fn numbers(game: &Game, knowledge: &Knowledge, pos: Pos, width: usize) -> Option<Vec<Line>> {
    let (actor, player) =
        (knowledge.actor_at(pos).filter(|actor| !actor.is_player())?, knowledge.world.player());
    let side = |title: &str, odds: Odds, hp: i32| {
        let damage = if odds.least == odds.most {
            odds.most.to_string()
        } else {
            format!("{}–{}", odds.least, odds.most)
        };
        let kills = odds
            .attacks_to_take(hp)
            .map_or("cannot kill".into(), |blows| format!("kills in about {blows}"));
        let facts = [format!("{}% to hit", odds.hit_percent()), format!("{damage} damage"), kills];
        [Line::default(), Line::new(title, Style::STRONG)]
            .into_iter()
            .chain(facts.map(|fact| Line::new(format!("  {fact}"), Style::PLAIN)))
    };
    let mut lines = monster(knowledge.world, actor, width);
    lines.push(Line::new(
        format!(
            "  speed {}, sight {}",
            actor.number(BuiltinStat::Speed),
            actor.number(BuiltinStat::Sight)
        ),
        Style::PLAIN,
    ));
    lines.extend(side("Your attack", game.odds(player.id, actor.id), actor.hp));
    lines.extend(side("Its attack", game.odds(actor.id, player.id), player.hp));
    Some(lines)
}

fn modifiers(world: &World, sums: &Stats, scales: &Scales) -> Vec<String> {
    let sums = sums.iter().map(|(stat, by)| format!("{:+} {}", by.0, world.defs.stats.name(stat)));
    sums.chain(scales.iter().map(|(stat, to)| format!("{}% {}", to.0, world.defs.stats.name(stat))))
        .collect()
}

pub fn describe_item(world: &World, item: &Item) -> String {
    let modifiers = modifiers(world, &item.def.modifiers, &item.def.scale);
    let when = if item.def.slot.is_some() { "equipped" } else { "carried" };
    let numbers = if modifiers.is_empty() {
        String::new()
    } else {
        format!("While {when}: {}. ", modifiers.join(", "))
    };
    let thrown = (item.def.thrown.0 > 0).then(|| {
        format!("Thrown: {} damage, up to {} cells.", item.def.thrown.0, item.def.range.0)
    });
    format!("{} {numbers}{}", item.def.about.description, thrown.unwrap_or_default()).trim().into()
}

pub fn describe_ability(world: &World, id: &Id) -> String {
    let costs = world.defs.abilities.get(id).into_iter().flat_map(|def| &def.cost);
    let costs = costs.map(|(stat, cost)| format!("{} {}", cost.0, world.defs.stats.name(stat)));
    let wait = world
        .player()
        .cooldowns
        .get(id)
        .filter(|&&until| until > world.turn)
        .map(|until| format!("ready in {}", until - world.turn));
    let notes: Vec<String> = costs.chain(wait).collect();
    capitalised(&world.defs.abilities.name(id))
        + &if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) }
        + &world
            .defs
            .abilities
            .get(id)
            .map(|def| &def.about.description)
            .filter(|it| !it.is_empty())
            .map(|it| format!(": {it}"))
            .unwrap_or_default()
}
