//! `shiver encounter`.

use super::arguments::{self, Encounter, Visit};
use super::{Verdict, report};
use crate::diagnostic::{Diagnostic, Result};
use crate::lab::encounters::{Visitor, made_up};
use serde_json::json;
use shiver_sdk::Id;

pub fn run(command: &Encounter) -> Result<Verdict> {
    let flags = match command {
        Encounter::List(flags) => flags,
        Encounter::Play(visit) | Encounter::Odds { visit, .. } => &visit.visitor,
    };
    let library = flags.mods.load([])?;
    let visitor = Visitor {
        library: &library,
        game: flags.game.as_deref(),
        settings: flags.mods.settings(&library)?,
        opening: made_up(flags.player.as_deref().unwrap_or_default(), &library.content.defs)?,
    };
    match command {
        Encounter::List(flags) => list(&visitor, flags),
        Encounter::Play(visit) => play(&visitor, visit),
        Encounter::Odds { visit, samples } => odds(&visitor, visit, *samples),
    }?;
    Ok(Verdict::Done)
}

fn list(visitor: &Visitor, flags: &arguments::Visitor) -> Result<()> {
    let game = visitor.open(None, flags.seed)?;
    let all = game.world().defs.encounters.iter();
    let shown = all.filter(|(id, _)| flags.player.is_none() || game.is_available(id));
    let rows = shown.map(|(id, def)| {
        let kind = if def.code.is_some() { "code" } else { "data" };
        (id, &def.about.name, kind, def.prereq.as_ref().map(|prereq| &*prereq.source))
    });
    if flags.json {
        let rows = rows.map(|(id, name, kind, prereq)| json!({ "id": id, "name": name, "kind": kind, "prereq": prereq }));
        return Ok(report::json(&rows.collect::<Vec<_>>())?);
    }
    let lines: Vec<String> = rows
        .map(|(id, name, kind, prereq)| {
            format!("{id:<20} {kind}  {name:<24} {}", prereq.unwrap_or_default())
        })
        .collect();
    Ok(report::print(&if lines.is_empty() {
        "No encounter is available.".into()
    } else {
        lines.join("\n")
    })?)
}

/// The encounter's id, and if it is not available to this player, the words that say so.
fn look_up(visitor: &Visitor, visit: &Visit) -> Result<(Id, Option<String>)> {
    let defs = &visitor.library.content.defs;
    let id = defs.names().resolve("encounter", "", &visit.id)?;
    let prereq = defs.encounters.get(&id).and_then(|def| def.prereq.as_ref());
    let prereq = prereq.map(|it| format!("; its prereq is `{}`", it.source)).unwrap_or_default();
    let is_available = visitor.open(None, visit.visitor.seed)?.is_available(&id);
    let refusal =
        (!is_available).then(|| format!("`{id}` is not available to this player{prereq}"));
    Ok((id, refusal))
}

fn play(visitor: &Visitor, visit: &Visit) -> Result<()> {
    let (id, refusal) = look_up(visitor, visit)?;
    match (refusal, &visit.visitor.player) {
        (Some(why), Some(_)) => return Err(Diagnostic::error(why).hint("change --player").into()),
        (Some(why), None) => {
            report::aside(Diagnostic::warning(why).hint("describe another with --player"))
        }
        (None, _) => {}
    }
    let game = visitor.play(&id, &visit.choose, visit.visitor.seed)?;
    let (world, summary) = (game.world(), game.summary());
    world.faults.iter().for_each(|fault| report::fault(fault, None));
    if visit.visitor.json {
        return Ok(report::json(&summary)?);
    }
    let mut lines = summary.messages;
    lines.push(match &world.encounters.open {
        Some(meeting) => report::options(meeting)
            .chain(["Add --choose OPTION to go on.".into()])
            .collect::<Vec<_>>()
            .join("\n"),
        None => {
            let it = summary.player;
            format!("{}/{} hp, {} gold, {} exp", it.hp, it.max_hp, it.gold, it.exp)
        }
    });
    Ok(report::print(&lines.join("\n"))?)
}

fn odds(visitor: &Visitor, visit: &Visit, samples: u32) -> Result<()> {
    let (id, refusal) = look_up(visitor, visit)?;
    refusal.map(Diagnostic::warning).iter().for_each(report::aside);
    let odds = visitor.odds(&id, &visit.choose, visit.visitor.seed, samples)?;
    if visit.visitor.json {
        return Ok(report::json(&odds)?);
    }
    let mut lines = vec![match odds.samples {
        Some(samples) => format!("{id} is in code, so these odds are sampled, on {samples} seeds."),
        None => format!("{id}: exact odds."),
    }];
    for option in &odds.options {
        lines.push(format!("\n[{}] {}", option.id, option.text));
        lines.extend(option.results.iter().map(|result| {
            let text = if result.text.is_empty() { "Nothing happens." } else { &result.text };
            format!("{:>7.1}%  {}", result.chance * 100.0, text.replace('\n', " "))
        }));
    }
    Ok(report::print(&lines.join("\n"))?)
}
