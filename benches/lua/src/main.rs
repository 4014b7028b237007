//! The benchmark's baseline in Lua. Its input is a brain's name, a count of calls, a map and some
//! views. Its output is the microseconds that a call took, and each view's decision.

use mlua::{Function, Lua, Result, Table};
use shiver_sdk::abi::{Occasion, View};
use shiver_sdk::wire::decode;
use shiver_sdk::{Actor, Grid, Id, Pos, Rect};
use std::time::Instant;

fn actor_table(lua: &Lua, actor: &Actor) -> Result<Table> {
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
fn view_table(lua: &Lua, view: &View) -> Result<Table> {
    let table = lua.create_table_with_capacity(0, 8)?;
    table.raw_set("turn", view.turn)?;
    table.raw_set("dice", view.dice as i64)?;
    table.raw_set("next_id", view.next_id)?;
    if let Occasion::MonsterTurn(perception) = &view.occasion {
        let actors = lua.create_table_with_capacity(perception.actors.len(), 0)?;
        for other in perception.actors.iter() {
            actors.raw_push(actor_table(lua, other)?)?;
        }
        table.raw_set("actors", actors)?;
        table.raw_set("me", actor_table(lua, &perception.me)?)?;
        table.raw_set("free", perception.free)?;
        table.raw_set("reachable", perception.reachable)?;
        table.raw_set("reach", perception.reach)?;
    }
    Ok(table)
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let (brain_name, calls, map_bytes, view_bytes): (String, usize, Vec<u8>, Vec<u8>) =
        serde_json::from_reader(std::io::stdin().lock())?;
    let map: Grid<bool> = decode(&map_bytes)?;
    let views: Vec<View> = decode(&view_bytes)?;

    let lua = Lua::new();
    let passable = lua.create_function(move |lua, (x, y, radius)| {
        let area = Rect::around(Pos::new(x, y), radius);
        lua.create_string(Grid::from_fn(area, |pos| u8::from(map.get(pos) == Some(&true))).values())
    })?;
    lua.globals().set("passable", passable)?;
    let brains: Table = lua.load(include_str!("brains.lua")).eval()?;
    let brain: Function = brains.get(brain_name)?;

    let decide = |view: &View| brain.call::<Option<u8>>(view_table(&lua, view)?);
    let play_round = || -> Result<()> {
        for view in views.iter().cycle().take(calls) {
            decide(view)?;
        }
        Ok(())
    };
    // The first round is for LuaJIT to compile in.
    play_round()?;
    let start = Instant::now();
    play_round()?;
    let microseconds = start.elapsed().as_secs_f64() * 1e6 / calls as f64;

    let decisions = views.iter().map(decide).collect::<Result<Vec<_>>>()?;
    serde_json::to_writer(std::io::stdout(), &(microseconds, decisions))?;
    Ok(())
}
