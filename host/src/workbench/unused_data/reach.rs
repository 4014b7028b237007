//! Works out which definitions can appear in a run, by following the data from each game.

use super::checked_mod::CheckedMod;
use super::mentions::Mentions;
use crate::content::expr::{Statement, StatementVerb};
use crate::content::{
    DefTable, Definitions, Drawing, EncounterDef, Legend, LegendEntry, SpawnEntry, TomlNode,
};
use shiver_sdk::Id;
use std::collections::{BTreeMap, BTreeSet};

/// A table whose things appear in a run only if something names them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Table {
    Level,
    Vault,
    Spawns,
    Pool,
    Monster,
    Item,
    Encounter,
}

/// One definition. They sort by table, so each level comes before any spawn table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Thing<'a> {
    pub table: Table,
    pub id: &'a Id,
}

/// Every definition of those tables that is not disabled.
pub fn enabled_things(defs: &Definitions) -> Vec<Thing<'_>> {
    fn add<'a, T: Clone>(things: &mut Vec<Thing<'a>>, table: Table, defs: &'a DefTable<T>) {
        let enabled = defs.iter().filter(|(_, def)| !def.about.disabled);
        things.extend(enabled.map(|(id, _)| Thing { table, id }));
    }
    let mut things = Vec::new();
    add(&mut things, Table::Level, &defs.levels);
    add(&mut things, Table::Vault, &defs.vaults);
    add(&mut things, Table::Spawns, &defs.spawns);
    add(&mut things, Table::Pool, &defs.pools);
    add(&mut things, Table::Monster, &defs.monsters);
    add(&mut things, Table::Item, &defs.items);
    add(&mut things, Table::Encounter, &defs.encounters);
    things
}

/// The depths of one level's floors. Only an endless level has more than one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Depths {
    pub least: i32,
    pub most: i32,
}

/// The definitions that can appear.
pub struct Reach<'a> {
    defs: &'a Definitions,
    reached: BTreeSet<Thing<'a>>,
    /// Those whose own data has not been followed yet.
    waiting: BTreeSet<Thing<'a>>,
    /// For each spawn table, the depths of the levels that draw from it.
    depths: BTreeMap<&'a Id, BTreeSet<Depths>>,
}

impl<'a> Reach<'a> {
    /// Starts from the games, the tiles, whatever is mentioned or is a property's value, and all
    /// that other mods define, since their code may use it.
    pub fn of(checked: &CheckedMod<'a>, mentions: &Mentions) -> Self {
        let defs = checked.defs;
        let mut reach = Self {
            defs,
            reached: BTreeSet::new(),
            waiting: BTreeSet::new(),
            depths: BTreeMap::new(),
        };

        let property_values = property_values(checked);
        for thing in enabled_things(defs) {
            let is_held = property_values.contains(thing.id.name());
            let code_can_use = !matches!(thing.table, Table::Vault | Table::Spawns | Table::Pool);
            if !checked.owns(thing.id) || (code_can_use && (is_held || mentions.includes(thing.id)))
            {
                reach.add(thing.table, [thing.id]);
            }
        }
        for (_, game) in defs.games.iter() {
            reach.add(Table::Level, game.levels.iter().map(|level| &level.0));
            reach.add(Table::Pool, game.encounters.iter().map(|rate| &rate.pool.0));
            reach.add(Table::Monster, [&game.player.0]);
            reach.add(Table::Encounter, game.opening.as_deref());
            reach.add(Table::Item, game.corpse.as_deref());
            for entry in game.legend.values() {
                reach.add_legend_entry(entry);
            }
        }
        for (_, tile) in defs.tiles.iter() {
            reach.add(Table::Encounter, tile.encounter.as_deref());
        }
        for (_, command) in defs.commands.iter() {
            reach.add(Table::Encounter, command.opens.as_deref());
        }

        while let Some(thing) = reach.waiting.pop_first() {
            reach.follow(thing);
        }
        reach
    }

    pub fn includes(&self, thing: Thing<'a>) -> bool {
        self.reached.contains(&thing)
    }

    /// The depths of the levels that draw from the spawn table `id`, if any does.
    pub fn depths_of(&self, id: &Id) -> Option<&BTreeSet<Depths>> {
        self.depths.get(id)
    }

    /// Whether some level that draws from the spawn table `id` has a depth that suits `entry`.
    pub fn has_depth_for(&self, id: &Id, entry: &SpawnEntry) -> bool {
        let wanted = entry.depth.range();
        let mut levels = self.depths_of(id).into_iter().flatten();
        levels.any(|depths| depths.least <= *wanted.end() && depths.most >= *wanted.start())
    }

