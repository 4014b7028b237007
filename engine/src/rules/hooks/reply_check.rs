//! Checks a hook's whole reply before any of it happens.

use super::field_limits::{EFFECTS_PER_FIELD_CELL, field_cells};
use super::page_check::check_options;
use super::reply::AcceptedReply;
use super::table_check::check_table;
use crate::content::{ACTORS_PER_LEVEL, MAX_FLAGS};
use crate::rules::effects::{self, Checked, Checker, Costs, MAX_EFFECTS, check_count, check_range};
use crate::world::ModState;
use shiver_sdk::abi::{Choice, Layout, Occasion, Reply, View};
use shiver_sdk::{Category, Effect, Rect, Scope};

const MAX_THOUGHT_BYTES: usize = 200;
const MAX_THOUGHT_MARKS: usize = 256;
const MAX_TIMERS: usize = 10_000;
const MAX_ID: i64 = 1 << 30;
const MAX_LOOK_LINES: usize = 32;
const MAX_TICKS: i64 = 120_000_000;
const MAX_LEVEL_ITEMS: usize = 10_000;

/// Checks `reply` and writes each name in it in full. Returns what its effects cost, with
/// `new_ids` sorted and including those of its `advisers`.
pub fn check_reply(
    checker: &Checker,
    view: &View,
    reply: &mut Reply,
    advisers: &[AcceptedReply],
) -> Checked<Costs> {
    let mut costs = Costs::default();
    check_choice(checker, &view.occasion, reply.choice.as_mut(), &mut costs)?;
    check_sizes(&view.occasion, reply)?;

    for effect in &mut reply.effects {
        effects::check(effect, checker, &mut costs)?;
    }
    if let Some(memory) = &reply.memory {
        costs.state_growth +=
            ModState::size(&memory.0).saturating_sub(ModState::size(&view.memory.0));
    }
    check_room(checker, &view.occasion, &costs)?;

    for adviser in advisers {
        costs.new_ids.extend(&adviser.new_ids);
    }
    costs.new_ids.sort_unstable();
    if costs.new_ids.array_windows().any(|[first, second]| first == second) {
        return Err("it gives one id to two things".into());
    }
    for &id in &costs.new_ids {
        check_new_id(view, id)?;
    }
    Ok(costs)
}

/// Fails unless `id` is one that a hook reaches by counting up from its view's first free one.
pub fn check_new_id(view: &View, id: u32) -> Checked {
    let first = i64::from(view.next_id);
    let last = (first + MAX_EFFECTS as i64).min(MAX_ID);
    check_range("a new id", id, first..=last)
}

/// Fails unless `choice` is an answer that the hook for `occasion` may give.
fn check_choice(
    checker: &Checker,
    occasion: &Occasion,
    choice: Option<&mut Choice>,
    costs: &mut Costs,
) -> Checked {
    match (occasion, choice) {
        (Occasion::MonsterTurn(_) | Occasion::Action(..), Some(Choice::Action(action))) => {
            checker.check_action(action)
        }
        (Occasion::Effect(original), Some(Choice::Effect(replacement))) => {
            check_replacement(checker, original, replacement)
        }
        (Occasion::Generate(brief), Some(Choice::Level(layout))) => {
            check_layout(checker, layout, brief.level.bounds)
        }
        (Occasion::Generate(_), _) => Err("it gave no level".into()),
        (Occasion::EncounterStart | Occasion::EncounterChoice(..), Some(Choice::Page(page))) => {
            check_options(checker, &mut page.options)
        }
        (Occasion::Attack(_), Some(Choice::Table(table))) => check_table(checker, table, costs),
        (Occasion::Effort(_), Some(Choice::Number(ticks))) => {
            check_range("a time", *ticks, 1..=MAX_TICKS)
        }
        (Occasion::Notice(_), Some(Choice::Number(_))) => Ok(()),
        (Occasion::Look(_), Some(Choice::Lines(lines))) => {
            check_count("lines for look", lines.len(), MAX_LOOK_LINES)
        }
        (
            Occasion::Action(..)
            | Occasion::Death(_)
            | Occasion::Effect(_)
            | Occasion::Use(_)
            | Occasion::EncounterAvailable
            | Occasion::Migrate(..),
            Some(Choice::Refuse(_)),
        ) => Ok(()),
        (_, Some(_)) => Err(format!("that is no answer for {}", occasion.hook())),
        (_, None) => Ok(()),
    }
}

