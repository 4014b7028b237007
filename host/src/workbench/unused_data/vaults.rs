//! Finds the vaults that a level lists but has no place for, by making the level on some seeds.

use super::checked_mod::CheckedMod;
use crate::content::{LevelDef, TomlNode, VaultChance};
use crate::diagnostic::Diagnostic;
use crate::rules::{Mods, VaultAttempt, VaultProblem, attempt_vaults};
use shiver_sdk::Id;
use std::collections::{BTreeMap, BTreeSet};

const SEEDS: u64 = 20;
/// On a drawn level of up to this many cells, those seeds are as good as sure to try every place.
const MAX_CELLS_SEARCHED_IN_FULL: usize = 4_000;

/// The entries of one level's `vaults` that have not been placed yet, by their place in the list.
/// Each has the problem that it last met, once it has been tried.
type Unplaced = BTreeMap<usize, Option<VaultProblem>>;

/// A finding for each vault that its level does not get in any game, if the mod wrote some of
/// either.
pub fn find_unplaced_vaults(checked: &CheckedMod, mods: &dyn Mods) -> Vec<Diagnostic> {
    let mut levels = entries_to_try(checked);
    for (game, listed) in levels_by_game(checked, &levels) {
        for seed in 0..SEEDS {
            let is_worth_a_try = |unplaced: &Unplaced| {
                unplaced.values().any(|problem| seed == 0 || may_depend_on_seed(problem))
            };
            let to_try: Vec<&Id> =
                listed.iter().copied().filter(|level| is_worth_a_try(&levels[level])).collect();
            if to_try.is_empty() {
                break;
            }
            let Some(mut world) = checked.empty_world(game, seed) else { break };
            for level in to_try {
                let unplaced = levels.entry(level).or_default();
                record(unplaced, attempt_vaults(&mut world, mods, level));
            }
        }
    }

    let mut findings = Vec::new();
    for (id, unplaced) in levels {
        let Some(level) = checked.defs.levels.get(id) else { continue };
        let written = checked.content.written.get("level", id);
        let entry_nodes = written.map_or(&[][..], |node| node.items_of("vaults"));
        for (index, problem) in unplaced {
            if let Some(problem) = problem
                && let Some(node) = entry_nodes.get(index)
            {
                findings.push(describe(id, level, &level.vaults[index], node, &problem));
            }
        }
    }
    findings
}

fn entries_to_try<'a>(checked: &CheckedMod<'a>) -> BTreeMap<&'a Id, Unplaced> {
    let mut levels: BTreeMap<&Id, Unplaced> = BTreeMap::new();
    for (id, level) in checked.defs.levels.iter() {
        for (index, entry) in level.vaults.iter().enumerate() {
            let Some(vault) = checked.defs.vaults.get_enabled(&entry.vault) else { continue };
            let concerns_mod = checked.wrote_some_of(id, &level.about)
                || checked.wrote_some_of(&entry.vault, &vault.about);
            if concerns_mod && entry.chance.0 > 0 {
                levels.entry(id).or_default().insert(index, None);
            }
        }
    }
    levels
}

/// Which of `levels` each game has. One that no game lists can be reached only by code, in any game.
fn levels_by_game<'a>(
    checked: &CheckedMod<'a>,
    levels: &BTreeMap<&'a Id, Unplaced>,
) -> BTreeMap<&'a Id, BTreeSet<&'a Id>> {
    let mut by_game: BTreeMap<&Id, BTreeSet<&Id>> = BTreeMap::new();
    let mut unlisted: BTreeSet<&Id> = levels.keys().copied().collect();
    for (id, game) in checked.defs.games.iter() {
        for level in game.levels.iter().filter(|level| levels.contains_key(&level.0)) {
            by_game.entry(id).or_default().insert(&level.0);
            unlisted.remove(&level.0);
        }
    }
    for (id, _) in checked.defs.games.iter() {
        by_game.entry(id).or_default().extend(&unlisted);
    }
    by_game
}

fn record(unplaced: &mut Unplaced, attempts: Vec<VaultAttempt>) {
    for VaultAttempt { index, result } in attempts {
        match (result, unplaced.get_mut(&index)) {
            (Ok(()), _) => _ = unplaced.remove(&index),
            // A game that cannot read the vault says less about it than any other has.
            (Err(VaultProblem::Unexplained(_)), Some(Some(_))) | (Err(_), None) => {}
            (Err(problem), Some(known)) => *known = Some(problem),
        }
    }
}

/// With no problem known, the level could not be made, and that is seldom a matter of luck.
fn may_depend_on_seed(problem: &Option<VaultProblem>) -> bool {
    use VaultProblem::{NoSuitableArea, NoWayIn, OutOfReach};
    matches!(problem, Some(NoSuitableArea | NoWayIn | OutOfReach(_)))
}

fn describe(
    level_id: &Id,
    level: &LevelDef,
    entry: &VaultChance,
    node: &TomlNode,
    problem: &VaultProblem,
) -> Diagnostic {
    let vault = &entry.vault.0;
    let Explanation { reason, cure } = explain(problem, entry);
    let is_certain = match problem {
        VaultProblem::Unexplained(_) | VaultProblem::TooLarge { .. } => true,
        VaultProblem::OutOfWork => false,
        _ => is_small_and_fixed(level),
    };
    let finding = if is_certain {
        Diagnostic::warning(format!("`{vault}` can never be placed on `{level_id}`: {reason}"))
    } else {
        Diagnostic::note(format!("`{vault}` was not placed on `{level_id}` in any trial: {reason}"))
    };
    finding.at(&node.location).hint(cure)
}

fn is_small_and_fixed(level: &LevelDef) -> bool {
    let Some(map) = &level.map else { return false };
    let cells: usize = map.rows().iter().map(|row| row.chars().count()).sum();
    level.decorators.is_empty() && cells <= MAX_CELLS_SEARCHED_IN_FULL
}

struct Explanation {
    reason: String,
    cure: &'static str,
}

fn explain(problem: &VaultProblem, entry: &VaultChance) -> Explanation {
    let (reason, cure) = match problem {
        VaultProblem::Unexplained(why) => {
            (format!("in that level's game, {why}"), "complete the vault's own `legend`")
        }
        VaultProblem::TooLarge { size, room } => (
            format!(
                "it is {} × {}, and the level is {} × {} inside its outermost cells",
                size.width,
                size.height,
                room.width.max(0),
                room.height.max(0)
            ),
            "make the vault smaller, or the level larger",
        ),
        VaultProblem::NoSuitableArea if entry.dig => (
            "no area of its size is all solid".into(),
            "make the vault smaller, or leave out `dig` to put it in the open",
        ),
        VaultProblem::NoSuitableArea => (
            "no empty area of its size is all open, or all solid and next to open cells".into(),
            "make the vault smaller, or add `dig = true` to put it in any solid area",
        ),
        VaultProblem::NoWayIn if entry.dig => (
            "no passage could be dug to a cell of it that can be walked on".into(),
            "give it such a cell, and leave only solid or open cells around it",
        ),
        VaultProblem::NoWayIn => (
            "the player could not walk into it".into(),
            "give it more openings in its edge, or add `dig = true`",
        ),
        VaultProblem::OutOfReach(why) => (
            format!("in the last place that was tried, {why}"),
            "all items and stairs, and all that was in reach before, must be in reach on foot",
        ),
        VaultProblem::OutOfWork => (
            "placing the level's vaults went over the limit of work".into(),
            "list fewer vaults, or make the level smaller",
        ),
    };
    Explanation { reason, cure }
}
