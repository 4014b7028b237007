//! From mods' files to checked definitions.

use super::checks::{Checked, check_lists};
use super::layers::Layers;
use super::manifest::{Mod, Offers};
use super::registry::{About, EachTable};
use super::tree::Node;
use super::{
    BuiltinStat, Def, Definitions, ModFiles, ModInfo, PartUse, Reading, Scalar, Table, order,
    same_kind,
};
use crate::diagnostic::{Diagnostic, Error, Location, Result};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use shiver_sdk::{Id, Text};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Everything that a set of mods offers.
#[derive(Debug, Clone, Default)]
pub struct Content {
    pub defs: Definitions,
    pub modules: Vec<Module>,
    /// Where data names brains, behaviours and generators.
    pub parts: Vec<PartUse>,
    pub default_game: Option<Id>,
    /// The game whose rules a scenario has unless it names one.
    pub scenario_game: Option<Id>,
    pub arena_game: Option<Id>,
    pub warnings: Vec<Diagnostic>,
    /// Each encounter's table, for placing advice about it.
    pub encounters: BTreeMap<Id, Node>,
    /// The mods' style sheets for the browser, in load order.
    pub themes: Vec<Arc<str>>,
}

/// A mod's code.
#[derive(Debug, Clone)]
pub struct Module {
    pub owner: Id,
    pub bytes: Cow<'static, [u8]>,
    /// The SHA-256 of the bytes, in hex.
    pub hash: Id,
    /// Where the mod's id is written.
    pub place: Location,
}

/// Loads mods together. A later one replaces an earlier one of the same id.
pub fn load(files: Vec<ModFiles>) -> Result<Content> {
    let (mut mods, mut problems) = (BTreeMap::new(), Vec::new());
    for files in files {
        match Mod::parse(files) {
            Ok(parsed) => _ = mods.insert(parsed.id.clone(), parsed),
            Err(error) => problems.extend(error.problems),
        }
    }
    Error::check(problems)?;
    let mods = order::sort(mods)?;
    let mut layers = Layers::collect(&mods);
    let mut content =
        Content { warnings: std::mem::take(&mut layers.conflicts), ..Content::default() };
    let reading = Reading::new(&layers.names);
    std::mem::take(&mut layers.problems).into_iter().for_each(|problem| reading.report(problem));

    let mut builder = Builder {
        layers: &layers,
        reading: &reading,
        mods: &mods,
        nodes: BTreeMap::new(),
        defaults: BTreeMap::new(),
    };
    content.defs.each_table(&mut builder);
    let nodes = builder.nodes;
    content.defs.clone().each_table(&mut Checker {
        defs: &content.defs,
        nodes: &nodes,
        reading: &reading,
    });

    reading.check_flags(|owner| mods.iter().any(|it| *it.id == *owner && it.module.is_some()));
    for it in mods {
        reading.ok(check_lists(&it.offers));
        let offers: Offers = reading.read(&it.offers).unwrap_or_default();
        content.default_game = offers.default_game.map(|game| game.0).or(content.default_game);
        content.scenario_game = offers.scenario_game.map(|game| game.0).or(content.scenario_game);
        content.arena_game = offers.arena_game.map(|game| game.0).or(content.arena_game);
        let hash = it
            .module
            .as_ref()
            .map(|bytes| Id::from(hex(&Sha256::digest(bytes))))
            .unwrap_or_default();
        content.defs.mods.push(ModInfo {
            id: it.id.clone(),
            version: it.version.to_string().into(),
            module: hash.clone(),
            state_version: it.state_version,
            behaviours: offers.behaviours,
            absent: false,
        });
        content.themes.extend(it.theme);
        content.modules.extend(it.module.map(|bytes| Module {
            owner: it.id,
            bytes,
            hash,
            place: it.place,
        }));
    }
    let encounters = nodes.into_iter().filter(|((table, _), _)| *table == "encounter");
    content.encounters = encounters.map(|((_, id), node)| (id, node)).collect();
    let (problems, parts) = reading.finish();
    Error::check(problems).map(|()| Content { parts, ..content })
}

/// Bytes as lower-case hexadecimal.
pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The keys that every definition takes.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Common {
    name: Option<Text>,
    description: Text,
    hint: Text,
    tags: Vec<Id>,
}

const COMMON: [&str; 6] = ["name", "description", "hint", "tags", "extends", "template"];

