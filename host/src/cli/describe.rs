//! Puts into words the things that more than one subcommand prints.

use crate::content::BuiltinStat;
use crate::lab::FailedExpectation;
use crate::player::answer_placeholder;
use crate::replay::map_text;
use crate::words::counted;
use crate::world::{Actor, Fault, OpenEncounter, World, outcome_name};
use std::path::Path;

/// This is enough for the player and ten monsters.
const MAX_ACTORS: usize = 11;
const MAX_LOG_LINES: usize = 10;

/// How a run stands: its map, its actors, its latest messages and its score.
pub fn world(world: &World) -> String {
    let mut lines = vec![map_text(world), String::new()];
    let outcome = outcome_name(world.outcome);
    lines.push(format!("{}, seed {}, turn {}: {outcome}", world.game_id, world.seed, world.turn));

    let actors = &world.here.actors;
    lines.extend(actors.values().take(MAX_ACTORS).map(actor_line));
    if actors.len() > MAX_ACTORS {
        lines.push(format!("  and {} more", actors.len() - MAX_ACTORS));
    }

    for line in world.log.iter().skip(world.log.len().saturating_sub(MAX_LOG_LINES)) {
        lines.push(format!("{:>5}  {line}", line.turn));
    }
    if let Some(encounter) = &world.encounters.open {
        lines.extend(option_lines(encounter));
    }

    let gold = world.player().builtin_stat(BuiltinStat::Gold);
    let exp = world.player().builtin_stat(BuiltinStat::Exp);
    let faults = counted(world.faults.len(), "fault");
    lines.push(format!("{gold} gold, {exp} exp, {faults}, digest {}", world.digest()));
    lines.join("\n")
}

fn actor_line(actor: &Actor) -> String {
    let glyph = actor.def.glyph.0;
    let name =
        if actor.is_player() { "you".into() } else { format!("{} {}", actor.kind, actor.id) };
    let max_hp = actor.builtin_stat(BuiltinStat::MaxHp);

    let mut line = format!("  {glyph} {name} at {}, {}/{max_hp} hp", actor.pos, actor.hp);
    if let Some(thought) = &actor.thought {
        line += &format!(", {}", thought.text);
    }
    line
}

/// A numbered line for each option of an open encounter.
pub fn option_lines(encounter: &OpenEncounter) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, option) in encounter.options.iter().enumerate() {
        let mut line = format!("{:>3} [{}] {}", index + 1, option.id, option.text);
        if !option.price.is_empty() {
            line += &format!(", for {}", option.price);
        }
        if let Some(question) = &option.question {
            line += &format!(", as {}={}", option.id, answer_placeholder(question));
        }
        if let Some(reason) = &option.unavailable {
            line += &format!(" ({reason})");
        }
        lines.push(line);
    }
    lines
}

/// A fault with its backtrace. If it is in a `save`, this also says how to see it again.
pub fn fault(fault: &Fault, save: Option<&Path>) -> String {
    let mut text = format!("{fault}\n  {}", fault.detail);
    for frame in fault.backtrace.iter() {
        text += &format!("\n  in {frame}");
    }
    if let Some(save) = save {
        text += &format!(
            "\n  to reproduce: shiver replay {} --verify --turn {} --mod {}",
            save.display(),
            fault.turn,
            fault.part.owner()
        );
    }
    text
}

pub fn failed_expectation(failure: &FailedExpectation) -> String {
    let FailedExpectation { location, seed, turn, detail, map } = failure;
    format!("\nfailed: {location} after turn {turn} of seed {seed}\n  {detail}\n{map}")
}
