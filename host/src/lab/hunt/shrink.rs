//! Finds a small case that shows the same bug as a longer episode did.

use super::case::Case;
use super::case_text::case_text;
use super::deadline::is_past;
use super::edits::edits_of;
use super::episode::{Episode, Origin, Sighting, Starter, Trail};
use super::snapshot::snapshot;
use super::symptom::{Bug, Symptom};
use super::watcher::MEASURING_PERIOD;
use crate::lab::scenario::WrittenCommand;
use std::collections::HashSet;
use std::time::Instant;

/// How many commands before the symptom a world is drawn as a new case.
const LOOKBACKS: [usize; 12] = [1, 2, 3, 4, 5, 6, 8, 11, 15, 20, 30, 60];
/// A change to a case changes its rolls too, so one that hides the bug is tried on this many more
/// seeds before it is given up.
const SPARE_SEEDS: u64 = 6;
/// A smaller case may take this many more turns to show the bug.
const SPARE_TURNS: u32 = 3;

/// A case whose last command shows the bug.
pub struct Shrunk {
    pub case: Case,
    pub sighting: Sighting,
    /// How many other bugs show in it. Its test would go on failing until those were fixed too.
    pub other_bugs: usize,
}

impl Shrunk {
    /// Of two cases, the one for which this is less is the better.
    pub fn cost(&self) -> (usize, usize) {
        (self.other_bugs, self.case.weight())
    }
}

/// The smallest case that was found before `deadline`, if the bug could be put on a map at all.
pub fn shrink(starter: &Starter, trail: &Trail, deadline: Instant) -> Option<Shrunk> {
    let bug = &trail.sighting.symptom.bug;
    let mut shrinker = Shrinker { starter, bug, deadline, best: None, tried: HashSet::new() };
    if let Origin::Map(case) = &trail.origin {
        // This is known to show the bug, so there is an answer even if no time is left.
        let case = Case { commands: trail.commands.clone(), ..(**case).clone() };
        let sighting = trail.sighting.clone();
        shrinker.best = Some(Shrunk { case: case.clone(), sighting, other_bugs: usize::MAX });
        shrinker.try_case(case, trail.sighting.turn);
    }
    shrinker.try_snapshots(trail);

    // Trying other seeds is slow, so it waits until the case is as small as it gets without.
    let slow_rounds = if bug.cause == Symptom::GROWING { 0 } else { SPARE_SEEDS };
    for spare_seeds in [0, slow_rounds] {
        while shrinker.try_edits(spare_seeds) | shrinker.try_snapshots_of_best() {}
    }
    shrinker.best
}

struct Shrinker<'a> {
    starter: &'a Starter<'a>,
    bug: &'a Bug,
    deadline: Instant,
    best: Option<Shrunk>,
    /// The text of each case that has been played.
    tried: HashSet<String>,
}

