//! Reads what a manifest asks of other mods, and of Shiver itself.

use super::read::DataReader;
use super::tree::TomlNode;
use crate::diagnostic::{Diagnostic, Location};
use schemars::JsonSchema;
use semver::{Version, VersionReq};
use serde::Deserialize;
use shiver_sdk::Id;
use std::collections::BTreeMap;
use std::ops::Deref;

/// The key under which a manifest says which versions of Shiver it needs.
pub const SHIVER_KEY: &str = "shiver";
const SHIVER_VERSION: &str = env!("CARGO_PKG_VERSION");

/// The keys of `mod.toml` that name other mods, or Shiver.
#[derive(Deserialize, JsonSchema)]
#[allow(dead_code, reason = "they are read from the tree, which has each one's location")]
pub struct DependencyKeys {
    /// This lists the mods that must be loaded, each with a range of versions such as "^1.2".
    needs: Option<BTreeMap<String, String>>,
    /// This lists the mods that this mod uses if they are loaded, each with a range of versions.
    optional: Option<BTreeMap<String, String>>,
    /// This lists the mods that must not be loaded with this one, each with a range of versions.
    conflicts: Option<BTreeMap<String, String>>,
    /// This is the range of Shiver's versions that the mod needs, such as ">=0.2". A plain version
    /// means that one or any later.
    shiver: Option<String>,
}

/// Some versions of another mod, as a manifest names them.
#[derive(Debug, Clone)]
pub struct ModRange {
    pub id: Id,
    pub versions: VersionReq,
    pub location: Location,
}

impl ModRange {
    /// Whether `version` is in the range. One such as "2.0.0-beta" counts as the version that it
    /// leads up to, where a dependency would have to ask for it by name.
    pub(super) fn contains(&self, version: &Version) -> bool {
        let release = Version::new(version.major, version.minor, version.patch);
        self.versions.matches(version) || self.versions.matches(&release)
    }
}

pub struct Dependency {
    pub range: ModRange,
    pub is_optional: bool,
}

impl Deref for Dependency {
    type Target = ModRange;

    fn deref(&self) -> &ModRange {
        &self.range
    }
}

/// The mods under `needs` and `optional` in `table`.
pub fn read_dependencies(table: &TomlNode, reader: &DataReader) -> Vec<Dependency> {
    let mut dependencies = Vec::new();
    for key in ["needs", "optional"] {
        for range in read_ranges(table, key, reader) {
            dependencies.push(Dependency { range, is_optional: key == "optional" });
        }
    }
    dependencies
}

/// The mods that `table` lists under `key`.
pub fn read_ranges(table: &TomlNode, key: &str, reader: &DataReader) -> Vec<ModRange> {
    let mut ranges = Vec::new();
    let Some(list) = table.get(key) else { return ranges };
    let example = format!("`{key} = {{ forest = \"^1.2\" }}`");
    for (id, range) in reader.ok_or_report(list.expect_table(&example)).unwrap_or_default() {
        match VersionReq::parse(range.text()) {
            Ok(versions) => {
                let location = id.location.clone();
                ranges.push(ModRange { id: id.text().into(), versions, location });
            }
            Err(_) => reader.report(not_a_range(range, "\"^1.2\", or \"*\" for any")),
        }
    }
    ranges
}

/// Fails if `manifest` asks for another version of Shiver than this one.
pub fn check_shiver_version(manifest: &TomlNode) -> Result<(), Diagnostic> {
    let Some(node) = manifest.get(SHIVER_KEY) else { return Ok(()) };
    let written = node.text().trim();
    // Every release runs the mods of the earlier ones, so a plain version sets no upper limit.
    let is_plain = written.chars().all(|c| c.is_ascii_digit() || c == '.');
    let range = if is_plain { format!(">={written}") } else { written.to_owned() };
    let Ok(versions) = VersionReq::parse(&range) else {
        return Err(not_a_range(node, "\">=0.2\""));
    };
    if Version::parse(SHIVER_VERSION).is_ok_and(|version| versions.matches(&version)) {
        return Ok(());
    }

    let subject = match manifest.get("id") {
        Some(id) => format!("`{}`", id.text()),
        None => "this mod".into(),
    };
    let message = format!("{subject} needs Shiver {versions}, and this is {SHIVER_VERSION}");
    Err(Diagnostic::error(message)
        .at(&node.location)
        .hint("update Shiver, or find a version of the mod that is made for this one"))
}

fn not_a_range(node: &TomlNode, example: &str) -> Diagnostic {
    Diagnostic::error("this is not a range of versions")
        .at(&node.location)
        .hint(format!("write it like {example}"))
}
