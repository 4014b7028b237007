//! Puts into words the things that more than one subcommand prints.

use crate::content::BuiltinStat;
use crate::lab::FailedExpectation;
use crate::replay::map_text;
use crate::replay::verify::Findings;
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
    let faults = world.faults.len();
    lines.push(format!("{gold} gold, {exp} exp, {faults} faults, digest {}", world.digest()));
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

/// Each decision that changed in the recording called `file`, and then their totals.
pub fn findings(file: &str, findings: &Findings) -> String {
    let mut lines = Vec::new();
    for change in &findings.changed {
        let who = match change.actor {
            Some(actor) => format!("{} {actor}", change.kind),
            None => change.kind.to_string(),
        };
        lines.push(format!("turn {}: {who}, in {} of {}", change.turn, change.hook, change.part));
        lines.push(format!("  was: {}", change.was));
        lines.push(format!("  now: {}", change.now));
        for row in change.map.lines() {
            lines.push(format!("    {row}"));
        }
        lines.push(String::new());
    }

    lines.push(format!("{file}: {}", findings_totals(findings).join("\n  ")));
    lines.join("\n")
}

/// Lines that say how many decisions changed, first in all and then for each kind.
pub fn findings_totals(findings: &Findings) -> Vec<String> {
    let decisions: u64 = findings.judged.values().map(|tally| tally.decisions).sum();
    let mut lines = vec![format!("{} of {decisions} decisions changed", findings.changed.len())];

    for (kind, tally) in &findings.judged {
        if tally.changed > 0 {
            lines.push(format!("{kind}: {} of {}", tally.changed, tally.decisions));
        }
    }
    for (id, skipped) in &findings.not_judged {
        let count = skipped.decisions;
        lines.push(format!("not judged: {count} decisions of `{id}`, since {}", skipped.why));
    }
    lines
}