impl Shrinker<'_> {
    fn is_out_of_time(&self) -> bool {
        is_past(self.deadline)
    }

    /// Tries each edit of the best case once. Returns whether any made it better.
    fn try_edits(&mut self, spare_seeds: u64) -> bool {
        let mut has_improved = false;
        let mut index = 0;
        // After an edit that works, the list is made again, and the next edit has the same index.
        while let Some(best) = &self.best {
            let max_turns = best.sighting.turn + SPARE_TURNS;
            let case = without_last_waits(best.case.clone());
            let edits = edits_of(&case);
            loop {
                let Some(edit) = edits.get(index).filter(|_| !self.is_out_of_time()) else {
                    return has_improved;
                };
                if let Some(edited) = edit.apply(&case)
                    && self.try_on_seeds(edited, max_turns, spare_seeds)
                {
                    has_improved = true;
                    break;
                }
                index += 1;
            }
        }
        has_improved
    }

    fn try_snapshots_of_best(&mut self) -> bool {
        let Some(Shrunk { case, sighting, .. }) = &self.best else { return false };
        let origin = Origin::Map(Box::new(case.clone()));
        let trail = Trail { origin, commands: case.commands.clone(), sighting: sighting.clone() };
        self.try_snapshots(&trail)
    }

    /// Tries to start from the world as it was shortly before the symptom, and not from the start.
    /// Returns whether that gave a better case.
    fn try_snapshots(&mut self, trail: &Trail) -> bool {
        let Some(starts) = self.later_starts(trail) else { return false };
        for (case, turns) in starts.into_iter().rev() {
            if self.try_on_seeds(case, turns + SPARE_TURNS, SPARE_SEEDS) {
                return true;
            }
        }
        false
    }

    /// Other cases that may show what `trail` does, each with the turns that it should take. The
    /// most promising is the last.
    fn later_starts(&self, trail: &Trail) -> Option<Vec<(Case, u32)>> {
        let mut episode = self.starter.start(&trail.origin, None).ok()?;
        let Sighting { symptom, turn: last_turn, .. } = &trail.sighting;
        let mut starts = Vec::new();
        let mut has_start_before_symptom = false;
        for index in 0..=trail.commands.len() {
            let world = episode.world();
            let rest = &trail.commands[index..];
            let is_just_before_symptom =
                !has_start_before_symptom && world.turn + 1 >= symptom.first_turn;
            has_start_before_symptom |= is_just_before_symptom;
            let is_early_enough = world.turn < symptom.first_turn;
            if index == 0
                || is_just_before_symptom
                || (is_early_enough && LOOKBACKS.contains(&rest.len()))
            {
                let mut case = snapshot(world);
                case.commands.extend_from_slice(rest);
                // State is measured twice before it can be seen to grow.
                let lead = if self.bug.cause == Symptom::GROWING { MEASURING_PERIOD } else { 0 };
                starts.push((case, last_turn - world.turn + lead));
            }
            let Some(command) = rest.first() else { break };
            if self.is_out_of_time() {
                return None;
            }
            episode.play(command).ok()?;
        }

        // A level depends on nothing but the seed, so a bug in making it or in arriving on it needs
        // only a visit. One that could not be made is not known, and may be any.
        let world = episode.world();
        for (level, _) in world.defs.levels.iter() {
            if symptom.is_in_generator || *level == world.here.id {
                starts.insert(0, (Case::visit(&world.game_id, world.seed, level), 0));
            }
        }
        Some(starts)
    }

    fn try_on_seeds(&mut self, case: Case, max_turns: u32, spare_seeds: u64) -> bool {
        for seed in [case.seed].into_iter().chain(0..spare_seeds) {
            if self.try_case(Case { seed, ..case.clone() }, max_turns) {
                return true;
            }
        }
        false
    }

    /// Plays `case`, and keeps as much of it as shows the bug if that is better than the best.
    fn try_case(&mut self, case: Case, max_turns: u32) -> bool {
        let case = without_last_waits(case);
        if self.is_out_of_time() || !self.tried.insert(case_text(&case, self.starter.defs())) {
            return false;
        }
        let Some(episode) = self.play(&case, max_turns) else { return false };
        let Some(sighting) = episode.sighting_of(self.bug).cloned() else { return false };

        let other_bugs = episode.sightings.len() - 1;
        let shrunk =
            Shrunk { case: Case { commands: episode.commands, ..case }, sighting, other_bugs };
        let is_better = self.best.as_ref().is_none_or(|best| shrunk.cost() < best.cost());
        if is_better {
            self.best = Some(shrunk);
        }
        is_better
    }

    /// Plays the commands of `case` and then waits, until the bug shows or `max_turns` have passed.
    fn play(&self, case: &Case, max_turns: u32) -> Option<Episode> {
        let scene = Case { commands: Vec::new(), ..case.clone() };
        let mut episode = self.starter.start(&Origin::Map(Box::new(scene)), None).ok()?;
        let waits = std::iter::repeat_n(&WrittenCommand::Wait, max_turns as usize);
        for command in case.commands.iter().chain(waits) {
            if episode.sighting_of(self.bug).is_some() {
                break;
            }
            let turn = episode.world().turn;
            let has_stopped_growing = self.bug.cause == Symptom::GROWING
                && turn > 3 * MEASURING_PERIOD
                && !episode.watcher.suspects_growth();
            if turn > max_turns || has_stopped_growing || self.is_out_of_time() {
                return None;
            }
            episode.play(command).ok()?;
        }
        Some(episode)
    }
}

/// A case is played on with waits anyway, so these need not be edited.
fn without_last_waits(mut case: Case) -> Case {
    while case.commands.pop_if(|command| *command == WrittenCommand::Wait).is_some() {}
    case
}