fn check_replacement(checker: &Checker, original: &Effect, replacement: &mut Effect) -> Checked {
    let new_id = effects::new_id(replacement);
    let takes_another_id = new_id.is_some() && new_id != effects::new_id(&mut original.clone());
    if takes_another_id || effects::is_private(replacement) {
        return Err("a replacement can neither take a new id nor store anything".into());
    }
    effects::check(replacement, checker, &mut Costs::default())
}

fn check_sizes(occasion: &Occasion, reply: &Reply) -> Checked {
    let max_effects = match occasion {
        Occasion::Generate(_)
        | Occasion::Migrate(..)
        | Occasion::EncounterAvailable
        | Occasion::Look(_)
        | Occasion::Attack(_)
        | Occasion::Effort(_)
        | Occasion::Notice(_) => 0,
        _ => MAX_EFFECTS + EFFECTS_PER_FIELD_CELL * field_cells(occasion),
    };
    check_count("effects in one reply", reply.effects.len(), max_effects)?;
    if let Some(memory) = &reply.memory {
        check_count("bytes of memory", memory.0.len(), ModState::MAX_BYTES_PER_PIECE)?;
    }
    if let Some(thought) = &reply.thought {
        check_count("bytes of thought", thought.text.len(), MAX_THOUGHT_BYTES)?;
        check_count("marks in a thought", thought.marks.len(), MAX_THOUGHT_MARKS)?;
    }
    Ok(())
}

/// Fails if a reply would take the run's flags or timers, or its mod's state, past their limit.
fn check_room(checker: &Checker, occasion: &Occasion, costs: &Costs) -> Checked {
    let world = checker.world;
    if !costs.new_flags.is_empty() {
        check_count("flags", world.flags.len() + costs.new_flags.len(), MAX_FLAGS)?;
    }
    // A migration's pieces are counted together, once all are known.
    if costs.state_growth > 0 && !matches!(occasion, Occasion::Migrate(..)) {
        let total = world.stored.size_of_mod(checker.mod_id) + costs.state_growth;
        check_count("bytes of state for one mod", total, ModState::MAX_BYTES_PER_MOD)?;
    }
    if costs.profile_growth > 0 {
        let mut total = costs.profile_growth;
        for (key, value) in world.stored.in_scope(Scope::Profile) {
            if key.name.owner() == checker.mod_id {
                total += ModState::size(value);
            }
        }
        check_count("bytes of profile for one mod", total, ModState::MAX_PROFILE_BYTES_PER_MOD)?;
    }
    if costs.new_timers > 0 {
        let timers: usize = world.timers.values().map(Vec::len).sum();
        check_count("timers", timers + costs.new_timers, MAX_TIMERS)?;
    }
    Ok(())
}

fn check_layout(checker: &Checker, layout: &mut Layout, bounds: Rect) -> Checked {
    let is_in_palette = |&index: &u16| usize::from(index) < layout.palette.len();
    if layout.cells.bounds() != bounds || !layout.cells.values().iter().all(is_in_palette) {
        return Err("its level is not the size asked for, or has a cell with no terrain".into());
    }
    check_count("sorts of cell", layout.palette.len(), 1 << 16)?;
    check_count("actors on a level", layout.monsters.len(), ACTORS_PER_LEVEL)?;
    check_count("items on a new level", layout.items.len(), MAX_LEVEL_ITEMS)?;
    for cell in &mut layout.palette {
        checker.check_cell(cell)?;
    }
    for spawn in &mut layout.monsters {
        checker.check_spawn(spawn)?;
    }
    for (_pos, item) in &mut layout.items {
        checker.resolve(Category::Item, item)?;
    }
    Ok(())
}
