//! Reads a line of a scenario's `commands`, and writes one.

use super::written::{Aim, WrittenCommand};
use crate::content::{KnownIds, MAP_SIDE};
use crate::diagnostic::{Diagnostic, suggest};
use shiver_sdk::{Dir, Pos, Text, Way};
use std::fmt;
use std::ops::RangeInclusive;

const MAX_TIMES: i32 = 100_000;
const MAX_STATUS_TURNS: i32 = 1_000_000;

/// How each command is written.
const USAGES: [&str; 22] = [
    "wait",
    "move DIRECTION",
    "attack TARGET",
    "talk TARGET",
    "stairs down|up",
    "pick_up ITEM",
    "drop ITEM",
    "equip ITEM",
    "unequip ITEM",
    "use ITEM [at TARGET]",
    "throw ITEM at TARGET",
    "ability ABILITY [at TARGET]",
    "dig DIRECTION",
    "close DIRECTION",
    "choose OPTION[=ANSWER]",
    "travel LEVEL",
    "spawn MONSTER at TARGET",
    "give ITEM",
    "set STAT N",
    "start ENCOUNTER",
    "status STATUS TURNS at TARGET",
    "field FIELD INTENSITY at TARGET",
];

const DIRECTIONS: [(Dir, &str); 8] = [
    (Dir::North, "north"),
    (Dir::East, "east"),
    (Dir::South, "south"),
    (Dir::West, "west"),
    (Dir::NorthEast, "northeast"),
    (Dir::SouthEast, "southeast"),
    (Dir::SouthWest, "southwest"),
    (Dir::NorthWest, "northwest"),
];

/// A command, and how many times in a row it is given.
#[derive(Debug, Clone, PartialEq)]
pub struct CommandLine {
    pub command: WrittenCommand,
    pub times: usize,
}

type Parsed<T> = Result<T, Diagnostic>;

impl CommandLine {
    /// Reads `line`, and writes each name in it in full.
    pub fn parse(line: &str, names: &KnownIds) -> Parsed<Self> {
        // An answer may be any text, so all the rest of the line belongs to it.
        if let Some(choice) =
            line.trim_start().strip_prefix("choose ").filter(|rest| rest.contains('='))
        {
            return Ok(Self {
                command: WrittenCommand::Choose(Text::clipped(choice.trim())),
                times: 1,
            });
        }
        let words: Vec<&str> = line.split_whitespace().collect();
        let (words, times) = match &words[..] {
            [words @ .., count, "times"] => (words, parse_number(count, 1..=MAX_TIMES)?),
            words => (words, 1),
        };
        Ok(Self { command: parse_command(words, names)?, times: times as usize })
    }
}

fn parse_command(words: &[&str], names: &KnownIds) -> Parsed<WrittenCommand> {
    use WrittenCommand as Written;
    let id = |table, name| names.resolve(table, "", name);
    let aim = |words| parse_aim(words, names);
    let optional_aim = |words: &[&str]| match words {
        [] => Ok(None),
        ["at", target @ ..] => parse_aim(target, names).map(Some),
        _ => Err(Diagnostic::error("a target needs `at` before it").hint("add `at`")),
    };

    Ok(match words {
        ["wait"] => Written::Wait,
        ["move", dir] => Written::Move(parse_direction(dir)?),
        ["attack", target @ ..] => Written::Attack(aim(target)?),
        ["talk", target @ ..] => Written::Talk(aim(target)?),
        ["stairs", "down"] => Written::Stairs(Way::Down),
        ["stairs", "up"] => Written::Stairs(Way::Up),
        ["pick_up", item] => Written::PickUp(id("item", item)?),
        ["drop", item] => Written::Drop(id("item", item)?),
        ["equip", item] => Written::Equip(id("item", item)?),
        ["unequip", item] => Written::Unequip(id("item", item)?),
        ["use", item, rest @ ..] => Written::Use(id("item", item)?, optional_aim(rest)?),
        ["throw", item, "at", target @ ..] => Written::Throw(id("item", item)?, aim(target)?),
        ["ability", name, rest @ ..] => Written::Ability(id("ability", name)?, optional_aim(rest)?),
        ["dig", dir] => Written::Dig(parse_direction(dir)?),
        ["close", dir] => Written::Close(parse_direction(dir)?),
        ["choose", option] => Written::Choose(Text::clipped(option)),
        ["travel", level] => Written::Travel(id("level", level)?),
        ["spawn", kind, "at", target @ ..] => Written::Spawn(id("monster", kind)?, aim(target)?),
        ["give", item] => Written::Give(id("item", item)?),
        ["set", stat, n] => Written::Set(id("stat", stat)?, parse_number(n, i32::MIN..=i32::MAX)?),
        ["start", encounter] => Written::Start(id("encounter", encounter)?),
        ["status", status, turns, "at", target @ ..] => Written::Status {
            status: id("status", status)?,
            turns: parse_number(turns, 0..=MAX_STATUS_TURNS)? as u32,
            aim: aim(target)?,
        },
        ["field", field, intensity, "at", target @ ..] => Written::Field {
            field: id("field", field)?,
            intensity: parse_number(intensity, 0..=u8::MAX.into())? as u8,
            aim: aim(target)?,
        },
        _ => return Err(malformed(words.first().unwrap_or(&""))),
    })
}

