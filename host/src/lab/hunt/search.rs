//! Runs a hunt on several threads until its seeds or its time run out.

use super::coverage::Coverage;
use super::deadline::is_past;
use super::episode::{Starter, Trail};
use super::findings::{Finding, Findings};
use super::hunter::{EPISODES_PER_SEED, Games, Hunter};
use super::quarry::{Quarry, Sort, Thing};
use super::reproduction::Reproduction;
use crate::content::Settings;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::game::Library;
use crate::lab::run_plan::RunPlan;
use crate::lab::scenario::Scenario;
use crate::lab::seeds::SeedRange;
use crate::profile::Profile;
use serde::Serialize;
use shiver_sdk::Id;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// Mods run on these threads, so the size of their stacks must not depend on the platform.
const STACK_BYTES: usize = 16 << 20;
/// The search leaves this share of the time, up to [`MAX_TIME_LEFT_OVER`], for shrinking what it
/// found last.
const SHARE_LEFT_OVER: f64 = 0.1;
const MAX_TIME_LEFT_OVER: Duration = Duration::from_secs(2);
/// No one attempt at shrinking keeps a thread from the search for longer than this.
const MAX_SHRINKING_TIME: Duration = Duration::from_secs(15);

/// What to hunt in, and for how long.
pub struct Hunt<'a> {
    pub mods_under_test: &'a [Id],
    /// The scenario that is played in place of a whole game.
    pub scenario: Option<&'a Scenario>,
    pub game: Option<&'a str>,
    pub settings: Settings,
    /// The profile that every run starts from.
    pub profile: Profile,
    pub seeds: &'a SeedRange,
    pub time: Duration,
    /// The default is one thread for each core.
    pub jobs: Option<usize>,
    /// The folder in which each finding gets a folder.
    pub out: &'a Path,
}

/// How far a hunt has come.
pub struct HuntProgress {
    pub seeds: u64,
    pub findings: usize,
    /// How much of the seeds or of the time has been used, whichever is more, from 0 to 1.
    pub share_done: f64,
}

#[derive(Default, Serialize)]
pub struct HuntReport {
    pub findings: Vec<Finding>,
    /// How many seeds were played to their end.
    pub seeds: u64,
    pub runs: u64,
    pub turns: u64,
    /// What the mods under test have that no run reached.
    pub unreached: Vec<Thing>,
    /// The mods under test of which nothing ran at all.
    pub untried: Vec<Id>,
    /// Why the first run that could not be played or written could not.
    #[serde(skip)]
    pub error: Option<Error>,
}

/// What the threads share.
struct Search<'a> {
    hunt: &'a Hunt<'a>,
    quarry: Quarry,
    games: Games,
    settings: Settings,
    profile: Profile,
    started: Instant,
    seeds_taken: AtomicU64,
    tally: Mutex<Tally<'a>>,
    show_progress: &'a (dyn Fn(HuntProgress) + Sync),
}

struct Tally<'a> {
    findings: Findings<'a>,
    coverage: Coverage,
    report: HuntReport,
}

impl Hunt<'_> {
    /// Hunts with the mods of `library`. Each thread gets the same mods from `load_again`, and this
    /// uses up `library` because they may need the address space that its sandbox holds.
    pub fn run(
        &self,
        library: Library,
        load_again: &(dyn Fn() -> Result<Library> + Sync),
        show_progress: &(dyn Fn(HuntProgress) + Sync),
    ) -> Result<HuntReport> {
        let quarry = Quarry::new(&library, self.mods_under_test);
        let (games, settings) = match self.scenario {
            Some(scenario) => self.rules_of_scenario(scenario, &library)?,
            None => (self.choose_games(&library, &quarry)?, self.settings.clone()),
        };
        let mut profile = self.profile.clone();
        if let Some(scenario) = self.scenario {
            profile.lay_over(scenario.profile(&library.content.defs)?);
        }
        drop(library);

        let findings = Findings::new(self.out, self.scenario)?;
        let tally =
            Tally { findings, coverage: Coverage::default(), report: HuntReport::default() };
        let search = Search {
            hunt: self,
            quarry,
            games,
            settings,
            profile,
            started: Instant::now(),
            seeds_taken: AtomicU64::new(0),
            tally: Mutex::new(tally),
            show_progress,
        };
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let jobs = self.seeds.count().min(self.jobs.unwrap_or(cores) as u64);
        run_threads(jobs, &|| load_again().map(|library| search.work(library)))?;

        let Tally { findings, coverage, report } =
            search.tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(HuntReport {
            findings: findings.into_list(),
            unreached: coverage.unreached(&search.quarry),
            untried: coverage.untried_mods(&search.quarry),
            ..report
        })
    }

    /// The game and the settings of `scenario`, which the small maps have too.
    fn rules_of_scenario(
        &self,
        scenario: &Scenario,
        library: &Library,
    ) -> Result<(Games, Settings)> {
        let plan = RunPlan {
            scenario: Some(scenario),
            game: self.game,
            settings: self.settings.clone(),
            ..RunPlan::default()
        };
        let game = plan.open(library, None, None)?;
        let mut settings = game.world().defs.chosen.clone();
        settings.retain(|id, _| library.content.defs.settings.get(id).is_some());
        let for_small_maps = vec![game.world().game_id.clone()];
        Ok((Games { for_long_runs: Vec::new(), for_small_maps }, settings))
    }

    /// The game that was asked for, or else those that the mods under test define or change.
    fn choose_games(&self, library: &Library, quarry: &Quarry) -> Result<Games> {
        let defs = &library.content.defs;
        let mut chosen = Vec::new();
        for (id, game) in defs.games.iter().filter(|_| self.game.is_none()) {
            let has_sought_level = game.levels.iter().any(|level| quarry.has(Sort::Level, level));
            if has_sought_level || quarry.has(Sort::Game, id) {
                chosen.push(id.clone());
            }
        }
        if chosen.is_empty() {
            chosen.push(library.game(self.game)?);
        }

        // A game with more levels has more in it to go wrong.
        let mut games = Games { for_long_runs: Vec::new(), for_small_maps: Vec::new() };
        for id in chosen {
            let levels = defs.games.get(&id).map_or(0, |game| game.levels.len());
            games.for_long_runs.extend(std::iter::repeat_n(id.clone(), levels));
            games.for_small_maps.extend(std::iter::repeat_n(id, levels.max(1)));
        }
        // A mod's things are also met in scenarios that name no game, with another player.
        if self.game.is_none()
            && let Some(plain) = &library.content.scenario_game
        {
            let times = games.for_small_maps.len() / 3;
            games.for_small_maps.extend(std::iter::repeat_n(plain.clone(), times));
        }
        Ok(games)
    }
}

