//! What a mod's manifest tells people about it. None of this is part of a run.

use super::dependencies::{ModRange, read_ranges};
use super::name_rules::is_name;
use super::read::{DataReader, KnownIds};
use super::tree::TomlNode;
use crate::diagnostic::Source;
use semver::Version;
use shiver_sdk::{Id, Text};
use std::sync::Arc;

/// A text is empty if the manifest does not give it.
#[derive(Debug, Clone)]
pub struct ModSummary {
    pub id: Id,
    pub version: Version,
    /// Its earlier ids.
    pub was: Vec<Id>,
    pub needs: Vec<ModRange>,
    pub name: Text,
    pub description: Text,
    pub authors: Vec<Text>,
    pub license: Text,
    pub homepage: Text,
}

impl ModSummary {
    /// Reads as much of `manifest` as makes sense, so that a mod that is broken, or is made for a
    /// later Shiver, can still be listed. It is `None` unless the id and the version can be read.
    pub fn read(manifest: &Arc<Source>) -> Option<Self> {
        Self::from_tree(&TomlNode::parse(manifest).ok()?)
    }

    pub(super) fn from_tree(manifest: &TomlNode) -> Option<Self> {
        let text = |key| Text::clipped(manifest.get(key).map_or("", TomlNode::text));
        let mut was = Vec::new();
        for old_id in manifest.items_of("was") {
            if is_name(old_id.text()) {
                was.push(old_id.text().into());
            }
        }
        let authors = manifest.items_of("authors").iter();
        let names = KnownIds::new([]);
        Some(Self {
            id: manifest.get("id").filter(|id| is_name(id.text()))?.text().into(),
            version: Version::parse(manifest.get("version")?.text()).ok()?,
            was,
            needs: read_ranges(manifest, "needs", &DataReader::new(&names)),
            name: text("name"),
            description: text("description"),
            authors: authors.map(|author| Text::clipped(author.text())).collect(),
            license: text("license"),
            homepage: text("homepage"),
        })
    }

    /// Whether `id` is this mod's id, or one of its earlier ones.
    pub fn answers_to(&self, id: &str) -> bool {
        *self.id == *id || self.was.iter().any(|old_id| **old_id == *id)
    }
}
