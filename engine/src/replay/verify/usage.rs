//! Finds the mods whose code, definitions or patches the compared turns used.

use super::build::Build;
use super::definitions::authors_of;
use crate::content::{DefTable, Definitions, Floor};
use crate::world::{Actor, Call, World, WorldEvent};
use shiver_sdk::{Action, Id};
use std::collections::BTreeSet;

/// Gathers what a recording uses, step by step.
#[derive(Default)]
pub struct Usage {
    pub mods: BTreeSet<Id>,
    /// The definitions in use that a mod under test no longer has. The verifier takes them away.
    pub newly_gone: Vec<GoneDefinition>,
    /// The name of the table and the id of each definition that has been looked at.
    seen: BTreeSet<(&'static str, Id)>,
    /// Whether all that is on the current level has been looked at.
    knows_level: bool,
}

pub struct GoneDefinition {
    pub table: &'static str,
    pub id: Id,
    /// The definition that names it under `was`.
    pub new_id: Option<Id>,
}

/// One of the tables of [`Definitions`], with its name in data.
struct Table<T> {
    name: &'static str,
    of: fn(&Definitions) -> &DefTable<T>,
}

macro_rules! table {
    ($field:ident, $name:literal) => {
        Table { name: $name, of: |defs| &defs.$field }
    };
}

impl Usage {
    pub fn add_call(&mut self, call: &Call) {
        self.add_mod(call.part.owner());
    }

    /// Adds what `events`, which happen in `world`, use. `world` has the recorded definitions.
    pub fn add_step(&mut self, build: &Build, world: &World, events: &[WorldEvent]) {
        let mut marker = UsageMarker { usage: self, build, recorded: &world.defs };
        if !marker.usage.knows_level {
            marker.usage.knows_level = true;
            marker.world(world);
        }
        for event in events {
            marker.event(event);
        }
    }

    fn add_mod(&mut self, mod_id: &str) {
        if !self.mods.contains(mod_id) {
            self.mods.insert(mod_id.into());
        }
    }
}

struct UsageMarker<'a> {
    usage: &'a mut Usage,
    build: &'a Build<'a>,
    recorded: &'a Definitions,
}

impl UsageMarker<'_> {
    fn world(&mut self, world: &World) {
        self.mark(table!(games, "game"), &world.game_id);
        for rate in &world.game.encounters {
            self.mark(table!(pools, "pool"), &rate.pool);
        }
        for terrain in &world.here.palette {
            self.mark(table!(tiles, "tile"), &terrain.cell.tile);
        }
        for field in world.here.fields.keys() {
            self.mark(table!(fields, "field"), field);
        }
        for item in world.here.items.values() {
            self.mark(table!(items, "item"), &item.kind);
        }
        for actor in world.here.actors.values() {
            self.actor(actor);
        }
        if let Some(open) = &world.encounters.open {
            self.mark(table!(encounters, "encounter"), &open.trigger.encounter);
        }
    }

    fn actor(&mut self, actor: &Actor) {
        self.monster(&actor.kind);
        for status in actor.statuses.keys() {
            self.mark(table!(statuses, "status"), status);
        }
    }

    fn monster(&mut self, kind: &Id) {
        self.mark(table!(monsters, "monster"), kind);
        let Some(def) = self.recorded.monsters.get(kind) else { return };
        if let Some(faction) = &def.faction {
            self.mark(table!(factions, "faction"), faction);
        }
    }

    fn new_level(&mut self, level: &Id) {
        let id = &Id::from(Floor::of(level).definition);
        self.mark(table!(levels, "level"), id);
        let Some(def) = self.recorded.levels.get(id) else { return };
        for entry in &def.vaults {
            self.mark(table!(vaults, "vault"), &entry.vault);
        }
        for entry in &def.spawns {
            self.mark(table!(spawns, "spawns"), &entry.table);
        }
    }

    fn event(&mut self, event: &WorldEvent) {
        match event {
            WorldEvent::Defined(_) | WorldEvent::Redefined(_) | WorldEvent::Arrived { .. } => {
                self.usage.knows_level = false
            }
            WorldEvent::LevelMade(level) => self.new_level(&level.id),
            WorldEvent::Spawned(new) => self.monster(&new.kind),
            WorldEvent::Transformed { kind, .. } => self.monster(kind),
            WorldEvent::ItemMade { kind, .. } => self.mark(table!(items, "item"), kind),
            WorldEvent::TileSet { cell, .. } => self.mark(table!(tiles, "tile"), &cell.tile),
            WorldEvent::FieldSet { field, .. } => self.mark(table!(fields, "field"), field),
            WorldEvent::StatSet { stat, .. } => self.mark(table!(stats, "stat"), stat),
            WorldEvent::StatusGained { status, .. } => {
                self.mark(table!(statuses, "status"), status)
            }
            WorldEvent::Acted { action: Action::Ability(ability, _), .. } => {
                self.mark(table!(abilities, "ability"), ability);
            }
            WorldEvent::EncounterPageShown(open) => {
                self.mark(table!(encounters, "encounter"), &open.trigger.encounter);
            }
            // No other event brings a definition into use.
            _ => {}
        }
    }

    /// Counts every mod that wrote some of the definition `id`, then or now, as used.
    fn mark<T: Clone>(&mut self, table: Table<T>, id: &Id) {
        let Some(recorded) = (table.of)(self.recorded).get(id) else { return };
        if !self.usage.seen.insert((table.name, id.clone())) {
            return;
        }
        let loaded = (table.of)(&self.build.library.content.defs);
        for def in [Some(recorded), loaded.get(id)].into_iter().flatten() {
            for author in authors_of(id, &def.about) {
                self.usage.add_mod(author);
            }
        }

        if self.build.tests(id.owner()) && loaded.get(id).is_none() {
            let heir = loaded.iter().find(|(_, def)| def.about.was.contains(id));
            let new_id = heir.map(|(new_id, _)| new_id.clone());
            self.usage.newly_gone.push(GoneDefinition {
                table: table.name,
                id: id.clone(),
                new_id,
            });
        }
    }
}
