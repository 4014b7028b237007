//! Lays the layers of one definition over each other, and warns of each value that is lost.

use super::list_edits::{EntryRemover, ListEdit};
use super::shape::Shape;
use super::spellings::{Entry, KeyPositions, STATS_KEY, TableKeys, inner_entries, top_entries};
use super::warnings::Warnings;
use crate::content::defs::MonsterDef;
use crate::content::read::{KnownIds, LEGEND_TABLES};
use crate::content::tree::{TomlNode, TomlValue};
use crate::content::values::Referable;
use crate::diagnostic::{Diagnostic, Location};
use shiver_sdk::Id;
use std::collections::{BTreeMap, BTreeSet};

/// The number of the layer that is the definition's own table. Its patches follow.
const OWN_LAYER: usize = 0;

/// The table of one definition, with all of its layers merged.
pub struct MergedDef {
    pub table: TomlNode,
    /// The mods that removed something from a list, which leaves no value of theirs in the table.
    pub removers: BTreeSet<Id>,
}

/// Merges the layers of the definition `id`. Tables merge by key, `append` and `remove` change a
/// list, and any other value replaces the old one.
pub struct LayerMerger<'a> {
    id: &'a Id,
    keys: &'a TableKeys,
    names: &'a KnownIds,
    warnings: &'a mut Warnings,
    /// The number of the layer that is being merged.
    layer: usize,
    /// Who last wrote each key, by its path, such as `stats.hp`.
    writers: BTreeMap<String, Writer>,
    removers: BTreeSet<Id>,
}

struct Writer {
    layer: usize,
    owner: Id,
    location: Location,
}

impl<'a> LayerMerger<'a> {
    pub fn new(
        id: &'a Id,
        keys: &'a TableKeys,
        names: &'a KnownIds,
        warnings: &'a mut Warnings,
    ) -> Self {
        Self {
            id,
            keys,
            names,
            warnings,
            layer: OWN_LAYER,
            writers: BTreeMap::new(),
            removers: BTreeSet::new(),
        }
    }

    /// Lays each layer of `stack` over `base`.
    pub fn merge(mut self, base: MergedDef, stack: &[&TomlNode]) -> Result<MergedDef, Diagnostic> {
        let MergedDef { mut table, removers } = base;
        self.removers = removers;
        let shape = &self.keys.shape;
        for (number, layer) in stack.iter().enumerate() {
            self.layer = number;
            let entries = top_entries(layer, &table, self.keys, self.names);
            self.merge_entries(&mut table, entries.others, shape, "")?;

            if let Some(first) = entries.stats.first()
                && let Some(stats_shape) = shape.under(STATS_KEY)
                && let Some(stats) = table.get_or_add_table(STATS_KEY, &first.key)
            {
                self.merge_entries(stats, entries.stats, stats_shape, STATS_KEY)?;
            }
        }
        Ok(MergedDef { table, removers: self.removers })
    }

    /// Merges `entries` into `table`, which has this `shape` and lies at `table_path`.
    fn merge_entries(
        &mut self,
        table: &mut TomlNode,
        entries: Vec<Entry>,
        shape: &Shape,
        table_path: &str,
    ) -> Result<(), Diagnostic> {
        let TomlValue::Table(merged) = &mut table.value else { return Ok(()) };
        let mut positions = KeyPositions::of(merged);
        merged.reserve_exact(entries.len());
        for entry in entries {
            let Some(position) = positions.find(&entry) else {
                let key = entry.key.text();
                let value =
                    self.merge_value(None, &entry, shape.under(key), join(table_path, key))?;
                positions.add(&entry.key, merged.len());
                merged.push((entry.key, value));
                continue;
            };
            let (key, value) = &mut merged[position];
            let key = key.text();
            let old = Some(std::mem::replace(value, empty_table(entry.value)));
            *value = self.merge_value(old, &entry, shape.under(key), join(table_path, key))?;
        }
        Ok(())
    }

    /// The value at `path` once `entry` is laid over `old`. An unknown key has no `shape`.
    fn merge_value(
        &mut self,
        old: Option<TomlNode>,
        entry: &Entry,
        shape: Option<&Shape>,
        path: String,
    ) -> Result<TomlNode, Diagnostic> {
        let new = entry.value;
        let merged = match shape {
            Some(Shape::List(entry_shape)) if !new.entries().is_empty() => {
                self.edit_list(old, entry, entry_shape, &path)?
            }
            Some(_) if ListEdit::is_written_in(new) => return Err(not_a_list(&entry.key)),
            Some(shape @ (Shape::Map { .. } | Shape::Struct(_))) if new.is_table() => {
                let mut table = self.table_to_merge_into(old, new, shape, &path);
                let entries = inner_entries(new, shape, self.names);
                self.merge_entries(&mut table, entries, shape, &path)?;
                table
            }
            _ => {
                self.warn_if_lost(new, &path);
                new.clone()
            }
        };
        let writer =
            Writer { layer: self.layer, owner: new.owner.clone(), location: new.location.clone() };
        self.writers.insert(path, writer);
        Ok(merged)
    }

