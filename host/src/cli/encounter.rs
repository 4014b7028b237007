//! `shiver encounter` lists encounters, plays one, or prints its odds.

use super::arguments::{EncounterArgs, EncounterChoicesArgs, EncounterSubcommand};
use super::status::CliStatus;
use super::{describe, output};
use crate::diagnostic::{Diagnostic, Result};
use crate::game::Game;
use crate::lab::encounters::{EncounterOdds, EncounterTester, find_odds, parse_player_flag};
use serde_json::json;
use shiver_sdk::Id;

pub fn run(command: &EncounterSubcommand) -> Result<CliStatus> {
    let common = match command {
        EncounterSubcommand::List(common) => common,
        EncounterSubcommand::Play(encounter) | EncounterSubcommand::Odds { encounter, .. } => {
            &encounter.common
        }
    };
    let mods = common.mods.selection();
    let library = mods.load(&[], output::eprint)?;
    let tester = EncounterTester {
        library: &library,
        game: common.game.as_deref(),
        settings: mods.settings(&library)?,
        opening: parse_player_flag(
            common.player.as_deref().unwrap_or_default(),
            &library.content.defs,
        )?,
    };

    match command {
        EncounterSubcommand::List(args) => list(&tester, args)?,
        EncounterSubcommand::Play(args) => play(&tester, args)?,
        EncounterSubcommand::Odds { encounter, samples } => odds(&tester, encounter, *samples)?,
    }
    Ok(CliStatus::Done)
}

fn list(tester: &EncounterTester, args: &EncounterArgs) -> Result<()> {
    let game = tester.open(None, args.seed)?;
    let mut json_rows = Vec::new();
    let mut lines = Vec::new();
    for (id, def) in game.world().defs.encounters.iter() {
        if args.player.is_some() && !game.is_available(id) {
            continue;
        }
        let name = &def.about.name;
        let kind = if def.code.is_some() { "code" } else { "data" };
        let prereq = def.prereq.as_ref().map(|prereq| &*prereq.source);
        json_rows.push(json!({ "id": id, "name": name, "kind": kind, "prereq": prereq }));
        lines.push(format!("{id:<20} {kind}  {name:<24} {}", prereq.unwrap_or_default()));
    }

    if args.json {
        output::print_json(&json_rows)?;
    } else if lines.is_empty() {
        output::print("No encounter is available.")?;
    } else {
        output::print(&lines.join("\n"))?;
    }
    Ok(())
}

fn play(tester: &EncounterTester, args: &EncounterChoicesArgs) -> Result<()> {
    let common = &args.common;
    let id = tester.resolve(&args.id)?;
    if let Some(why) = tester.why_unavailable(&id, common.seed)? {
        if common.player.is_some() {
            return Err(Diagnostic::error(why).hint("change --player").into());
        }
        output::eprint(Diagnostic::warning(why).hint("describe another with --player"));
    }

    let game = tester.play(&id, &args.choose, common.seed)?;
    for fault in game.world().faults.iter() {
        output::eprint(describe::fault(fault, None));
    }
    if common.json {
        output::print_json(&game.summary())?;
    } else {
        output::print(&play_text(&game))?;
    }
    Ok(())
}

/// The messages so far, and then either the next options or how the player ended up.
fn play_text(game: &Game) -> String {
    let summary = game.summary();
    let mut lines = summary.messages;
    if let Some(encounter) = &game.world().encounters.open {
        lines.extend(describe::option_lines(encounter));
        lines.push("Add --choose OPTION to go on.".into());
    } else {
        let player = summary.player;
        lines.push(format!(
            "{}/{} hp, {} gold, {} exp",
            player.hp, player.max_hp, player.gold, player.exp
        ));
    }
    lines.join("\n")
}

fn odds(tester: &EncounterTester, args: &EncounterChoicesArgs, samples: u32) -> Result<()> {
    let common = &args.common;
    let id = tester.resolve(&args.id)?;
    if let Some(why) = tester.why_unavailable(&id, common.seed)? {
        output::eprint(Diagnostic::warning(why));
    }

    let odds = find_odds(tester, &id, &args.choose, common.seed, samples)?;
    if common.json {
        output::print_json(&odds)?;
    } else {
        output::print(&odds_text(&id, &odds))?;
    }
    Ok(())
}

fn odds_text(id: &Id, odds: &EncounterOdds) -> String {
    let heading = match odds.samples {
        Some(samples) => format!("{id} is in code, so these odds are sampled, on {samples} seeds."),
        None => format!("{id}: exact odds."),
    };

    let mut lines = vec![heading];
    for option in &odds.options {
        lines.push(format!("\n[{}] {}", option.id, option.text));
        for result in &option.results {
            let text = if result.text.is_empty() { "Nothing happens." } else { &result.text };
            lines.push(format!("{:>7.1}%  {}", result.chance * 100.0, text.replace('\n', " ")));
        }
    }
    lines.join("\n")
}
