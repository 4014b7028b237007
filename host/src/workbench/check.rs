//! All that is wrong with a mod: what loading it shows, what its sources show, and a short trial.

use super::dead_ends;
use super::stamp::{sources, staleness};
use crate::content::BuiltinStat;
use crate::content::identify;
use crate::diagnostic::{Diagnostic, Location, Result};
use crate::disk::{Disk, read_mod, read_source};
use crate::game::{Game, Library, Request};
use crate::lab::encounters::Visitor;
use crate::lab::{Length, Stage, drive};
use crate::loader::load_library;
use crate::player::Bot;
use crate::rules::Opening;
use shiver_sdk::{Id, Pos, Rect, Spawn};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const SEEDS: u64 = 4;
const TURNS: u32 = 12;

/// The problems of the mod at `path` when it is loaded with `others`. It fails only if that is no
/// mod at all.
pub fn check(path: &Path, others: &[PathBuf], cache: Option<&Path>) -> Result<Vec<Diagnostic>> {
    let files = read_mod(path)?;
    let mut problems: Vec<Diagnostic> = staleness(path).into_iter().chain(printing(path)).collect();
    let library = match load_library(&[others, &[path.into()]].concat(), cache) {
        Ok(library) => library,
        Err(error) => return Ok([error.problems, problems].concat()),
    };
    let (owner, content) = (identify(&files)?.id, &library.content);
    let own = content.encounters.iter().filter(|(id, _)| *id.owner() == *owner);
    problems.extend(content.warnings.iter().cloned());
    problems.extend(own.flat_map(|(id, node)| dead_ends::find(id, node, &content.defs)));
    problems.extend(trial(&library, &owner));
    Ok(problems)
}

/// A warning for each use of a macro that prints, outside the tests at the end of a file.
fn printing(folder: &Path) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let rust = sources(folder).into_iter().filter(|it| {
        it.extension().is_some_and(|it| it == "rs") && it.starts_with(folder.join("code/src"))
    });
    for source in rust.filter_map(|path| read_source(&path).ok()) {
        let code = source.text.split("#[cfg(test)]").next().unwrap_or_default();
        for (end, _) in code.match_indices("!(") {
            let start =
                code[..end].trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
            let is_comment =
                code[..start].rsplit('\n').next().is_some_and(|line| line.contains("//"));
            if !is_comment
                && ["print", "println", "eprint", "eprintln", "dbg"].contains(&&code[start..end])
            {
                let warning = Diagnostic::warning(format!(
                    "`{}` prints nothing in the sandbox",
                    &code[start..=end]
                ));
                found.push(
                    warning
                        .at(&Location { source: source.clone(), span: start..end + 1 })
                        .hint("use `log!`"),
                );
            }
        }
    }
    found
}

/// Plays a little of each of the mod's monsters, encounters and games, and gives each kind of fault.
fn trial(library: &Library, owner: &str) -> Vec<Diagnostic> {
    let (defs, is_own) = (&library.content.defs, |id: &&Id| id.owner() == owner);
    let (mut problems, mut known) = (Vec::new(), BTreeSet::new());
    let mut try_it = |what: &Id, open: &dyn Fn(u64) -> Result<Game>| {
        for seed in 0..SEEDS {
            let played = open(seed).and_then(|mut game| {
                let mut bot = Bot::named(["random", "brawler"][seed as usize % 2], game.mods())?;
                drive(&mut game, &mut bot, Length::Turns(TURNS), |_, _| {}).map(|()| game)
            });
            let game = match played {
                Ok(game) => game,
                Err(error) => return problems.extend(error.problems),
            };
            for fault in game
                .world()
                .faults
                .iter()
                .filter(|it| known.insert((it.part.clone(), it.hook.clone())))
            {
                let frames: String =
                    fault.backtrace.iter().map(|frame| format!("\n  in {frame}")).collect();
                let problem = Diagnostic::error(format!(
                    "in a trial of `{what}`, {fault}\n  {}{frames}",
                    fault.detail
                ));
                problems.push(problem.hint(fault.cause.cure()));
            }
        }
    };
    let stats = vec![(BuiltinStat::Hp.name().into(), 1000), (BuiltinStat::Gold.name().into(), 100)];
    let opening = Opening { stats, ..Opening::default() };
    for kind in defs.monsters.iter().map(|(id, _)| id).filter(is_own) {
        try_it(kind, &|seed| {
            let mut opening = opening.clone();
            // On half the seeds it starts with nobody in sight.
            let mut spawn = Spawn::new(kind, Pos::new(if seed < SEEDS / 2 { 6 } else { 28 }, 3));
            spawn.asleep = Some(false);
            (opening.layout.start, opening.layout.monsters) = (Some(Pos::new(2, 3)), vec![spawn]);
            let stage =
                Stage { game: library.scenario_game(None)?, room: Rect::new(0, 0, 30, 7), opening };
            Request { seed: Some(seed), scenario: Some(&stage), ..Request::default() }
                .open(library, &Disk)
        });
    }
    let visitor = Visitor { library, game: None, settings: Default::default(), opening };
    for id in defs.encounters.iter().map(|(id, _)| id).filter(is_own) {
        try_it(id, &|seed| visitor.open(Some(id), seed));
    }
    for id in defs
        .games
        .iter()
        .filter(|(_, game)| !game.levels.is_empty())
        .map(|(id, _)| id)
        .filter(is_own)
    {
        try_it(id, &|seed| {
            Request { game: Some(id), seed: Some(seed), ..Request::default() }.open(library, &Disk)
        });
    }
    problems
}
