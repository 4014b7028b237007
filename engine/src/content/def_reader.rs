//! Reads each definition's merged table into its type, with the stats and properties that it sets.

use super::builtin_stats::BuiltinStat;
use super::checks::LoadableDef;
use super::defs::{CommonKeys, InheritanceKeys, PropertyDef, check_same_type};
use super::keys::keys_of;
use super::layers::{DefKey, Layers};
use super::manifest::ParsedMod;
use super::read::{DataReader, PartialRead};
use super::registry::{Def, DefInfo, DefTable, VisitTable, default_name};
use super::tree::TomlNode;
use super::values::{Referable, Scalar};
use crate::diagnostic::Diagnostic;
use shiver_sdk::Id;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Fills each table that it visits with the mods' definitions.
pub struct DefReader<'a> {
    layers: &'a Layers,
    reader: &'a DataReader<'a>,
    mods: &'a [ParsedMod],
    /// The merged table of each definition that has been read.
    nodes: BTreeMap<DefKey, TomlNode>,
    property_defaults: BTreeMap<Id, Scalar>,
}

impl<T: LoadableDef> VisitTable<T> for DefReader<'_> {
    fn visit(&mut self, table: &mut DefTable<T>) {
        for id in self.layers.defined_ids(T::TABLE) {
            if self.reader.has_too_many_problems() {
                break;
            }
            let Some(mut node) = self.reader.ok_or_report(self.layers.merged(T::TABLE, id)) else {
                continue;
            };
            let Some(mut def) = self.read_def::<T>(id, &mut node) else { continue };
            def.about.contributions = self.layers.contributions(T::TABLE, id);

            if T::TABLE == PropertyDef::TABLE
                && let Some(written) = node.get("default")
                && let Some(default) = self.reader.read(written)
            {
                self.property_defaults.insert(id.clone(), default);
            }
            table.entries.insert(id.clone(), Arc::new(def));
            self.nodes.insert(DefKey { table: T::TABLE, id: id.clone() }, node);
        }
    }
}

impl<'a> DefReader<'a> {
    pub fn new(layers: &'a Layers, reader: &'a DataReader<'a>, mods: &'a [ParsedMod]) -> Self {
        Self { layers, reader, mods, nodes: BTreeMap::new(), property_defaults: BTreeMap::new() }
    }

    /// The merged table of each definition that was read, without its [`CommonKeys`].
    pub fn into_nodes(self) -> BTreeMap<DefKey, TomlNode> {
        self.nodes
    }

    fn read_def<T: LoadableDef>(&self, id: &Id, node: &mut TomlNode) -> Option<Def<T>> {
        let mut about = self.take_common_keys(id, node);
        let PartialRead { value: mut fields, unknown } = self.reader.read_known_keys::<T>(node);

        // A key that is not a field may still be a property or a stat.
        let mut has_bad_key = false;
        for (key, value) in &unknown.entries {
            if let Some(property) = self.look_up("property", key) {
                if let Some(value) = self.read_property(&property, value) {
                    about.properties.insert(property, value);
                }
            } else if T::TAKES_STAT_KEYS
                && let Some(stat) = self.look_up("stat", key)
            {
                if let Some(amount) = self.reader.read(value)
                    && let Some(stats) = fields.as_mut().and_then(T::stats_mut)
                {
                    stats.insert(stat.into(), amount);
                } else {
                    has_bad_key = true;
                }
            } else if !self.belongs_to_missing_optional_mod(key) {
                self.report_unknown_key::<T>(key);
                has_bad_key = true;
            }
        }

        if has_bad_key {
            return None;
        }
        Some(Def { about, fields: fields? })
    }

    /// Takes the [`CommonKeys`] out of `node`, and reads them.
    fn take_common_keys(&self, id: &Id, node: &mut TomlNode) -> DefInfo {
        let mut other_mods = BTreeSet::new();
        node.collect_owners(&mut other_mods);
        other_mods.remove(id.owner());

        let table = node.split_off(|key| keys_of::<CommonKeys>().contains(&key));
        let CommonKeys { name, description, hint, tags, was } =
            self.reader.read(&table).unwrap_or_default();
        if name.as_ref().is_some_and(|name| name.trim().is_empty()) {
            self.reader.report(
                Diagnostic::error("the name is empty")
                    .at(table.location_of("name"))
                    .hint("give one, or leave the key out to go by the id"),
            );
        }

        DefInfo {
            name: name.unwrap_or_else(|| default_name(id)),
            description,
            hint,
            tags,
            was: was.iter().map(|old_id| old_id.within(id.owner())).collect(),
            properties: BTreeMap::new(),
            others: other_mods,
            contributions: BTreeMap::new(),
            absent: false,
        }
    }

    fn look_up(&self, table: &str, key: &TomlNode) -> Option<Id> {
        self.reader.names.candidates(table, &key.owner, key.text()).pop()
    }

    fn read_property(&self, property: &Id, node: &TomlNode) -> Option<Scalar> {
        let value = self.reader.read(node)?;
        if let Some(default) = self.property_defaults.get(property)
            && let Err(problem) = check_same_type(default, &value)
        {
            self.reader.report(problem.at(&node.location));
            return None;
        }
        Some(value)
    }

    /// Whether `key` is a property or a stat of an optional dependency that is not loaded.
    fn belongs_to_missing_optional_mod(&self, key: &TomlNode) -> bool {
        let Some((other_mod, _)) = key.text().split_once(':') else { return false };
        if self.reader.names.has_mod(other_mod) {
            return false;
        }
        self.mods.iter().any(|parsed| parsed.id == key.owner && parsed.optionally_uses(other_mod))
    }

    fn report_unknown_key<T: LoadableDef>(&self, key: &TomlNode) {
        let stats = if T::TAKES_STAT_KEYS { BuiltinStat::ALL } else { &[] };
        let known = keys_of::<T>()
            .iter()
            .copied()
            .chain(stats.iter().map(|stat| stat.name()))
            .chain(keys_of::<CommonKeys>().iter().copied())
            .chain(keys_of::<InheritanceKeys>().iter().copied())
            .chain(self.reader.names.ids("property").map(|id| &**id));
        self.reader.report_unknown_key(key, known);
    }
}
