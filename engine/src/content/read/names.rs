//! Which ids exist, and which of them a bare name means.

use crate::content::builtin_stats::BuiltinStat;
use crate::content::tree::{TomlNode, TomlValue};
use crate::diagnostic::{Diagnostic, near_miss, suggest};
use shiver_sdk::Id;
use std::collections::{BTreeMap, BTreeSet};

/// The tables in which a plain name in a legend is looked up.
pub const LEGEND_TABLES: [&str; 3] = ["monster", "tile", "item"];

/// The ids of every table, and of the mods that are loaded.
#[derive(Debug, Clone)]
pub struct KnownIds {
    tables: BTreeMap<&'static str, BTreeSet<Id>>,
    /// For each table, the id that each earlier id now stands for.
    renamed: BTreeMap<&'static str, BTreeMap<Id, Id>>,
    mods: BTreeSet<Id>,
    renamed_mods: BTreeMap<Id, Id>,
    /// For each mod, those that it lists under `optional`.
    optional_uses: BTreeMap<Id, BTreeSet<Id>>,
    low_priority_mods: Vec<&'static str>,
    /// These have a lower priority still.
    extra_mods: BTreeSet<Id>,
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
            renamed: BTreeMap::new(),
            mods: mods.into_iter().collect(),
            renamed_mods: BTreeMap::new(),
            optional_uses: BTreeMap::new(),
            low_priority_mods: Vec::new(),
            extra_mods: BTreeSet::new(),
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

    pub fn add_extra_mod(&mut self, id: Id) {
        self.extra_mods.insert(id);
    }

    pub fn add(&mut self, table: &'static str, id: Id) {
        self.tables.entry(table).or_default().insert(id);
    }

    /// Adds many ids, far more quickly than one at a time if they are in order.
    pub fn add_all(&mut self, table: &'static str, ids: impl Iterator<Item = Id>) {
        self.tables.entry(table).or_default().append(&mut ids.collect());
    }

    /// Makes `earlier` stand for `id`, wherever it is not an id itself.
    pub fn add_earlier_id(&mut self, table: &'static str, earlier: Id, id: Id) {
        self.renamed.entry(table).or_default().insert(earlier, id);
    }

    /// Makes the ids of the mod `earlier` stand for those of the mod `id`, unless both are loaded.
    pub fn add_earlier_mod(&mut self, earlier: Id, id: Id) {
        if !self.has_mod(&earlier) {
            self.renamed_mods.insert(earlier, id);
        }
    }

    pub fn add_optional_use(&mut self, user: Id, optional: Id) {
        self.optional_uses.entry(user).or_default().insert(optional);
    }

    /// Whether `name` belongs to a mod that its writer lists under `optional`, and that is not
    /// loaded.
    pub fn is_of_missing_optional_mod(&self, name: &TomlNode) -> bool {
        let Some((other, _)) = name.text().split_once(':') else { return false };
        let is_loaded = self.has_mod(other) || self.renamed_mods.contains_key(other);
        !is_loaded && self.optional_uses.get(&name.owner).is_some_and(|uses| uses.contains(other))
    }

    /// Whether `id` is defined in `table` under this very id.
    pub fn contains(&self, table: &str, id: &str) -> bool {
        self.tables.get(table).is_some_and(|ids| ids.contains(id))
    }

    pub fn has_mod(&self, id: &str) -> bool {
        self.mods.contains(id)
    }

    pub fn ids(&self, table: &str) -> impl Iterator<Item = &Id> + Clone {
        self.tables.get(table).into_iter().flatten()
    }

    /// The ids that `name` could mean inside the mod `owner`. Outside a mod, where `owner` is
    /// empty, a bare name could be any mod's. An earlier id gives the id that it now stands for.
    pub fn candidates(&self, table: &str, owner: &str, name: &str) -> Vec<Id> {
        let Some(ids) = self.tables.get(table) else { return Vec::new() };
        let Some(exact) = ids.get(name) else { return self.ids_of_mods(ids, table, owner, name) };
        if BuiltinStat::yields_to_mods(name) {
            let mut declared = self.ids_of_mods(ids, table, owner, name);
            declared.retain(|id| id.owner() == owner || !self.extra_mods.contains(id.owner()));
            if !declared.is_empty() {
                return declared;
            }
        }
        vec![exact.clone()]
    }

    /// The candidates among `ids` that are not just `name` itself.
    fn ids_of_mods(&self, ids: &BTreeSet<Id>, table: &str, owner: &str, name: &str) -> Vec<Id> {
        if !owner.is_empty() || name.contains(':') {
            return self.present_id(table, Id::from(name).within(owner)).into_iter().collect();
        }

        let is_meant = |id: &&Id| id.name() == name && !id.owner().is_empty();
        let mut found: Vec<Id> = ids.iter().filter(is_meant).cloned().collect();
        if found.is_empty() {
            for (earlier, id) in self.renamed.get(table).into_iter().flatten() {
                if earlier.name() == name && !found.contains(id) {
                    found.push(id.clone());
                }
            }
        }
        self.drop_low_priority(&mut found, |id| id);
        found
    }

    /// The id in `table` that the full id `written` stands for, if there is one.
    fn present_id(&self, table: &str, written: Id) -> Option<Id> {
        let find = |id: &Id| {
            let defined = self.tables.get(table)?.get(id);
            defined.or_else(|| self.renamed.get(table)?.get(id)).cloned()
        };
        find(&written).or_else(|| find(&self.in_present_mod(written)))
    }

    /// `id` with its mod's present id in front, if that mod has been renamed.
    pub(super) fn in_present_mod(&self, id: Id) -> Id {
        match self.renamed_mods.get(id.owner()) {
            Some(present) => Id::from(id.name()).within(present),
            None => id,
        }
    }

    /// The id in `table` that a mod means by `name`, if there is one.
    pub fn look_up(&self, table: &str, name: &TomlNode) -> Option<Id> {
        self.candidates(table, &name.owner, name.text()).pop()
    }

    /// The id that a mod means by `name`, whether or not anything has it. `table` may be a role.
    pub fn full_id(&self, table: &str, name: &TomlNode) -> Id {
        match self.look_up(table, name) {
            Some(id) => id,
            None => self.in_present_mod(Id::from(name.text()).within(&name.owner)),
        }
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
    pub fn expand_legend_entry(&self, name: &TomlNode) -> Result<TomlNode, Diagnostic> {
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

    /// Keeps only the candidates whose mods have the highest priority among them.
    fn drop_low_priority<T>(&self, candidates: &mut Vec<T>, id_of: impl Fn(&T) -> &Id) {
        let priority = |candidate: &T| match id_of(candidate).owner() {
            owner if self.extra_mods.contains(owner) => 0,
            owner if self.low_priority_mods.contains(&owner) => 1,
            _ => 2,
        };
        let highest = candidates.iter().map(priority).max();
        candidates.retain(|candidate| Some(priority(candidate)) == highest);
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