fn malformed(verb: &str) -> Diagnostic {
    let verb_of = |usage: &'static str| usage.split(' ').next().unwrap_or(usage);
    match USAGES.into_iter().find(|usage| verb_of(usage) == verb) {
        Some(usage) => Diagnostic::error(format!("this is not how `{verb}` is written"))
            .hint(format!("write it as `{usage}`, with `N times` after it to repeat it")),
        None => Diagnostic::error(format!("unknown command `{verb}`"))
            .hint(suggest(verb, USAGES.map(verb_of))),
    }
}

fn parse_aim(words: &[&str], names: &KnownIds) -> Parsed<Aim> {
    if let Some((x, y)) = words.join(" ").split_once(',') {
        // A command may be aimed off the map, though not absurdly far.
        let allowed = -MAP_SIDE..=2 * MAP_SIDE;
        let x = parse_number(x.trim(), allowed.clone())?;
        return Ok(Aim::Cell(Pos::new(x, parse_number(y.trim(), allowed)?)));
    }
    let hint = "a target is `self`, a direction, a cell as `3,4`, or a kind of monster";
    let [word] = words else {
        return Err(Diagnostic::error("this needs one target").hint(hint));
    };
    if *word == "self" {
        return Ok(Aim::Own);
    }
    if let Ok(dir) = parse_direction(word) {
        return Ok(Aim::Beside(dir));
    }
    names.resolve("monster", "", word).map(Aim::Monster).map_err(|problem| {
        let both_hints = format!("{}\n{hint}", problem.hint_text());
        problem.hint(both_hints)
    })
}

fn parse_direction(word: &str) -> Parsed<Dir> {
    match DIRECTIONS.into_iter().find(|(_, name)| *name == word) {
        Some((dir, _)) => Ok(dir),
        None => Err(Diagnostic::error(format!("unknown direction `{word}`"))
            .hint(suggest(word, DIRECTIONS.map(|(_, name)| name)))),
    }
}

fn parse_number(word: &str, allowed: RangeInclusive<i32>) -> Parsed<i32> {
    word.parse().ok().filter(|number| allowed.contains(number)).ok_or_else(|| {
        Diagnostic::error(format!("`{word}` cannot stand here")).hint(format!(
            "write a whole number from {} to {}",
            allowed.start(),
            allowed.end()
        ))
    })
}

fn name_of(dir: Dir) -> &'static str {
    DIRECTIONS.into_iter().find(|(listed, _)| *listed == dir).map_or("", |(_, name)| name)
}

impl fmt::Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own => f.write_str("self"),
            Self::Beside(dir) => f.write_str(name_of(*dir)),
            Self::Cell(pos) => write!(f, "{},{}", pos.x, pos.y),
            Self::Monster(kind) => write!(f, "{kind}"),
        }
    }
}

impl fmt::Display for WrittenCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wait => f.write_str("wait"),
            Self::Move(dir) => write!(f, "move {}", name_of(*dir)),
            Self::Attack(aim) => write!(f, "attack {aim}"),
            Self::Talk(aim) => write!(f, "talk {aim}"),
            Self::Stairs(way) => {
                write!(f, "stairs {}", if *way == Way::Up { "up" } else { "down" })
            }
            Self::PickUp(item) => write!(f, "pick_up {item}"),
            Self::Drop(item) => write!(f, "drop {item}"),
            Self::Equip(item) => write!(f, "equip {item}"),
            Self::Unequip(item) => write!(f, "unequip {item}"),
            Self::Use(item, None) => write!(f, "use {item}"),
            Self::Use(item, Some(aim)) => write!(f, "use {item} at {aim}"),
            Self::Throw(item, aim) => write!(f, "throw {item} at {aim}"),
            Self::Ability(ability, None) => write!(f, "ability {ability}"),
            Self::Ability(ability, Some(aim)) => write!(f, "ability {ability} at {aim}"),
            Self::Dig(dir) => write!(f, "dig {}", name_of(*dir)),
            Self::Close(dir) => write!(f, "close {}", name_of(*dir)),
            Self::Choose(option) => write!(f, "choose {option}"),
            Self::Travel(level) => write!(f, "travel {level}"),
            Self::Spawn(kind, aim) => write!(f, "spawn {kind} at {aim}"),
            Self::Give(item) => write!(f, "give {item}"),
            Self::Set(stat, value) => write!(f, "set {stat} {value}"),
            Self::Start(encounter) => write!(f, "start {encounter}"),
            Self::Status { status, turns, aim } => write!(f, "status {status} {turns} at {aim}"),
            Self::Field { field, intensity, aim } => {
                write!(f, "field {field} {intensity} at {aim}")
            }
        }
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.times {
            1 => write!(f, "{}", self.command),
            times => write!(f, "{} {times} times", self.command),
        }
    }
}