impl<'a> Search<'a> {
    fn tally(&self) -> MutexGuard<'_, Tally<'a>> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Plays seeds until there are none left, or no time.
    fn work(&self, library: Library) {
        let Hunt { scenario, game, seeds, time, .. } = *self.hunt;
        let starter = Starter::new(library, scenario, game, &self.settings, &self.profile);
        let left_over = time.mul_f64(SHARE_LEFT_OVER).min(MAX_TIME_LEFT_OVER);
        let mut hunter = Hunter {
            starter: &starter,
            quarry: &self.quarry,
            games: &self.games,
            deadline: self.started + time - left_over,
            coverage: Coverage::default(),
            runs: 0,
            turns: 0,
        };
        loop {
            let index = self.seeds_taken.fetch_add(1, Ordering::Relaxed);
            if index >= seeds.count() || !self.play_seed(&mut hunter, seeds.first() + index) {
                break;
            }
            self.tally().report.seeds += 1;
        }

        let mut tally = self.tally();
        tally.report.runs += hunter.runs;
        tally.report.turns += hunter.turns;
        tally.coverage.merge(hunter.coverage);
        for part in starter.mods.called() {
            tally.coverage.add(Sort::Part, &part);
        }
    }

    /// Returns whether the seed was played to its end.
    fn play_seed(&self, hunter: &mut Hunter, seed: u64) -> bool {
        for number in 0..EPISODES_PER_SEED {
            if is_past(hunter.deadline) || self.tally().findings.is_full() {
                return false;
            }
            let trails = hunter.play(seed, number).unwrap_or_else(|error| {
                self.note_error(seed, error);
                Vec::new()
            });
            for trail in &trails {
                if let Err(error) = self.follow(hunter.starter, trail, seed) {
                    self.note_error(seed, error);
                }
            }
            self.report_progress();
        }
        true
    }

    /// Shrinks `trail` and writes it, unless its bug is well enough known.
    fn follow(&self, starter: &Starter, trail: &Trail, seed: u64) -> Result<()> {
        let bug = &trail.sighting.symptom.bug;
        if !self.tally().findings.claim(bug) {
            return Ok(());
        }
        self.report_progress();
        let deadline = (self.started + self.hunt.time).min(Instant::now() + MAX_SHRINKING_TIME);
        let reproduction = Reproduction::new(starter, trail, deadline);

        let mut tally = self.tally();
        tally.findings.release(bug);
        Ok(tally.findings.offer(&reproduction?, seed)?)
    }

    fn note_error(&self, seed: u64, mut error: Error) {
        error.problems.insert(0, Diagnostic::error(format!("the hunt went wrong on seed {seed}")));
        self.tally().report.error.get_or_insert(error);
    }

    fn report_progress(&self) {
        let tally = self.tally();
        let seeds = tally.report.seeds;
        let share_of_seeds = seeds as f64 / self.hunt.seeds.count() as f64;
        let share_of_time = self.started.elapsed().div_duration_f64(self.hunt.time);
        let share_done = share_of_seeds.max(share_of_time).min(1.0);
        (self.show_progress)(HuntProgress { seeds, findings: tally.findings.count(), share_done });
    }
}

/// Runs `work` on `count` threads. Under a limit on address space only some may have room for a
/// sandbox, and those play all the seeds, so it is an error only if every thread fails.
fn run_threads(count: u64, work: &(dyn Fn() -> Result<()> + Sync)) -> Result<()> {
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for _ in 0..count {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            threads.push(builder.spawn_scoped(scope, work).map_err(|error| {
                Diagnostic::error(format!("cannot start a thread: {error}")).hint("lower --jobs")
            })?);
        }
        let mut results = Vec::new();
        for thread in threads {
            results.push(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results.into_iter().reduce(Result::or).unwrap_or(Ok(()))
    })
}