struct Builder<'a> {
    layers: &'a Layers,
    reading: &'a Reading<'a>,
    mods: &'a [Mod],
    /// The table of each definition that was read without a problem.
    nodes: BTreeMap<(&'static str, Id), Node>,
    /// Each property's default.
    defaults: BTreeMap<Id, Scalar>,
}

impl EachTable for Builder<'_> {
    fn visit<T: Checked>(&mut self, table: &mut Table<T>) {
        for (id, node) in
            self.layers.finished(T::TABLE).take_while(|_| !self.reading.has_had_enough())
        {
            let Some(mut node) = self.reading.ok(node) else { continue };
            let Some(def) = self.read::<T>(&id, &mut node) else { continue };
            if let ("property", Some(default)) = (T::TABLE, node.get("default")) {
                self.defaults.extend(self.reading.read(default).map(|value| (id.clone(), value)));
            }
            table.entries.insert(id.clone(), Arc::new(def));
            self.nodes.insert((T::TABLE, id), node);
        }
    }
}

impl Builder<'_> {
    fn read<T: Checked>(&self, id: &Id, node: &mut Node) -> Option<Def<T>> {
        let (reading, mut others) = (self.reading, BTreeSet::new());
        node.add_owners(&mut others);
        others.remove(id.owner());
        let name_place = node.place_of("name").clone();
        let common: Common =
            reading.read(&node.split_off(|key| COMMON.contains(&key))).unwrap_or_default();
        if common.name.as_ref().is_some_and(|name| name.trim().is_empty()) {
            let problem = Diagnostic::error("the name is empty").at(&name_place);
            reading.report(problem.hint("give one, or leave the key out to go by the id"));
        }
        let name = common.name.unwrap_or_else(|| id.name().replace('_', " ").into());
        let mut about = About {
            name,
            description: common.description,
            hint: common.hint,
            tags: common.tags,
            others,
            ..About::default()
        };
        let (mut fields, leftovers) = reading.read_some::<T>(node);
        let takes_stats = T::TABLE == "monster";
        let mut is_sound = true;
        for (key, value) in &leftovers.entries {
            let named = |table| reading.names.candidates(table, &key.owner, key.text()).pop();
            if let Some(property) = named("property") {
                let fits = |scalar: &Scalar| {
                    let checked =
                        self.defaults.get(&property).map_or(Ok(()), |it| same_kind(it, scalar));
                    reading.ok(checked.map_err(|problem| problem.at(&value.place))).is_some()
                };
                let scalar = reading.read(value).filter(fits);
                about.properties.extend(scalar.map(|scalar| (property.clone(), scalar)));
            } else if let Some(stat) = named("stat").filter(|_| takes_stats) {
                match (fields.as_mut().and_then(T::stats), reading.read(value)) {
                    (Some(stats), Some(amount)) => _ = stats.insert(stat.into(), amount),
                    _ => is_sound = false,
                }
            } else if !self.is_for_an_absent_mod(key) {
                let stats = BuiltinStat::ALL.iter().filter(|_| takes_stats).map(|stat| stat.name());
                let declared = reading.names.ids("property").map(|id| &**id);
                let known =
                    leftovers.fields.iter().copied().chain(stats).chain(COMMON).chain(declared);
                reading.unknown_field(key, known);
                is_sound = false;
            }
        }
        fields.filter(|_| is_sound).map(|fields| Def { about, fields })
    }

    /// Whether `key` is a property or stat of an optional dependency that is not loaded.
    fn is_for_an_absent_mod(&self, key: &Node) -> bool {
        let Some((other, _)) = key.text().split_once(':') else { return false };
        !self.reading.names.has_mod(other)
            && self.mods.iter().any(|it| it.id == key.owner && it.is_optional(other))
    }
}

struct Checker<'a> {
    defs: &'a Definitions,
    nodes: &'a BTreeMap<(&'static str, Id), Node>,
    reading: &'a Reading<'a>,
}

impl EachTable for Checker<'_> {
    fn visit<T: Checked>(&mut self, table: &mut Table<T>) {
        for (id, def) in table.iter() {
            let node = &self.nodes[&(T::TABLE, id.clone())];
            self.reading.ok(check_lists(node).and_then(|()| def.check(id, node, self.defs)));
        }
    }
}
