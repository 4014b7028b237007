//! Gives each key one spelling, so that a layer changes a key however the layers below wrote it.

use super::shape::Shape;
use crate::content::defs::{CommonKeys, DisablingKeys, InheritanceKeys};
use crate::content::read::KnownIds;
use crate::content::tree::{TomlNode, TomlValue};
use crate::content::values::Referable;
use serde::de::DeserializeOwned;
use shiver_sdk::Id;
use std::collections::{BTreeMap, BTreeSet};

/// The key of the table that holds a definition's stats.
pub const STATS_KEY: &str = "stats";

/// The keys that Shiver 0.1 does not have. A mod's own property or stat may have such a name, and
/// then the mod means that by it.
#[rustfmt::skip]
const LATER_KEYS: &[&str] = &[
    "was", "disabled", "holds", "shine", "stacks", "dark", "above", "below", "endless", "rules",
    "time", "opening", "sidebar", "end_screen", "paragraphs", "results", "unlisted", "article",
    "plural", "more", "less", "pursues", "opens", "stat_names", "urgent", "stationary",
];

/// The keys that the definitions of one table take.
pub struct TableKeys {
    pub(super) table: &'static str,
    pub(super) shape: Shape,
    /// Whether a stat can be a key of its own, as in `hp = 8`.
    takes_stats: bool,
}

impl TableKeys {
    pub fn of<T: Referable + DeserializeOwned>(takes_stats: bool) -> Self {
        let parts = [
            Shape::of::<T>(),
            Shape::of::<CommonKeys>(),
            Shape::of::<DisablingKeys>(),
            Shape::of::<InheritanceKeys>(),
        ];
        let mut all_fields = Vec::new();
        for part in parts {
            if let Shape::Struct(fields) = part {
                all_fields.extend(fields);
            }
        }
        Self { table: T::TABLE, shape: Shape::Struct(all_fields), takes_stats }
    }
}

/// An entry of a layer, with its key in full.
pub struct Entry<'a> {
    pub key: TomlNode,
    pub value: &'a TomlNode,
}

impl<'a> Entry<'a> {
    /// The entry with `id` in place of the text of `key`, if there is an id.
    fn new(key: &TomlNode, id: Option<Id>, value: &'a TomlNode) -> Self {
        let key = match id {
            Some(id) => key.with_value(TomlValue::Text(id.to_string())),
            None => key.clone(),
        };
        Self { key, value }
    }
}

/// The entries at the top of a layer.
#[derive(Default)]
pub struct TopEntries<'a> {
    /// The stats that are written as keys of their own. They belong under [`STATS_KEY`].
    pub stats: Vec<Entry<'a>>,
    pub others: Vec<Entry<'a>>,
}

/// The entries of `layer`, which is to be laid over `below`. Those for the properties and stats of
/// an optional mod that is not loaded are left out.
pub fn top_entries<'a>(
    layer: &'a TomlNode,
    below: &TomlNode,
    keys: &TableKeys,
    names: &KnownIds,
) -> TopEntries<'a> {
    let mut bare_stats_below = BTreeSet::new();
    for (key, _) in below.get(STATS_KEY).map(TomlNode::entries).unwrap_or_default() {
        bare_stats_below.extend(bare_spelling(key));
    }

    let mut entries = TopEntries::default();
    for (key, value) in layer.entries() {
        let is_fixed = keys.shape.under(key.text()).is_some();
        let may_be_declared = !is_fixed || (LATER_KEYS.contains(&key.text()) && is_scalar(value));
        if !may_be_declared {
            entries.others.push(Entry::new(key, None, value));
            continue;
        }
        if let Some(property) = names.look_up("property", key) {
            entries.others.push(Entry::new(key, Some(property), value));
            continue;
        }

        let stat = names.look_up("stat", key);
        let names_a_stat = stat.is_some() || bare_stats_below.contains(key.text());
        let is_number = matches!(value.value, TomlValue::Integer(_));
        if keys.takes_stats && names_a_stat && (is_number || !is_fixed) {
            entries.stats.push(Entry::new(key, stat, value));
        } else if !names.is_of_missing_optional_mod(key) {
            entries.others.push(Entry::new(key, None, value));
        }
    }
    entries
}

/// The entries of `table`, which lies inside a layer and has this `shape`.
pub fn inner_entries<'a>(table: &'a TomlNode, shape: &Shape, names: &KnownIds) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    for (key, value) in table.entries() {
        let mut id = None;
        if let Shape::Map { keys, .. } = shape
            && let Shape::Name(named_table) = **keys
        {
            if names.is_of_missing_optional_mod(key) {
                continue;
            }
            id = names.look_up(named_table, key);
        }
        entries.push(Entry::new(key, id, value));
    }
    entries
}

/// Where each key of a merged table is.
pub struct KeyPositions {
    by_key: BTreeMap<String, usize>,
    /// A bare name that means nothing to a layer's own mod means the key below that is written the
    /// same way.
    by_bare_spelling: BTreeMap<String, usize>,
}

impl KeyPositions {
    pub fn of(entries: &[(TomlNode, TomlNode)]) -> Self {
        let mut positions = Self { by_key: BTreeMap::new(), by_bare_spelling: BTreeMap::new() };
        for (position, (key, _)) in entries.iter().enumerate() {
            positions.add(key, position);
            if let Some(spelling) = bare_spelling(key) {
                positions.by_bare_spelling.insert(spelling.into(), position);
            }
        }
        positions
    }

    pub fn add(&mut self, key: &TomlNode, position: usize) {
        self.by_key.insert(key.text().into(), position);
    }

    pub fn find(&self, entry: &Entry) -> Option<usize> {
        let key = entry.key.text();
        let mut position = self.by_key.get(key);
        if position.is_none() && is_scalar(entry.value) {
            position = self.by_bare_spelling.get(key);
        }
        position.copied()
    }
}

/// The bare name that `key` was written as, if it has since been given its mod's name.
fn bare_spelling(key: &TomlNode) -> Option<&str> {
    let (_, name) = key.text().split_once(':')?;
    if key.location.text().contains(':') { None } else { Some(name) }
}

fn is_scalar(value: &TomlNode) -> bool {
    !matches!(value.value, TomlValue::List(_) | TomlValue::Table(_))
}