    /// What is kept of `old` when the table `new` is laid over it.
    fn table_to_merge_into(
        &mut self,
        old: Option<TomlNode>,
        new: &TomlNode,
        shape: &Shape,
        path: &str,
    ) -> TomlNode {
        let Some(old) = old else { return empty_table(new) };
        if old.is_table() {
            return old;
        }
        // A plain name in a legend is short for a table. A layer that names another thing replaces
        // it, and one that gives only details, such as `hp`, means them for that thing.
        let is_legend_entry = LEGEND_TABLES.iter().all(|table| shape.under(table).is_some());
        let names_a_thing = LEGEND_TABLES.iter().any(|table| new.get(table).is_some());
        if is_legend_entry
            && !names_a_thing
            && !new.entries().is_empty()
            && let Ok(table) = self.names.expand_legend_entry(&old)
        {
            return table;
        }
        self.warn_if_lost(new, path);
        empty_table(new)
    }

    fn edit_list(
        &mut self,
        old: Option<TomlNode>,
        entry: &Entry,
        entry_shape: &Shape,
        path: &str,
    ) -> Result<TomlNode, Diagnostic> {
        let edit = ListEdit::read(entry.value)?;
        let mut list = match old {
            Some(old) => old,
            None => entry.value.with_value(TomlValue::List(self.default_list(entry, &edit, path))),
        };
        let TomlValue::List(items) = &mut list.value else { return Err(not_a_list(&entry.key)) };

        if !edit.to_remove.is_empty() {
            let remover = EntryRemover { shape: entry_shape, names: self.names };
            let list_name = format!("`{path}` of `{}`", self.id);
            remover.remove(items, edit.to_remove, &list_name, self.warnings);
            self.removers.insert(entry.value.owner.clone());
        }
        items.extend_from_slice(edit.to_append);
        Ok(list)
    }

    /// What `edit` starts from if no layer has written the list. Only a monster's `moves` has an
    /// entry by default. An `append` alone replaces that entry, and released mods may count on it.
    fn default_list(&mut self, entry: &Entry, edit: &ListEdit, path: &str) -> Vec<TomlNode> {
        if self.keys.table != MonsterDef::TABLE || path != "moves" {
            return Vec::new();
        }
        if !edit.to_remove.is_empty() {
            return vec![entry.value.with_value(TomlValue::Text("walk".into()))];
        }
        if edit.to_append.iter().all(|movement| movement.text() != "walk") {
            let message = format!("`{}` lists no `moves`, so after this it cannot walk", self.id);
            self.warnings.add(&entry.key.location, || {
                Diagnostic::warning(message)
                    .hint("append \"walk\" too, or write the whole list with `moves = […]`")
            });
        }
        Vec::new()
    }

    /// Warns if `new` replaces a value of its own layer, or of an earlier patch.
    fn warn_if_lost(&mut self, new: &TomlNode, path: &str) {
        let Some(earlier) = self.writers.get(path) else { return };
        let id = self.id;
        // A stat is known by its own name, wherever it is written.
        let key = path.strip_prefix("stats.").unwrap_or(path);
        let warning = if earlier.layer == self.layer {
            Diagnostic::warning(format!("`{key}` of `{id}` is given twice"))
                .hint("this one wins; remove the other")
        } else if earlier.layer != OWN_LAYER {
            let first = &earlier.owner;
            Diagnostic::warning(format!(
                "`{first}` and `{}` both patch `{key}` of `{id}`",
                new.owner
            ))
            .hint(format!("this one wins, since `{}` loads later", new.owner))
        } else {
            return;
        };
        self.warnings.add(&new.location, || warning.also_at(&earlier.location, "this one is lost"));
    }
}

fn join(table_path: &str, key: &str) -> String {
    if table_path.is_empty() { key.into() } else { format!("{table_path}.{key}") }
}

/// A table with no entries, which is written where `place` is.
pub fn empty_table(place: &TomlNode) -> TomlNode {
    place.with_value(TomlValue::Table(Vec::new()))
}

fn not_a_list(key: &TomlNode) -> Diagnostic {
    Diagnostic::error(format!("`{}` is not a list", key.text()))
        .at(&key.location)
        .hint("only a list has `append` and `remove`; give this key a new value")
}
