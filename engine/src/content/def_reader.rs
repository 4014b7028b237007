//! Reads each definition's merged table into its type, with the properties that it sets.

use super::builtin_stats::BuiltinStat;
use super::checks::LoadableDef;
use super::defs::{CommonKeys, DisablingKeys, InheritanceKeys, PropertyDef};
use super::keys::keys_of;
use super::layers::{DefKey, Layers, MergedDef, TableKeys, Warnings};
use super::properties::PropertyType;
use super::read::{DataReader, PartialRead};
use super::registry::{Def, DefInfo, DefTable, VisitTable, default_name};
use super::tree::{TomlNode, TomlValue};
use super::values::{Referable, Scalar};
use crate::diagnostic::Diagnostic;
use shiver_sdk::Id;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Fills each table that it visits with the mods' definitions.
pub struct DefReader<'a> {
    layers: &'a Layers<'a>,
    reader: &'a DataReader<'a>,
    warnings: &'a mut Warnings,
    /// The merged table of each definition that has been read.
    nodes: BTreeMap<DefKey, TomlNode>,
    property_types: BTreeMap<Id, PropertyType>,
}

impl<T: LoadableDef> VisitTable<T> for DefReader<'_> {
    fn visit(&mut self, table: &mut DefTable<T>) {
        let keys = TableKeys::of::<T>(T::TAKES_STAT_KEYS);
        for id in self.layers.defined_ids(T::TABLE) {
            if self.reader.has_too_many_problems() {
                break;
            }
            let merged = self.layers.merged(&keys, id, self.warnings);
            let Some(MergedDef { table: mut node, removers }) = self.reader.ok_or_report(merged)
            else {
                continue;
            };
            if T::TABLE == PropertyDef::TABLE && !self.declare_property(id, &mut node) {
                continue;
            }
            let Some(mut def) = self.read_def::<T>(id, &mut node, removers) else { continue };
            def.about.contributions = self.layers.contributions(T::TABLE, id);

            table.entries_mut().insert(id.clone(), Arc::new(def));
            self.nodes.insert(DefKey { table: T::TABLE, id: id.clone() }, node);
        }
    }
}

impl<'a> DefReader<'a> {
    pub fn new(
        layers: &'a Layers<'a>,
        reader: &'a DataReader<'a>,
        warnings: &'a mut Warnings,
    ) -> Self {
        Self { layers, reader, warnings, nodes: BTreeMap::new(), property_types: BTreeMap::new() }
    }

    /// The merged table of each definition that was read, without its [`CommonKeys`].
    pub fn into_nodes(self) -> BTreeMap<DefKey, TomlNode> {
        self.nodes
    }

    /// Notes which values the property `id` takes, and writes its default in full if that is an id.
    /// Returns `false` if it has reported a mistake.
    fn declare_property(&mut self, id: &Id, node: &mut TomlNode) -> bool {
        // Any mistake in the keys themselves is reported when the whole definition is read.
        let silent_reader = DataReader::new(self.reader.names);
        let Some(def) = silent_reader.read_known_keys::<PropertyDef>(node).value else {
            return true;
        };
        let Some(property_type) = self.reader.ok_or_report(PropertyType::new(id, &def, node))
        else {
            return false;
        };
        self.property_types.insert(id.clone(), property_type);

        if def.holds.is_some()
            && let Some(written) = node.get_mut("default")
        {
            let Some(Scalar::Text(full_id)) = self.read_property(id, written) else { return false };
            written.value = TomlValue::Text(full_id.to_string());
        }
        true
    }

    fn read_def<T: LoadableDef>(
        &mut self,
        id: &Id,
        node: &mut TomlNode,
        removers: BTreeSet<Id>,
    ) -> Option<Def<T>> {
        let mut others = removers;
        node.collect_owners(&mut others);
        others.remove(id.owner());
        let disabled = self.take_disabled::<T>(node);
        let mut about = DefInfo { others, disabled, ..self.take_common_keys(T::TABLE, id, node) };
        let PartialRead { value: fields, unknown } = self.reader.read_known_keys::<T>(node);

        // A key that is not a field may still be a property.
        let mut has_bad_key = false;
        for (key, value) in &unknown.entries {
            let Some(property) = self.reader.names.look_up(PropertyDef::TABLE, key) else {
                self.report_unknown_key::<T>(key);
                has_bad_key = true;
                continue;
            };
            if let Some(value) = self.read_property(&property, value) {
                about.properties.insert(property, value);
            }
        }

        if has_bad_key {
            return None;
        }
        Some(Def { about, fields: fields? })
    }

    /// Takes the [`DisablingKeys`] out of `node`, and returns whether they disable it.
    fn take_disabled<T: LoadableDef>(&self, node: &mut TomlNode) -> bool {
        let table = node.split_off(|key| keys_of::<DisablingKeys>().contains(&key));
        let Some((key, _)) = table.entries().first() else { return false };
        if !T::CAN_BE_DISABLED {
            self.reader.report(
                Diagnostic::error(format!("nothing in the table `{}` can be disabled", T::TABLE))
                    .at(&key.location)
                    .hint("patch what names it; `KEY.remove = […]` takes it out of a list"),
            );
            return false;
        }
        self.reader.read::<DisablingKeys>(&table).is_some_and(|keys| keys.disabled)
    }

    /// Takes the [`CommonKeys`] out of `node`, and reads them.
    fn take_common_keys(&self, table: &str, id: &Id, node: &mut TomlNode) -> DefInfo {
        let keys = node.split_off(|key| keys_of::<CommonKeys>().contains(&key));
        let CommonKeys { name, article, plural, description, hint, tags, was } =
            self.reader.read(&keys).unwrap_or_default();
        if name.as_ref().is_some_and(|name| name.trim().is_empty()) {
            self.reader.report(
                Diagnostic::error("the name is empty")
                    .at(keys.location_of("name"))
                    .hint("give one, or leave the key out to go by the id"),
            );
        }

        // An id that is still defined keeps its own things.
        let mut was: Vec<Id> = was.iter().map(|earlier| earlier.within(id.owner())).collect();
        was.retain(|earlier| !self.layers.defines(table, earlier));
        let name = name.unwrap_or_else(|| default_name(id));
        DefInfo { name, article, plural, description, hint, tags, was, ..DefInfo::default() }
    }

    fn read_property(&mut self, property: &Id, node: &TomlNode) -> Option<Scalar> {
        let value = self.reader.read(node)?;
        let Some(property_type) = self.property_types.get(property) else { return Some(value) };
        let accepted = property_type.accept(value, node, self.reader.names, self.warnings);
        self.reader.ok_or_report(accepted)
    }

    fn report_unknown_key<T: LoadableDef>(&self, key: &TomlNode) {
        let stats = if T::TAKES_STAT_KEYS { BuiltinStat::ALL } else { &[] };
        let disabling = if T::CAN_BE_DISABLED { keys_of::<DisablingKeys>() } else { &[] };
        let known = keys_of::<T>()
            .iter()
            .copied()
            .chain(stats.iter().map(|stat| stat.name()))
            .chain(keys_of::<CommonKeys>().iter().copied())
            .chain(disabling.iter().copied())
            .chain(keys_of::<InheritanceKeys>().iter().copied())
            .chain(self.reader.names.ids(PropertyDef::TABLE).map(|id| &**id));
        self.reader.report_unknown_key(key, known);
    }
}
