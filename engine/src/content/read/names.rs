//! Which ids exist, and which of them a bare name means.

use crate::content::builtin_stats::BuiltinStat;
use crate::content::tree::{TomlNode, TomlValue};
use crate::diagnostic::{Diagnostic, near_miss, suggest};
use shiver_sdk::Id;
use std::collections::{BTreeMap, BTreeSet};

/// The tables in which a plain name in a legend is looked up.
const LEGEND_TABLES: [&str; 3] = ["monster", "tile", "item"];

/// The ids of every table, and of the mods that are loaded.
#[derive(Debug, Clone)]
pub struct KnownIds {
    tables: BTreeMap<&'static str, BTreeSet<Id>>,
    mods: BTreeSet<Id>,
    low_priority_mods: Vec<&'static str>,
}

struct LegendCandidate {
    table: &'static str,
    id: Id,
}

impl KnownIds {
    /// Starts with only the built-in names, which have no mod before them.
    pub fn new(mods: impl IntoIterator<Item = Id>) -> Self {
        let mut names = Self {
            tables: BTreeMap::new(),
            mods: mods.into_iter().collect(),
            low_priority_mods: Vec::new(),
        };
        for stat in BuiltinStat::ALL {
            names.add("stat", stat.name().into());
        }
        names.add("faction", "player".into());
        names.add("faction", "monsters".into());
        names.add("movement", "walk".into());
        names
    }

    /// Makes a bare name mean a definition of one of `mods` only if no other mod has that name.
    pub fn with_low_priority(self, mods: Vec<&'static str>) -> Self {
        Self { low_priority_mods: mods, ..self }
    }

    pub fn add(&mut self, table: &'static str, id: Id) {
        self.tables.entry(table).or_default().insert(id);
    }

    pub fn has_mod(&self, id: &str) -> bool {
        self.mods.contains(id)
    }

    pub fn ids(&self, table: &str) -> impl Iterator<Item = &Id> + Clone {
        self.tables.get(table).into_iter().flatten()
    }

    /// The ids that `name` could mean inside the mod `owner`. Outside a mod, where `owner` is
    /// empty, a bare name could be any mod's.
    pub fn candidates(&self, table: &str, owner: &str, name: &str) -> Vec<Id> {
        let Some(ids) = self.tables.get(table) else { return Vec::new() };
        if let Some(exact) = ids.get(name) {
            return vec![exact.clone()];
        }
        if !owner.is_empty() {
            let own = ids.get(&Id::from(name).within(owner));
            return own.into_iter().cloned().collect();
        }
        let mut found = ids.iter().filter(|id| id.name() == name).cloned().collect();
        self.drop_low_priority(&mut found, |id| id);
        found
    }

    /// The one id that `name` means.
    pub fn resolve(&self, table: &str, owner: &str, name: &str) -> Result<Id, Diagnostic> {
        let candidates = self.candidates(table, owner, name);
        match candidates.as_slice() {
            [id] => Ok(id.clone()),
            [] => Err(self.unknown_name(table, &[table], owner, name)),
            _ => Err(ambiguous_name(name, candidates.iter().map(|id| format!("`{id}`")))),
        }
    }

    /// Turns a plain name in a legend into the table that it is short for.
    pub(super) fn expand_legend_entry(&self, name: &TomlNode) -> Result<TomlNode, Diagnostic> {
        let mut found = Vec::new();
        for table in LEGEND_TABLES {
            for id in self.candidates(table, &name.owner, name.text()) {
                found.push(LegendCandidate { table, id });
            }
        }
        self.drop_low_priority(&mut found, |candidate| &candidate.id);

        match found.as_slice() {
            [LegendCandidate { table, id }] => {
                let key = name.with_value(TomlValue::Text(table.to_string()));
                let value = name.with_value(TomlValue::Text(id.to_string()));
                Ok(name.with_value(TomlValue::Table(vec![(key, value)])))
            }
            [] => {
                let wanted = "monster, tile or item";
                Err(self.unknown_name(wanted, &LEGEND_TABLES, &name.owner, name.text()))
            }
            _ => {
                let spellings = found
                    .iter()
                    .map(|LegendCandidate { table, id }| format!("`{{ {table} = \"{id}\" }}`"));
                Err(ambiguous_name(name.text(), spellings))
            }
        }
    }

    /// Removes the candidates of low-priority mods, unless there are no others.
    fn drop_low_priority<T>(&self, candidates: &mut Vec<T>, id_of: impl Fn(&T) -> &Id) {
        let is_low = |candidate: &T| self.low_priority_mods.contains(&id_of(candidate).owner());
        if !candidates.iter().all(is_low) {
            candidates.retain(|candidate| !is_low(candidate));
        }
    }

    /// The error for a `name` that is in none of `tables`. `wanted` is what the error calls it.
    fn unknown_name(&self, wanted: &str, tables: &[&str], owner: &str, name: &str) -> Diagnostic {
        let problem = Diagnostic::error(format!("unknown {wanted} `{name}`"));
        let ids = tables.iter().flat_map(|table| self.ids(table));
        let known = ids.map(|id| if id.owner() == owner { id.name() } else { &**id });

        if let Some((other_mod, _)) = name.split_once(':')
            && !self.has_mod(other_mod)
            && near_miss(name, known.clone()).is_none()
        {
            let hint = format!("no mod `{other_mod}` is loaded: name its folder with --mod");
            return problem.hint(hint);
        }
        problem.hint(suggest(name, known))
    }
}

fn ambiguous_name(name: &str, spellings: impl Iterator<Item = String>) -> Diagnostic {
    let spellings: Vec<String> = spellings.collect();
    Diagnostic::error(format!("`{name}` is ambiguous"))
        .hint(format!("write {}", spellings.join(" or ")))
}
