//! Where each definition and each of its values is written.

use super::layers::DefKey;
use super::tree::TomlNode;
use shiver_sdk::Id;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The merged table of each definition, without the keys that all tables share. Its clones share
/// the tables.
#[derive(Debug, Clone, Default)]
pub struct WrittenTables(Arc<BTreeMap<DefKey, TomlNode>>);

impl WrittenTables {
    pub(super) fn new(tables: BTreeMap<DefKey, TomlNode>) -> Self {
        Self(Arc::new(tables))
    }

    /// What is written for the definition `id` of `table`, which is a word such as "monster".
    pub fn get(&self, table: &'static str, id: &Id) -> Option<&TomlNode> {
        self.0.get(&DefKey { table, id: id.clone() })
    }

    pub fn all(&self) -> impl Iterator<Item = &TomlNode> {
        self.0.values()
    }
}
