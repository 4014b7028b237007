//! The things that the mods under test define or change, which a hunt seeks out.

use crate::content::{DefInfo, DefTable, Definitions};
use crate::game::Library;
use serde::Serialize;
use shiver_sdk::abi::Role;
use shiver_sdk::{Dice, Id};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    Monster,
    Item,
    Ability,
    Status,
    Tile,
    Field,
    Encounter,
    /// An option of an encounter, whose id is `ENCOUNTER/OPTION` or `ENCOUNTER/STEP/OPTION`.
    Option,
    Level,
    Game,
    Part,
}

/// Something that a run can reach.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Thing {
    #[serde(rename = "type")]
    pub sort: Sort,
    pub id: Id,
}

impl Thing {
    pub fn new(sort: Sort, id: &Id) -> Self {
        Self { sort, id: id.clone() }
    }

    /// `step` is empty for an encounter that is written in code.
    pub fn option(encounter: &Id, step: &str, option: &Id) -> Self {
        let id = match step {
            "" => format!("{encounter}/{option}"),
            step => format!("{encounter}/{step}/{option}"),
        };
        Self { sort: Sort::Option, id: id.as_str().into() }
    }
}

pub struct Quarry {
    /// What each mod under test defines, patches, wraps or exports.
    pub by_mod: BTreeMap<Id, BTreeSet<Thing>>,
    /// Those of them that can be put into a scene. If there are none, this is everything.
    sought: Vec<Thing>,
    /// Everything that can be put into a scene, but for the things of extras that the hunt does not touch.
    everything: BTreeMap<Sort, Vec<Id>>,
}

impl Quarry {
    pub fn new(library: &Library, mods_under_test: &[Id]) -> Self {
        let defs = &library.content.defs;
        let mut by_mod = BTreeMap::new();
        for owner in mods_under_test {
            by_mod.insert(owner.clone(), things_of_mod(library, owner));
        }

        let mut everything: BTreeMap<Sort, Vec<Id>> = BTreeMap::new();
        let mut all = Vec::new();
        let mut sought = Vec::new();
        for (thing, _) in definitions(defs) {
            if matches!(thing.sort, Sort::Level | Sort::Game) || is_a_player(defs, &thing) {
                continue;
            }
            if is_of_untouched_extra(&by_mod, defs, &thing.id) {
                continue;
            }
            everything.entry(thing.sort).or_default().push(thing.id.clone());
            if by_mod.values().any(|things| things.contains(&thing)) {
                sought.push(thing.clone());
            }
            all.push(thing);
        }
        Self { by_mod, sought: if sought.is_empty() { all } else { sought }, everything }
    }

    /// One of the things that are sought.
    pub fn pick(&self, dice: &Dice) -> Option<&Thing> {
        dice.pick(&self.sought)
    }

    /// Everything of one sort, whichever mod defines it.
    pub fn all(&self, sort: Sort) -> &[Id] {
        self.everything.get(&sort).map_or(&[], Vec::as_slice)
    }

    /// Whether `id` is left out of every scene, because the hunt has nothing to do with its mod.
    pub fn ignores(&self, defs: &Definitions, id: &Id) -> bool {
        is_of_untouched_extra(&self.by_mod, defs, id)
    }

    pub fn has(&self, sort: Sort, id: &Id) -> bool {
        let thing = Thing::new(sort, id);
        self.by_mod.values().any(|things| things.contains(&thing))
    }
}

fn is_of_untouched_extra(
    by_mod: &BTreeMap<Id, BTreeSet<Thing>>,
    defs: &Definitions,
    id: &Id,
) -> bool {
    let mut tested = by_mod.values().flatten();
    defs.is_extra(id.owner()) && !tested.any(|thing| thing.id.owner() == id.owner())
}

/// Whether `owner` defines the definition `id`, or has changed it.
fn is_work_of(owner: &Id, id: &Id, about: &DefInfo) -> bool {
    id.owner() == &**owner || about.others.contains(owner)
}

fn is_a_player(defs: &Definitions, thing: &Thing) -> bool {
    thing.sort == Sort::Monster && defs.games.iter().any(|(_, game)| game.player.0 == thing.id)
}

fn definitions(defs: &Definitions) -> Vec<(Thing, &DefInfo)> {
    fn listed<T: Clone>(sort: Sort, table: &DefTable<T>) -> Vec<(Thing, &DefInfo)> {
        table.iter().map(|(id, def)| (Thing::new(sort, id), &def.about)).collect()
    }
    [
        listed(Sort::Monster, &defs.monsters),
        listed(Sort::Item, &defs.items),
        listed(Sort::Ability, &defs.abilities),
        listed(Sort::Status, &defs.statuses),
        listed(Sort::Tile, &defs.tiles),
        listed(Sort::Field, &defs.fields),
        listed(Sort::Encounter, &defs.encounters),
        listed(Sort::Level, &defs.levels),
        listed(Sort::Game, &defs.games),
    ]
    .concat()
}

fn things_of_mod(library: &Library, owner: &Id) -> BTreeSet<Thing> {
    let defs = &library.content.defs;
    let mut things = users_of_tables(defs, owner);
    for (thing, about) in definitions(defs) {
        if is_work_of(owner, &thing.id, about) {
            things.insert(thing);
        }
    }
    things.extend(wrapped_monsters(defs, owner));

    for (id, def) in defs.encounters.iter().filter(|(id, def)| is_work_of(owner, id, &def.about)) {
        for name in def.step_names() {
            for option in def.step(name).map_or(&[][..], |step| step.options) {
                things.insert(Thing::option(id, name, &option.id));
            }
        }
    }
    for role in [Role::Brain, Role::Behaviour, Role::Generator, Role::Encounter, Role::Rules] {
        for part in library.mods.parts(role).iter().filter(|part| part.owner() == &**owner) {
            things.insert(Thing::new(Sort::Part, part));
        }
    }
    things
}

/// The levels and games that draw on a spawn table, a vault or a pool that `owner` has written.
fn users_of_tables(defs: &Definitions, owner: &Id) -> BTreeSet<Thing> {
    fn has_written<T: Clone>(owner: &Id, table: &DefTable<T>, id: &Id) -> bool {
        table.get(id).is_some_and(|def| is_work_of(owner, id, &def.about))
    }

    let mut users = BTreeSet::new();
    for (id, level) in defs.levels.iter() {
        if level.spawns.iter().any(|entry| has_written(owner, &defs.spawns, &entry.table))
            || level.vaults.iter().any(|entry| has_written(owner, &defs.vaults, &entry.vault))
        {
            users.insert(Thing::new(Sort::Level, id));
        }
    }
    for (id, game) in defs.games.iter() {
        if game.encounters.iter().any(|rate| has_written(owner, &defs.pools, &rate.pool)) {
            users.insert(Thing::new(Sort::Game, id));
        }
    }
    users
}

fn wrapped_monsters(defs: &Definitions, owner: &Id) -> Vec<Thing> {
    let mut wrapped = Vec::new();
    for (_, wrapper) in defs.wrappers.iter().filter(|(id, def)| is_work_of(owner, id, &def.about)) {
        for (kind, monster) in defs.monsters.iter() {
            let is_wrapped = (wrapper.kinds.is_empty() && wrapper.tagged.is_empty())
                || wrapper.kinds.iter().any(|listed| listed.0 == *kind)
                || wrapper.tagged.iter().any(|tag| monster.about.tags.contains(tag));
            let thing = Thing::new(Sort::Monster, kind);
            if is_wrapped && !is_a_player(defs, &thing) {
                wrapped.push(thing);
            }
        }
    }
    wrapped
}
