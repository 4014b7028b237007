//! Which ids exist, and what a bare name means.

use crate::content::BuiltinStat;
use crate::content::tree::{Node, Value};
use crate::diagnostic::{Diagnostic, Location, suggest};
use shiver_sdk::Id;
use shiver_sdk::abi::Role;
use std::collections::{BTreeMap, BTreeSet};

/// The ids of every table, and of the mods that are loaded.
#[derive(Debug, Clone)]
pub struct Names {
    tables: BTreeMap<&'static str, BTreeSet<Id>>,
    mods: BTreeSet<Id>,
    /// The mods whose names give way to any other's.
    yielding: Vec<&'static str>,
}

impl Names {
    /// Only the built-in names, which have no mod before them.
    pub fn new(mods: impl IntoIterator<Item = Id>) -> Self {
        let mut names = Self {
            tables: BTreeMap::new(),
            mods: mods.into_iter().collect(),
            yielding: Vec::new(),
        };
        let stats = BuiltinStat::ALL.iter().map(|stat| ("stat", stat.name()));
        let others = [("faction", "player"), ("faction", "monsters"), ("movement", "walk")];
        stats.chain(others).for_each(|(table, name)| names.add(table, name.into()));
        names
    }

    /// Makes a bare name mean a definition of one of `mods` only if no other mod has that name.
    pub fn with_low_priority(self, mods: Vec<&'static str>) -> Self {
        Self { yielding: mods, ..self }
    }

    fn give_way<T>(&self, mut found: Vec<T>, id: impl Fn(&T) -> &Id) -> Vec<T> {
        let yields = |it: &T| self.yielding.contains(&id(it).owner());
        if !found.iter().all(yields) {
            found.retain(|it| !yields(it));
        }
        found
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
        match ids.get(name) {
            Some(id) => vec![id.clone()],
            None if owner.is_empty() => {
                self.give_way(ids.iter().filter(|id| id.name() == name).cloned().collect(), |id| id)
            }
            None => ids.get(&Id::from(name).within(owner)).into_iter().cloned().collect(),
        }
    }

    /// The one id that `name` means.
    pub fn resolve(&self, table: &str, owner: &str, name: &str) -> Result<Id, Diagnostic> {
        let candidates = self.candidates(table, owner, name);
        match &*candidates {
            [id] => Ok(id.clone()),
            [] => Err(self.unknown(table, &[table], owner, name)),
            _ => Err(ambiguous(name, candidates.iter().map(|id| format!("`{id}`")))),
        }
    }

    /// A legend's plain name as the table that it is short for.
    pub(super) fn mark(&self, node: &Node) -> Result<Node, Diagnostic> {
        const TABLES: [&str; 3] = ["monster", "tile", "item"];
        let of = |table| {
            self.candidates(table, &node.owner, node.text()).into_iter().map(move |id| (table, id))
        };
        let found = self.give_way(TABLES.into_iter().flat_map(of).collect(), |(_, id)| id);
        let text = |text: &str| node.holding(Value::Text(text.into()));
        match &*found {
            [(table, id)] => Ok(node.holding(Value::Table(vec![(text(table), text(id))]))),
            [] => Err(self.unknown("monster, tile or item", &TABLES, &node.owner, node.text())),
            _ => Err(ambiguous(
                node.text(),
                found.iter().map(|(table, id)| format!("`{{ {table} = \"{id}\" }}`")),
            )),
        }
    }

    fn unknown(&self, what: &str, tables: &[&str], owner: &str, name: &str) -> Diagnostic {
        let problem = Diagnostic::error(format!("unknown {what} `{name}`"));
        let as_written = |id| if Id::owner(id) == owner { id.name() } else { &**id };
        let known = tables.iter().flat_map(|table| self.ids(table)).map(as_written);
        let hint = suggest(name, known);
        match name.split_once(':') {
            Some((other, _)) if !self.has_mod(other) && !hint.starts_with("did") => {
                problem.hint(format!("no mod `{other}` is loaded: name its folder with --mod"))
            }
            _ => problem.hint(hint),
        }
    }
}

fn ambiguous(name: &str, options: impl Iterator<Item = String>) -> Diagnostic {
    let options: Vec<String> = options.collect();
    Diagnostic::error(format!("`{name}` is ambiguous"))
        .hint(format!("write {}", options.join(" or ")))
}

/// A place where data names a part of a module. Only the module can say whether it has one.
#[derive(Debug, Clone)]
pub struct PartUse {
    pub role: Role,
    /// What data calls the role.
    pub word: &'static str,
    pub id: Id,
    pub place: Location,
}

impl PartUse {
    /// The use that `node` makes, if `word` is a role.
    pub(super) fn new(word: &'static str, node: &Node) -> Option<Result<Self, Diagnostic>> {
        let role = match word {
            "brain" => Role::Brain,
            "behaviour" => Role::Behaviour,
            "generator" => Role::Generator,
            "coded encounter" => Role::Encounter,
            _ => return None,
        };
        let (id, place) = (Id::from(node.text()).within(&node.owner), node.place.clone());
        if id.owner().is_empty() {
            let problem = Diagnostic::error(format!("`{}` needs its mod's name", node.text()));
            return Some(Err(problem
                .at(&place)
                .hint(format!("write it as \"mod:{}\"", id.name()))));
        }
        Some(Ok(Self { role, word, id, place }))
    }
}
