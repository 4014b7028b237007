//! Gives everything in a world its new id, on every level.
//!
//! Each struct of the world is taken apart field by field, so that a new one cannot be forgotten.

use super::levels;
use crate::content::{
    AbilityDef, EncounterDef, FactionDef, FieldDef, GameDef, ItemDef, MonsterDef, StatDef,
    StatusDef, TileDef,
};
use crate::world::renames::{rename_keys, renamed_definitions};
use crate::world::state::game_def;
use crate::world::{Actor, Encounters, Holdings, Item, Level, Renames, StateKey};
use crate::world::{WorldError, WorldState};
use shiver_sdk::{Action, Category, Id, Overrides, Refusal};
use std::collections::BTreeMap;
use std::sync::Arc;

pub fn rename(state: &mut WorldState, renames: &Renames) -> Result<(), WorldError> {
    // The log and the faults tell what happened, so they keep the names of their time.
    #[rustfmt::skip]
    let WorldState {
        game_id, game, defs, here, elsewhere, level_order, stored, flags, timers, encounters,
        fault_counts, kind_overrides, profile_writes, seed: _, turn: _, clock: _, outcome: _, last_words: _,
        next_id: _, longest_shine: _, removed_this_turn: _, faults: _, log: _, chronicle: _,
    } = state;

    *defs = Arc::new(renamed_definitions(defs, renames));
    *game_id = renames.of::<GameDef>(game_id);
    *game = game_def(defs, game_id)?;

    let made_levels = new_level_ids(elsewhere.keys().chain([&here.id]), renames);
    let level_id = |id: &Id| match made_levels.get(id) {
        Some(new_id) => new_id.clone(),
        None => renames.of_level(id),
    };
    for level in elsewhere.values_mut().chain([here]) {
        level.id = level_id(&level.id);
        rename_contents(level, renames);
    }
    rename_keys(elsewhere, level_id);
    level_order.rename(level_id);
    stored.rename(|key| StateKey {
        scope: key.scope,
        level: key.level.as_ref().map(level_id),
        name: renames.of_name(&key.name),
    });

    rename_keys(&mut profile_writes.by_name, |name| renames.of_name(name));
    rename_keys(kind_overrides, |(category, kind)| match category {
        Category::Item => (*category, renames.of::<ItemDef>(kind)),
        _ => (*category, renames.of::<MonsterDef>(kind)),
    });
    rename_keys(flags, |flag| renames.of_name(flag));
    rename_keys(fault_counts, |part| renames.of_name(part));
    for signal in timers.values_mut().flatten() {
        signal.name = renames.of_name(&signal.name);
    }
    rename_encounters(encounters, renames);
    levels::refresh_definitions(state)
}

/// The new id of each level that has been made. Two levels cannot become one.
fn new_level_ids<'a>(made: impl Iterator<Item = &'a Id>, renames: &Renames) -> BTreeMap<Id, Id> {
    let mut old_ids: BTreeMap<Id, Id> = made.map(|id| (id.clone(), id.clone())).collect();
    rename_keys(&mut old_ids, |id| renames.of_level(id));
    old_ids.into_iter().map(|(new_id, old_id)| (old_id, new_id)).collect()
}

fn rename_contents(level: &mut Level, renames: &Renames) {
    #[rustfmt::skip]
    let Level {
        palette, palette_indexes, fields, actors, dormant, items, id: _, depth: _, start: _,
        was_made_last: _, cells: _, remembered: _, threats: _, attackers: _, opaque: _, occupants: _, floor: _,
        distance_maps: _, is_dark_scenario: _, is_dark: _,
    } = level;

    for terrain in palette.iter_mut() {
        terrain.cell.tile = renames.of::<TileDef>(&terrain.cell.tile);
        terrain.cell.leads_to = terrain.cell.leads_to.as_ref().map(|level| renames.of_level(level));
    }
    let cells = palette.iter().map(|terrain| terrain.cell.clone());
    *palette_indexes = cells.zip(0..=u16::MAX).collect();

    for (field, intensities) in std::mem::take(fields) {
        fields.entry(renames.of::<FieldDef>(&field)).or_default().extend(intensities);
    }
    for actor in actors.values_mut().chain(dormant.values_mut()) {
        rename_actor(actor, renames);
    }
    for item in items.values_mut() {
        #[rustfmt::skip]
        let Item {
            kind, corpse_of, overrides, id: _, def: _, place: _, equipped: _, noticed: _, count: _,
            letter: _, was_dropped: _,
        } = item;
        rename_overrides(overrides.as_deref_mut(), renames);
        *kind = renames.of::<ItemDef>(kind);
        *corpse_of = corpse_of.as_ref().map(|monster| renames.of::<MonsterDef>(monster));
    }
}

fn rename_actor(actor: &mut Actor, renames: &Renames) {
    #[rustfmt::skip]
    let Actor {
        kind, own_stats, own_faction, own_brain, statuses, cooldowns, last_action, refusal, heard,
        id: _, def: _, pos: _, hp: _, group: _, asleep: _, hidden: _, items: _, next_at: _,
        actions: _, thought: _, derived: _, overrides,
    } = actor;

    rename_overrides(overrides.as_deref_mut(), renames);
    *kind = renames.of::<MonsterDef>(kind);
    *own_faction = own_faction.as_ref().map(|faction| renames.of::<FactionDef>(faction));
    *own_brain = own_brain.as_ref().map(|brain| renames.of_name(brain));
    rename_keys(own_stats, |stat| renames.of::<StatDef>(stat));
    rename_keys(statuses, |status| renames.of::<StatusDef>(status));
    rename_keys(cooldowns, |ability| renames.of::<AbilityDef>(ability));
    if let Action::Ability(ability, _) = last_action {
        *ability = renames.of::<AbilityDef>(ability);
    }
    if let Some(Refusal::CannotPay(stat)) = refusal {
        *stat = renames.of::<StatDef>(stat);
    }
    for noise in heard {
        noise.label = renames.of_name(&noise.label);
    }
}

fn rename_overrides(overrides: Option<&mut Overrides>, renames: &Renames) {
    for (stat, _) in overrides.into_iter().flat_map(|overrides| &mut overrides.modifiers) {
        *stat = renames.of::<StatDef>(stat);
    }
}

fn rename_encounters(encounters: &mut Encounters, renames: &Renames) {
    #[rustfmt::skip]
    let Encounters {
        open, waiting, met, used_up_options, last_result, choices: _, choices_this_turn: _,
    } = encounters;
    let new_id = |id: &Id| renames.of::<EncounterDef>(id);

    rename_keys(met, new_id);
    for (encounter, option) in std::mem::take(used_up_options) {
        used_up_options.insert((new_id(&encounter), option));
    }
    for trigger in waiting {
        trigger.encounter = new_id(&trigger.encounter);
    }
    if let Some(result) = last_result {
        result.encounter = new_id(&result.encounter);
    }
    if let Some(open) = open {
        open.trigger.encounter = new_id(&open.trigger.encounter);
        rename_holdings(&mut open.holdings_at_start, renames);
    }
}

fn rename_holdings(holdings: &mut Holdings, renames: &Renames) {
    let Holdings { stats, items, statuses, individuals } = holdings;
    for held in individuals {
        rename_overrides(Some(&mut held.overrides), renames);
    }
    for (stat, _) in stats {
        *stat = renames.of::<StatDef>(stat);
    }
    for (_, kind) in items {
        *kind = renames.of::<ItemDef>(kind);
    }
    for status in statuses {
        *status = renames.of::<StatusDef>(status);
    }
}
