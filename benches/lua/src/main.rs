//! The benchmark's baseline in Lua. Its input is a brain's name, a count of calls, a map and some
//! views. Its output is the microseconds that a call took, and each view's decision.

use mlua::{Function, Lua, Result, Table};
use shiver_sdk::abi::{Occasion, View};
use shiver_sdk::wire::decode;
use shiver_sdk::{Actor, Grid, Id, Pos, Rect};
use std::time::Instant;

fn actor(lua: &Lua, actor: &Actor) -> Result<Table> {
    let names = |ids: &[Id]| lua.create_sequence_from(ids.iter().map(|id| &**id));
    let table = lua.create_table_with_capacity(0, 13)?;
    table.raw_set("id", actor.id.0)?;
    table.raw_set("kind", &*actor.kind)?;
    table.raw_set("x", actor.pos.x)?;
    table.raw_set("y", actor.pos.y)?;
    table.raw_set("hp", actor.hp)?;
    table.raw_set("max_hp", actor.max_hp)?;
    table.raw_set("stance", actor.stance as u8 + 1)?;
    table.raw_set("faction", &*actor.faction)?;
    table.raw_set("group", actor.group.0)?;
    table.raw_set("asleep", actor.asleep)?;
    table.raw_set("hidden", actor.hidden)?;
    table.raw_set("tags", names(&actor.tags)?)?;
    table.raw_set("statuses", names(&actor.statuses)?)?;
    Ok(table)
}

/// What the view holds, less what is empty in the benchmark's.
fn table_of(lua: &Lua, view: &View) -> Result<Table> {
    let table = lua.create_table_with_capacity(0, 8)?;
    table.raw_set("turn", view.turn)?;
    table.raw_set("dice", view.dice as i64)?;
    table.raw_set("next_id", view.next_id)?;
    if let Occasion::MonsterTurn(seen) = &view.occasion {
        let actors = lua.create_table_with_capacity(seen.actors.len(), 0)?;
        seen.actors.iter().try_for_each(|other| actors.raw_push(actor(lua, other)?))?;
        table.raw_set("actors", actors)?;
        table.raw_set("me", actor(lua, &seen.me)?)?;
        table.raw_set("free", seen.free)?;
        table.raw_set("reachable", seen.reachable)?;
        table.raw_set("reach", seen.reach)?;
    }
    Ok(table)
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let (brain, calls, map, views): (String, usize, Vec<u8>, Vec<u8>) =
        serde_json::from_reader(std::io::stdin().lock())?;
    let (map, views): (Grid<bool>, Vec<View>) = (decode(&map)?, decode(&views)?);
    let lua = Lua::new();
    let passable = lua.create_function(move |lua, (x, y, radius)| {
        let area = Rect::around(Pos::new(x, y), radius);
        lua.create_string(Grid::from_fn(area, |pos| u8::from(map.get(pos) == Some(&true))).values())
    })?;
    lua.globals().set("passable", passable)?;
    let brain: Function = lua.load(include_str!("brains.lua")).eval::<Table>()?.get(brain)?;
    let decide = |view| brain.call::<Option<u8>>(table_of(&lua, view)?);
    let round = || views.iter().cycle().take(calls).try_for_each(|it| decide(it).map(drop));
    // The first round is for LuaJIT to compile in.
    round()?;
    let start = Instant::now();
    round()?;
    let time = start.elapsed().as_secs_f64() * 1e6 / calls as f64;
    let decisions = views.iter().map(decide).collect::<Result<Vec<_>>>()?;
    Ok(serde_json::to_writer(std::io::stdout(), &(time, decisions))?)
}
