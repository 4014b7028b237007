//! Draws a world as a case, as nearly as a map and some commands can set it up.
//!
//! A case cannot hold what mods remember, so it may play otherwise than the world would have.

use super::case::{Case, Placed, Square};
use crate::content::BuiltinStat;
use crate::lab::scenario::{Aim, WrittenCommand};
use crate::world::{Actor, World};
use shiver_sdk::facts::Facts;
use shiver_sdk::{GroupId, Id, Pos, Rect};

/// Fields are copied only this near to the player, since each of their cells takes a command.
const FIELD_RADIUS: i32 = 5;
/// A scenario lists items one by one, so a larger stack is cut to this many.
const MOST_OF_A_STACK: u32 = 30;

pub fn snapshot(world: &World) -> Case {
    let player = world.player();
    let mut case = Case {
        game: world.game_id.clone(),
        seed: world.seed,
        depth: world.here.depth,
        dark: world.is_dark(),
        rows: terrain_rows(world),
        start: player.pos,
        flags: world.flags.clone(),
        ..Case::default()
    };
    if let Some(open) = &world.encounters.open
        && open.trigger.actor.is_none()
        && open.trigger.cell.is_none()
    {
        case.encounter = Some(open.trigger.encounter.clone());
    }

    for (pos, id) in world.here.floor_items(world.here.bounds()) {
        case.square_mut(pos).item = world.item(id).map(|item| item.kind.clone());
    }
    let mut groups = Vec::new();
    for actor in world.here.actors.values() {
        if !actor.is_player() {
            case.square_mut(actor.pos).monster = Some(placed(world, actor, &mut groups).into());
        }
        copy_statuses(world, actor, &mut case);
    }
    copy_player(world, &mut case);

    let near = Rect::around(player.pos, FIELD_RADIUS);
    for (field, cells) in &world.here.fields {
        for (&pos, &intensity) in cells.iter().filter(|(pos, _)| near.contains(**pos)) {
            let aim = Aim::Cell(pos);
            case.commands.push(WrittenCommand::Field { field: field.clone(), intensity, aim });
        }
    }
    case
}

fn terrain_rows(world: &World) -> Vec<Vec<Square>> {
    let bounds = world.here.bounds();
    let mut rows = Vec::new();
    for y in 0..bounds.height {
        let mut row = Vec::new();
        for x in 0..bounds.width {
            let tile = world.here.terrain(Pos::new(x, y)).map(|terrain| &terrain.cell.tile);
            let tile = tile.filter(|&tile| *tile != world.game.ground.0).cloned();
            row.push(Square { tile, ..Square::default() });
        }
        rows.push(row);
    }
    rows
}

/// `groups` lists the groups that have been given a number so far, each at that number less one.
fn placed(world: &World, actor: &Actor, groups: &mut Vec<GroupId>) -> Placed {
    let members = world.here.actors.values().filter(|other| other.group == actor.group).count();
    if members > 1 && !groups.contains(&actor.group) {
        groups.push(actor.group);
    }
    let usual_hp = actor.def.stats.get(BuiltinStat::Hp.name()).map(|hp| hp.0);
    Placed {
        kind: actor.kind.clone(),
        hp: Some(actor.hp.max(1)).filter(|&hp| Some(hp) != usual_hp),
        asleep: Some(actor.asleep).filter(|&asleep| asleep != actor.def.asleep),
        hidden: Some(actor.hidden).filter(|&hidden| hidden != actor.def.hidden),
        faction: actor.own_faction.clone(),
        brain: actor.own_brain.clone(),
        group: groups.iter().position(|&group| group == actor.group).map(|index| index + 1),
        items: gained_items(world, actor).into_iter().map(|(kind, _)| kind).collect(),
    }
}

/// The kinds of item that `actor` carries besides those that it starts with, each with whether it
/// is equipped.
fn gained_items(world: &World, actor: &Actor) -> Vec<(Id, bool)> {
    let mut usual: Vec<&Id> =
        actor.def.equipped.iter().chain(&actor.def.items).map(|kind| &kind.0).collect();
    let mut gained = Vec::new();
    for item in world.carried(actor) {
        for _ in 0..item.count.min(MOST_OF_A_STACK) {
            match usual.iter().position(|&kind| *kind == item.kind) {
                Some(index) => _ = usual.swap_remove(index),
                None => gained.push((item.kind.clone(), item.equipped)),
            }
        }
    }
    gained
}

fn copy_statuses(world: &World, actor: &Actor, case: &mut Case) {
    const AS_GOOD_AS_PERMANENT: u32 = 10_000;
    for (status, _) in actor.active_statuses(&world.defs) {
        let status = status.clone();
        let turns = match actor.statuses[&status] {
            // A command that takes no turn counts as part of the coming one.
            Some(until) => until.saturating_sub(world.turn + 1),
            None if actor.is_player() => {
                case.statuses.push(status);
                continue;
            }
            None => AS_GOOD_AS_PERMANENT,
        };
        let aim = if actor.is_player() { Aim::Own } else { Aim::Cell(actor.pos) };
        case.commands.push(WrittenCommand::Status { status, turns, aim });
    }
}

fn copy_player(world: &World, case: &mut Case) {
    let player = world.player();
    for (kind, is_equipped) in gained_items(world, player) {
        if is_equipped { &mut case.equipped } else { &mut case.items }.push(kind);
    }
    case.stats = player.own_stats.clone();
    let max_hp = case.stats.get(BuiltinStat::MaxHp.name()).copied().unwrap_or(i32::MAX);
    case.stats.insert(BuiltinStat::Hp.name().into(), player.hp.min(max_hp));
}
