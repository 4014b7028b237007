//! Plays a little of each of a mod's monsters, encounters and games, to see whether its code
//! faults.

use crate::content::BuiltinStat;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::Disk;
use crate::game::{Game, Library, Request};
use crate::lab::encounters::EncounterTester;
use crate::lab::{EmptyRoom, PlayLength, drive};
use crate::player::Bot;
use crate::rules::Opening;
use crate::world::Fault;
use shiver_sdk::{Id, Pos, Rect, Spawn};
use std::collections::BTreeSet;

/// Each thing is tried on this many seeds, for this many turns on each.
const SEEDS: u64 = 4;
const TURNS: u32 = 12;

/// The problems that the trials of the mod `mod_id` show, with each kind of fault given once.
pub(super) fn run_trials(library: &Library, mod_id: &str) -> Vec<Diagnostic> {
    let defs = &library.content.defs;
    let mut findings = TrialFindings::default();
    for (id, monster) in defs.monsters.iter() {
        if id.owner() == mod_id && !monster.about.disabled {
            findings.try_out(id, |seed| open_with_monster(library, id, seed));
        }
    }
    let tester = EncounterTester {
        library,
        game: None,
        settings: Default::default(),
        opening: sturdy_opening(),
    };
    for (id, _) in defs.encounters.iter() {
        if id.owner() == mod_id {
            findings.try_out(id, |seed| tester.open(Some(id), seed));
        }
    }
    for (id, game) in defs.games.iter() {
        if id.owner() == mod_id && !game.levels.is_empty() {
            findings.try_out(id, |seed| open_game(library, id, seed));
        }
    }
    findings.problems
}

#[derive(Default)]
struct TrialFindings {
    problems: Vec<Diagnostic>,
    reported: BTreeSet<FaultOrigin>,
}

/// Two faults are of one kind if they come from the same hook of the same part.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FaultOrigin {
    part: Id,
    hook: Id,
}

impl TrialFindings {
    /// Plays the games that `open` makes for `subject`, and stops at one that cannot be played.
    fn try_out(&mut self, subject: &Id, open: impl Fn(u64) -> Result<Game>) {
        for seed in 0..SEEDS {
            match open(seed).and_then(|game| play_briefly(game, seed)) {
                Ok(game) => self.add_new_faults(subject, &game),
                Err(error) => {
                    self.problems.extend(error.problems);
                    return;
                }
            }
        }
    }

    fn add_new_faults(&mut self, subject: &Id, game: &Game) {
        for fault in game.world().faults.iter() {
            let origin = FaultOrigin { part: fault.part.clone(), hook: fault.hook.clone() };
            if self.reported.insert(origin) {
                self.problems.push(describe_fault(subject, fault));
            }
        }
    }
}

fn describe_fault(subject: &Id, fault: &Fault) -> Diagnostic {
    let frames: String = fault.backtrace.iter().map(|frame| format!("\n  in {frame}")).collect();
    let message = format!("in a trial of `{subject}`, {fault}\n  {}{frames}", fault.detail);
    Diagnostic::error(message).hint(fault.cause.hint())
}

fn play_briefly(mut game: Game, seed: u64) -> Result<Game> {
    let bot_name = if seed.is_multiple_of(2) { "random" } else { "brawler" };
    let mut bot = Bot::named(bot_name, game.mods())?;
    drive(&mut game, &mut bot, PlayLength::Turns(TURNS), |_, _| {})?;
    Ok(game)
}

/// Gives the player enough hit points to outlast a trial, and gold to spend in an encounter.
fn sturdy_opening() -> Opening {
    let stats = vec![(BuiltinStat::Hp.name().into(), 1000), (BuiltinStat::Gold.name().into(), 100)];
    Opening { stats, ..Opening::default() }
}

/// Opens a long room that holds the player and one monster of this `kind`.
fn open_with_monster(library: &Library, kind: &Id, seed: u64) -> Result<Game> {
    // On half the seeds the monster starts with nobody in sight.
    let monster_x = if seed < SEEDS / 2 { 6 } else { 28 };
    let mut monster = Spawn::new(kind, Pos::new(monster_x, 3));
    monster.asleep = Some(false);

    let mut opening = sturdy_opening();
    opening.layout.start = Some(Pos::new(2, 3));
    opening.layout.monsters = vec![monster];
    let scenario =
        EmptyRoom { game: library.scenario_game(None)?, room: Rect::new(0, 0, 30, 7), opening };
    Request { seed: Some(seed), scenario: Some(&scenario), ..Request::default() }
        .open(library, &Disk)
}

fn open_game(library: &Library, game: &Id, seed: u64) -> Result<Game> {
    Request { game: Some(game), seed: Some(seed), ..Request::default() }.open(library, &Disk)
}
