//! Turns a line that was typed at the debug console into an effect.

use crate::diagnostic::{Diagnostic, suggest};
use crate::world::World;
use shiver_sdk::facts::Facts;
use shiver_sdk::{ActorId, Effect, ItemId, Pos, Spawn};

/// How each command is written.
pub const USAGES: [&str; 7] = [
    "lua EXPRESSION",
    "spawn MONSTER [X Y]",
    "teleport X Y",
    "give ITEM",
    "set STAT N",
    "reveal",
    "start ENCOUNTER",
];

/// A radius that covers any level.
const REVEAL_RADIUS: i32 = 1024;

pub fn parse(line: &str, world: &World) -> Result<Effect, Diagnostic> {
    let names = world.defs.names();
    let player = ActorId::PLAYER;
    let resolve = |table, name| names.resolve(table, "", name);
    let spawn = |kind, pos| {
        let monster = Spawn::new(resolve("monster", kind)?, pos);
        Ok(Effect::spawn(ActorId(0), monster.into()))
    };
    let words: Vec<&str> = line.split_whitespace().collect();
    match words[..] {
        ["spawn", kind] => spawn(kind, world.player().pos),
        ["spawn", kind, x, y] => spawn(kind, parse_pos(x, y, world)?),
        ["teleport", x, y] => Ok(Effect::teleport(player, parse_pos(x, y, world)?)),
        ["give", kind] => Ok(Effect::give(ItemId(0), resolve("item", kind)?, player.into())),
        ["set", stat, value] => {
            Ok(Effect::set_stat(player, resolve("stat", stat)?, parse_number(value)?))
        }
        ["reveal"] => Ok(Effect::reveal(world.bounds().centre(), REVEAL_RADIUS)),
        ["start", encounter] => Ok(Effect::start_encounter(resolve("encounter", encounter)?)),
        _ => Err(unknown_command(line)),
    }
}

fn parse_number(word: &str) -> Result<i32, Diagnostic> {
    word.parse().map_err(|_| Diagnostic::error(format!("`{word}` is not a whole number")))
}

fn parse_pos(x: &str, y: &str, world: &World) -> Result<Pos, Diagnostic> {
    let pos = Pos::new(parse_number(x)?, parse_number(y)?);
    if !world.bounds().contains(pos) {
        return Err(Diagnostic::error("that is off the map"));
    }
    Ok(pos)
}

fn unknown_command(line: &str) -> Diagnostic {
    let name = first_word(line);
    let hint = match USAGES.into_iter().find(|usage| first_word(usage) == name) {
        Some(usage) => format!("write `{usage}`"),
        None => suggest(name, USAGES.map(first_word)),
    };
    Diagnostic::error(format!("`{line}` is not a command")).hint(hint)
}

fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or_default()
}