    fn add(&mut self, table: Table, ids: impl IntoIterator<Item = &'a Id>) {
        for id in ids {
            let thing = Thing { table, id };
            if self.reached.insert(thing) {
                self.waiting.insert(thing);
            }
        }
    }

    /// Adds all that `thing` can make appear, which is nothing if it is disabled.
    fn follow(&mut self, thing: Thing<'a>) -> Option<()> {
        let defs = self.defs;
        match thing.table {
            Table::Level => self.follow_level(thing.id)?,
            Table::Vault => {
                let vault = defs.vaults.get_enabled(thing.id)?;
                self.follow_map(&vault.map, &vault.legend);
            }
            Table::Spawns => {
                for entry in &defs.spawns.get_enabled(thing.id)?.entries {
                    self.follow_spawn_entry(thing.id, entry);
                }
            }
            Table::Pool => {
                let pool = defs.pools.get_enabled(thing.id)?;
                self.add(Table::Encounter, pool.encounters.iter().map(|listed| &listed.0));
            }
            Table::Monster => {
                let monster = defs.monsters.get_enabled(thing.id)?;
                let items = monster.items.iter().chain(&monster.equipped);
                self.add(Table::Item, items.map(|item| &item.0));
                self.add(Table::Encounter, monster.encounter.as_deref());
            }
            Table::Item => {}
            Table::Encounter => self.follow_encounter(defs.encounters.get_enabled(thing.id)?),
        }
        Some(())
    }

    fn follow_level(&mut self, id: &Id) -> Option<()> {
        let level = self.defs.levels.get(id)?;
        if let Some(map) = &level.map {
            self.follow_map(map, &level.legend);
        }
        self.add(Table::Level, level.above.iter().chain(&level.below).map(|linked| &linked.0));
        let possible_vaults = level.vaults.iter().filter(|entry| entry.chance.0 > 0);
        self.add(Table::Vault, possible_vaults.map(|entry| &entry.vault.0));
        for wanted in level.spawns.iter().filter(|wanted| *wanted.count.range().end() > 0) {
            self.add(Table::Spawns, [&wanted.table.0]);
            let deepest = if level.endless { i32::MAX } else { level.depth.0 };
            self.depths
                .entry(&wanted.table.0)
                .or_default()
                .insert(Depths { least: level.depth.0, most: deepest });
        }
        Some(())
    }

    fn follow_map(&mut self, map: &Drawing, legend: &'a Legend) {
        let drawn: BTreeSet<char> = map.rows().into_iter().flat_map(str::chars).collect();
        for (glyph, entry) in legend {
            // A short row is padded with spaces.
            if drawn.contains(&glyph.0) || glyph.0 == ' ' {
                self.add_legend_entry(entry);
            }
        }
    }

    fn add_legend_entry(&mut self, entry: &'a LegendEntry) {
        self.add(Table::Monster, entry.monster.as_deref());
        self.add(Table::Level, entry.leads_to.as_deref());
        self.add(Table::Item, entry.item.iter().chain(&entry.items).map(|item| &item.0));
    }

    fn follow_spawn_entry(&mut self, table: &Id, entry: &'a SpawnEntry) {
        let can_be_drawn = entry.weight.0 > 0 && !self.defs.is_entry_disabled(entry);
        if can_be_drawn && self.has_depth_for(table, entry) {
            self.add(Table::Monster, entry.monster.iter().chain(&entry.leader).map(|kind| &kind.0));
            self.add(Table::Item, entry.item.as_deref());
        }
    }

    fn follow_encounter(&mut self, encounter: &'a EncounterDef) {
        let steps = encounter.step_names().filter_map(|name| encounter.step(name));
        for result in steps.flat_map(|step| step.all_results()) {
            for statement in result.effect.iter() {
                match statement {
                    Statement::Do(StatementVerb::Give, id, _) => self.add(Table::Item, [id]),
                    Statement::Do(StatementVerb::Spawn, id, _) => self.add(Table::Monster, [id]),
                    Statement::Do(StatementVerb::Start, id, _) => self.add(Table::Encounter, [id]),
                    _ => {}
                }
            }
        }
    }
}

/// The bare names in the texts that are given to properties, for code to read.
fn property_values<'a>(checked: &CheckedMod<'a>) -> BTreeSet<&'a str> {
    let written = &checked.content.written;
    let mut values: Vec<&TomlNode> = Vec::new();
    for (key, value) in written.all().flat_map(TomlNode::entries) {
        if checked.defs.properties.get(key.text()).is_some() {
            values.push(value);
        }
    }
    for (id, _) in checked.defs.properties.iter() {
        values.extend(written.get("property", id).and_then(|node| node.get("default")));
    }
    values.into_iter().filter_map(|value| value.text().rsplit(':').next()).collect()
}
