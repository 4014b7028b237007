//! Makes a level's layout: its map or generator, then its decorators, vaults and spawn tables.

use super::spawn_tables::TableSpawner;
use super::survey::SurveyedLevel;
use super::vaults::{VaultAccess, VaultProblem, with_vault};
use super::work_limit::WorkLimit;
use crate::content::{LevelDef, VaultChance};
use crate::rules::dice::DiceKey;
use crate::rules::dispatcher::Dispatcher;
use crate::rules::hook_target::{BrainChain, HookTarget};
use crate::rules::mods::{CallFailure, Mods};
use crate::world::{Cause, World};
use shiver_sdk::abi::{Brief, Choice, Layout, Occasion};
use shiver_sdk::{Cell, Dice, Grid, Id, Rect, Text, Way};

/// How often a generator is called before its level is given up.
const MAX_ATTEMPTS: u32 = 20;
/// How many of those calls may fault.
const MAX_FAULTS: u32 = 3;
const MAX_SPAWN_DEPTH: i32 = 10_000;

/// The layout that the seed gives the level `id`, or why there is none.
pub fn generate_level(dispatcher: &mut Dispatcher, id: &Id) -> Result<Layout, Text> {
    generate(dispatcher, id)
        .map_err(|why| Text::clipped(&format!("`{id}` cannot be made, since {why}")))
}

/// What became of one entry of a level's `vaults`.
pub struct VaultAttempt {
    /// The entry's place in the list.
    pub index: usize,
    pub result: Result<(), VaultProblem>,
}

/// Makes the level `id` in an empty `world`, and tries each vault that it has a chance of. Each
/// meets only those earlier vaults that are always there. A level that cannot be made has none.
pub fn attempt_vaults(world: &mut World, mods: &dyn Mods, id: &Id) -> Vec<VaultAttempt> {
    let mut attempts = Vec::new();
    let Some(def) = world.defs.levels.get(id).cloned() else { return attempts };
    let mut dispatcher = Dispatcher::new(world, mods, 0);
    let Ok(mut level) = bare_level(&mut dispatcher, id, &def) else { return attempts };

    let world = dispatcher.world();
    let mut work = WorkLimit::new();
    for (index, entry) in def.vaults.iter().enumerate() {
        let Some(vault) = world.defs.vaults.get_enabled(&entry.vault) else { continue };
        if entry.chance.0 == 0 {
            continue;
        }
        let dice = vault_dice(world, id, entry, index);
        let result = match with_vault(&level, vault, access(entry), world, &dice, &mut work) {
            Ok(changed) if entry.chance.0 == 100 => {
                level = changed;
                Ok(())
            }
            Ok(_) => Ok(()),
            Err(problem) => Err(problem),
        };
        attempts.push(VaultAttempt { index, result });
    }
    attempts
}

fn generate(dispatcher: &mut Dispatcher, id: &Id) -> Result<Layout, String> {
    let def = dispatcher.world().defs.level(id).cloned().ok_or("its mod is missing")?;
    let mut level = bare_level(dispatcher, id, &def)?;

    let world = dispatcher.world();
    let mut work = WorkLimit::new();
    for (index, entry) in def.vaults.iter().enumerate() {
        let dice = vault_dice(world, id, entry, index);
        if let Some(vault) = world.defs.vaults.get_enabled(&entry.vault)
            && dice.chance(entry.chance.0)
            && let Ok(changed) = with_vault(&level, vault, access(entry), world, &dice, &mut work)
        {
            level = changed;
        }
    }
    // No entry of a spawn table can name a greater depth.
    let depth = world.defs.level_depth(id).unwrap_or(0).min(MAX_SPAWN_DEPTH);
    for (index, wanted) in def.spawns.iter().enumerate() {
        let dice = DiceKey::of_level(world, id).and_text("spawns").and(index as u64).dice();
        let mut spawner =
            TableSpawner { level: &mut level, defs: &world.defs, dice, work: &mut work };
        spawner.add(wanted, depth);
    }
    Ok(level.layout)
}

/// The level as its map or its generator and then its decorators make it.
fn bare_level(
    dispatcher: &mut Dispatcher,
    id: &Id,
    def: &LevelDef,
) -> Result<SurveyedLevel, String> {
    let mut brief = first_brief(dispatcher.world(), id, def)?;
    let mut level = match &def.generator {
        Some(generator) => run_generator(dispatcher, generator, &brief)?,
        None => SurveyedLevel::new(brief.layout.clone(), dispatcher.world())?,
    };
    for decorator in &def.decorators {
        brief.layout = level.layout.clone();
        // A decorator is an extra, perhaps another mod's, so the level does without one that fails.
        if let Ok(decorated) = run_generator(dispatcher, decorator, &brief) {
            level = decorated;
        }
    }
    Ok(level)
}

