//! What the commands print. Results go to standard output, and all else to standard error.

use crate::content::BuiltinStat;
use crate::diagnostic::Diagnostic;
use crate::lab::Failed;
use crate::replay::sketch;
use crate::world::{Fault, OpenEncounter, World};
use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;

const LINES: usize = 10;

/// Prints to standard error, which may be closed without harm.
pub fn aside(text: impl Display) {
    _ = writeln!(std::io::stderr(), "{text}");
}

pub fn print(text: &str) -> Result<(), Diagnostic> {
    match writeln!(std::io::stdout(), "{text}") {
        // Whoever reads has all that they want, as with `| head`.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Diagnostic::error(format!("cannot print: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn json(value: &impl serde::Serialize) -> Result<(), Diagnostic> {
    print(&serde_json::to_string(value).map_err(|error| Diagnostic::error(error.to_string()))?)
}

pub fn text(world: &World) -> Result<(), Diagnostic> {
    let (player, mut lines) = (world.player(), vec![sketch(world), String::new()]);
    let outcome = crate::world::outcome_name(world.outcome);
    lines.push(format!("{}, seed {}, turn {}: {outcome}", world.game_id, world.seed, world.turn));
    for actor in world.here.actors.values().take(LINES + 1) {
        let name =
            if actor.is_player() { "you".into() } else { format!("{} {}", actor.kind, actor.id) };
        let doing =
            actor.thought.as_ref().map(|thought| format!(", {}", thought.text)).unwrap_or_default();
        lines.push(format!(
            "  {} {name} at {}, {}/{} hp{doing}",
            actor.def.glyph.0,
            actor.pos,
            actor.hp,
            actor.number(BuiltinStat::MaxHp)
        ));
    }
    lines.extend(
        world
            .here
            .actors
            .len()
            .checked_sub(LINES + 2)
            .map(|more| format!("  and {} more", more + 1)),
    );
    lines.extend(
        world
            .log
            .iter()
            .skip(world.log.len().saturating_sub(LINES))
            .map(|line| format!("{:>5}  {line}", line.turn)),
    );
    lines.extend(world.encounters.open.iter().flat_map(options));
    let (gold, exp) = (player.number(BuiltinStat::Gold), player.number(BuiltinStat::Exp));
    lines.push(format!(
        "{gold} gold, {exp} exp, {} faults, digest {}",
        world.faults.len(),
        world.digest()
    ));
    print(&lines.join("\n"))
}

/// A line for each option of an open encounter.
pub fn options(meeting: &OpenEncounter) -> impl Iterator<Item = String> {
    meeting.options.iter().zip(1..).map(|(offer, n)| {
        let reason = offer.unavailable.as_ref().map(|reason| format!(" ({reason})"));
        format!("{n:>3} [{}] {}{}", offer.id, offer.text, reason.unwrap_or_default())
    })
}

/// Tells of a fault, and if it is in a `save`, how to see it again.
pub fn fault(fault: &Fault, save: Option<&Path>) {
    aside(fault_text(fault, save));
}

pub fn fault_text(fault: &Fault, save: Option<&Path>) -> String {
    let frames: String = fault.backtrace.iter().map(|frame| format!("\n  in {frame}")).collect();
    let (turn, owner) = (fault.turn, fault.part.owner());
    let again = save.map(|it| {
        format!(
            "\n  to reproduce: shiver replay {} --verify --turn {turn} --mod {owner}",
            it.display()
        )
    });
    format!("{fault}\n  {}{frames}{}", fault.detail, again.unwrap_or_default())
}

pub fn log(crate::rules::LogEntry { part, text: line }: &crate::rules::LogEntry) {
    aside(format!("[{part}] {line}"));
}

pub fn failure_text(Failed { place, seed, turn, detail, map }: &Failed) -> String {
    format!("\nfailed: {place} after turn {turn} of seed {seed}\n  {detail}\n{map}")
}