fn vault_dice(world: &World, level: &Id, entry: &VaultChance, index: usize) -> Dice {
    DiceKey::of_level(world, level)
        .and_text("vault")
        .and_text(&entry.vault)
        .and(index as u64)
        .dice()
}

fn access(entry: &VaultChance) -> VaultAccess {
    if entry.dig { VaultAccess::Passage } else { VaultAccess::Touching }
}

/// What the level's generator is given: the level's place in the game, and its map or its filling.
fn first_brief(world: &World, id: &Id, def: &LevelDef) -> Result<Brief, String> {
    let game = &world.game;
    let mut brief = Brief::default();
    brief.level.id = id.clone();
    brief.level.depth = world.defs.level_depth(id).unwrap_or(0);
    brief.level.is_dark = def.dark;
    if let Some(index) = game.levels.iter().position(|level| level.0 == *id) {
        brief.has_way_up = index > 0;
        brief.has_way_down = index + 1 < game.levels.len();
    }
    brief.has_way_up |= world.defs.linked_level(id, Way::Up).is_some();
    brief.has_way_down |= world.defs.linked_level(id, Way::Down).is_some();

    if let Some(map) = &def.map {
        let layout = map.layout([&def.legend, &game.legend], &game.ground);
        brief.layout = layout.map_err(|problem| problem.brief())?;
    } else if let (Some(width), Some(height), Some(fill)) = (def.width, def.height, &def.fill) {
        brief.layout.palette = vec![Cell::of(&fill.0)];
        brief.layout.cells = Grid::filled(Rect::new(0, 0, width.0, height.0), 0);
    } else {
        return Err("it has neither a map nor a size".into());
    }
    brief.level.bounds = brief.layout.cells.bounds();
    if !world.has_room_for_level(brief.level.bounds) {
        return Err("the run's levels would be over the limit of 33,554,432 cells".into());
    }
    Ok(brief)
}

/// Has `part` draw on the brief's layout, again and again until the player could finish the result.
fn run_generator(
    dispatcher: &mut Dispatcher,
    part: &Id,
    brief: &Brief,
) -> Result<SurveyedLevel, String> {
    if !dispatcher.world().defs.has_mod(part.owner()) {
        return Err(format!("the mod of `{part}` is missing"));
    }
    let target = HookTarget::global(part.clone());
    let mut faults = 0;
    let mut last_problem = String::new();
    for attempt in 0..MAX_ATTEMPTS {
        // The mod gets fresh memory, so that nothing in its static variables from play or from the
        // last attempt can affect the level.
        dispatcher.mods().discard(part.owner());
        let occasion = Occasion::Generate(brief.clone().into());
        let caller = dispatcher.caller();
        let accepted =
            caller.call_with(&target, occasion, Vec::new(), attempt, BrainChain::default());
        dispatcher.record_incidents();

        if let Some(accepted) = accepted
            && let Some(Choice::Level(layout)) = &accepted.reply.choice
        {
            match survey_playable((**layout).clone(), brief, dispatcher.world()) {
                Ok(level) => {
                    let pending = dispatcher.record_reply(accepted);
                    dispatcher.carry_out(pending);
                    return Ok(level);
                }
                Err(problem) => last_problem = problem,
            }
            continue;
        }
        faults += 1;
        if faults == MAX_FAULTS
            && let Some(fault) = dispatcher.world().faults.last()
        {
            return Err(format!("`{part}` {}: {}", fault.cause.description(), fault.detail));
        }
    }
    let detail = format!("`{part}` failed {MAX_ATTEMPTS} times; the last time, {last_problem}");
    dispatcher.blame(&target, "on_generate_level", CallFailure::new(Cause::Reply, detail.clone()));
    Err(detail)
}

fn survey_playable(layout: Layout, brief: &Brief, world: &World) -> Result<SurveyedLevel, String> {
    let level = SurveyedLevel::new(layout, world)?;
    if brief.has_way_down && level.find_stairs(Way::Down).is_none() {
        return Err("it has no stairs down".into());
    }
    level.check_connected()?;
    Ok(level)
}
