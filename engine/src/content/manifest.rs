//! Parses a mod's files, and reads what the mod says about itself at the top of `mod.toml`.

use super::defs::GameDef;
use super::dependencies::{
    Dependency, DependencyKeys, ModRange, check_shiver_version, read_dependencies, read_ranges,
};
use super::files::{Code, ModFiles};
use super::keys::keys_of;
use super::mod_summary::ModSummary;
use super::name_rules::check_name;
use super::read::{DataReader, KnownIds};
use super::registry::Definitions;
use super::tree::TomlNode;
use super::values::{Behaviours, Num, Ref};
use crate::diagnostic::{Diagnostic, Error, Location, Result};
use schemars::JsonSchema;
use semver::Version;
use serde::Deserialize;
use shiver_sdk::{Id, Text};
use std::sync::Arc;

/// The key under which a file patches definitions.
pub const PATCH_KEY: &str = "patch";

/// The keys of `mod.toml` that say which mod it is.
#[derive(Deserialize, JsonSchema)]
pub struct IdentityKeys {
    /// This names the mod, in up to 60 ASCII letters, digits, `_` and `-`.
    id: String,
    /// This is the mod's semantic version, such as "0.1.0".
    version: String,
    /// This numbers the format of the mod's stored state, and is 0 by default. Raising it calls the
    /// mod's migration.
    #[serde(default)]
    state_version: Num<0, 10_000>,
    /// This lists the mod's earlier ids. What a save has of those mods loads as this one's.
    #[serde(default)]
    was: Vec<String>,
    /// This is what people call the mod.
    #[serde(rename = "name")]
    #[schemars(with = "Option<String>")]
    _name: Option<Text>,
    /// This tells people what the mod is.
    #[serde(rename = "description")]
    #[schemars(with = "Option<String>")]
    _description: Option<Text>,
    /// This lists the people who made the mod.
    #[serde(rename = "authors", default)]
    #[schemars(with = "Vec<String>")]
    _authors: Vec<Text>,
    /// This names the terms on which others may use the mod, such as "MIT".
    #[serde(rename = "license")]
    #[schemars(with = "Option<String>")]
    _license: Option<Text>,
    /// This is the address of a page about the mod.
    #[serde(rename = "homepage")]
    #[schemars(with = "Option<String>")]
    _homepage: Option<Text>,
}

/// The keys of `mod.toml` that name parts and definitions. They can be read only once all mods are
/// known.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ReferenceKeys {
    /// These behaviours are called for everything that matches their topics, in every game, and not
    /// only for what concerns one actor or item.
    pub behaviours: Behaviours,
    /// This is the game that `shiver` starts when you name none.
    pub default_game: Option<Ref<GameDef>>,
    /// This is the game whose rules a scenario uses when it names none.
    pub scenario_game: Option<Ref<GameDef>>,
    /// This is the game whose rules `shiver arena` uses.
    pub arena_game: Option<Ref<GameDef>>,
}

/// A mod with its files parsed and its identity read.
pub struct ParsedMod {
    pub id: Id,
    pub version: Version,
    pub state_version: u32,
    /// Its earlier ids.
    pub was: Vec<Id>,
    pub dependencies: Vec<Dependency>,
    /// The mods that must not be loaded with it.
    pub conflicts: Vec<ModRange>,
    pub summary: ModSummary,
    /// Where its id is written.
    pub id_location: Location,
    /// The table of its [`ReferenceKeys`].
    pub references: TomlNode,
    /// Each file's tables of definitions, beginning with those in `mod.toml`.
    pub data: Vec<TomlNode>,
    pub code: Option<Code>,
    /// Its style sheet for the browser.
    pub theme: Option<Arc<str>>,
    pub is_extra: bool,
}

impl ParsedMod {
    pub fn parse(files: ModFiles) -> Result<Self> {
        let mut manifest = files.take_manifest_tree()?;
        // A mod for a later Shiver may have keys that this one does not know, so this comes first.
        check_shiver_version(&manifest)?;
        let summary = ModSummary::from_tree(&manifest);
        let names = KnownIds::new([]);
        let reader = DataReader::new(&names);

        let identity_table = manifest.split_off(|key| keys_of::<IdentityKeys>().contains(&key));
        let state_version = read_identity(&identity_table, &reader);
        let dependency_table = manifest.split_off(|key| keys_of::<DependencyKeys>().contains(&key));
        let dependencies = read_dependencies(&dependency_table, &reader);
        let conflicts = read_ranges(&dependency_table, "conflicts", &reader);
        if let Some(summary) = &summary {
            report_impossible_ids(summary, &dependencies, &conflicts, &reader);
        }
        let mut references = manifest.split_off(|key| keys_of::<ReferenceKeys>().contains(&key));

        let mut data = vec![manifest];
        if let Err(problem) = &files.subfolder_data {
            reader.report(problem.clone());
        }
        for source in files.sources().skip(1) {
            if let Some(file) = reader.ok_or_report(TomlNode::parse(source)) {
                data.push(file);
            }
        }
        report_unknown_keys(&data[0], &manifest_keys(), &reader);
        for file in &data[1..] {
            report_unknown_keys(file, &data_file_keys(), &reader);
        }

        let theme = reader.ok_or_report(files.theme.sheet()).flatten();

        let problems = reader.finish().problems;
        let (Some(summary), Some(state_version), []) = (summary, state_version, &problems[..])
        else {
            return Err(Error { problems });
        };

        references.set_owner(&summary.id);
        for file in &mut data {
            file.set_owner(&summary.id);
        }
        Ok(Self {
            id: summary.id.clone(),
            version: summary.version.clone(),
            state_version,
            was: summary.was.clone(),
            is_extra: files.is_extra,
            summary,
            conflicts,
            dependencies,
            id_location: identity_table.location_of("id").clone(),
            references,
            data,
            code: files.code,
            theme,
        })
    }
}

/// Which mod some files are.
pub struct ModIdentity {
    pub id: Id,
    pub version: String,
}

/// Reads a mod's id and version. Only its manifest has to be free of errors.
pub fn identify(files: &ModFiles) -> Result<ModIdentity> {
    let parsed = ParsedMod::parse(ModFiles::from_manifest(files.manifest.clone()))?;
    Ok(ModIdentity { id: parsed.id, version: parsed.version.to_string() })
}

/// Fails if a mod has a mistake that no other mod can have caused, such as one of syntax. Its
/// subfolders are not looked at, since it may load without them.
pub fn check_alone(files: &ModFiles) -> Result<()> {
    let mut files = files.clone();
    files.skip_subfolders();
    ParsedMod::parse(files).map(drop)
}

/// The names that a mod defines in `table`. A file that cannot be parsed defines none.
pub fn names_defined_in(files: &ModFiles, table: &str) -> Vec<String> {
    let mut names = Vec::new();
    for source in files.sources() {
        let Ok(file) = TomlNode::parse(source) else { continue };
        for (name, _) in file.get(table).map(TomlNode::entries).unwrap_or_default() {
            names.push(name.text().to_owned());
        }
    }
    names
}

/// The keys that can be at the top of a data file.
fn data_file_keys() -> Vec<&'static str> {
    [Definitions::TABLES, &[PATCH_KEY]].concat()
}

/// The keys that can be at the top of `mod.toml`.
fn manifest_keys() -> Vec<&'static str> {
    let mut keys = data_file_keys();
    keys.extend(keys_of::<IdentityKeys>());
    keys.extend(keys_of::<ReferenceKeys>());
    keys.extend(keys_of::<DependencyKeys>());
    keys
}

fn report_unknown_keys(file: &TomlNode, known: &[&str], reader: &DataReader) {
    for (key, _) in file.entries() {
        if !known.contains(&key.text()) {
            reader.report_unknown_key(key, known.iter().copied());
        }
    }
}

/// Checks the [`IdentityKeys`], and returns the `state_version`. The others are in the summary.
fn read_identity(table: &TomlNode, reader: &DataReader) -> Option<u32> {
    let keys: IdentityKeys = reader.read(table)?;
    reader.ok_or_report(check_name(&keys.id, "a mod's id", table.location_of("id")));
    if Version::parse(&keys.version).is_err() {
        reader.report(
            Diagnostic::error(format!("`{}` is not a version", keys.version))
                .at(table.location_of("version"))
                .hint("write three numbers, like \"0.1.0\""),
        );
    }
    for (old_id, node) in keys.was.iter().zip(table.items_of("was")) {
        if let Err(problem) = check_name(old_id, "a mod's id", &node.location) {
            reader.report(with_id_hint(problem));
        } else if *old_id == keys.id {
            let problem = Diagnostic::error(format!("`{old_id}` is this mod's present id"));
            reader.report(problem.at(&node.location).hint("list only the ids that it had before"));
        }
    }
    Some(keys.state_version.0 as u32)
}

fn with_id_hint(problem: Diagnostic) -> Diagnostic {
    problem.hint("write only the mod's id, in ASCII letters, digits, `_` and `-`")
}

/// Reports a conflict with the mod itself or with no possible mod, and a dependency on one of the
/// mod's own earlier ids.
fn report_impossible_ids(
    summary: &ModSummary,
    dependencies: &[Dependency],
    conflicts: &[ModRange],
    reader: &DataReader,
) {
    let report = |range: &ModRange| {
        let problem = Diagnostic::error(format!("`{}` is this mod itself", range.id));
        reader.report(problem.at(&range.location).hint("list only other mods here"));
    };
    for Dependency { range, .. } in dependencies {
        if summary.was.contains(&range.id) {
            report(range);
        }
    }
    for range in conflicts {
        if range.id == summary.id {
            report(range);
        }
        reader.ok_or_report(
            check_name(&range.id, "a mod's id", &range.location).map_err(with_id_hint),
        );
    }
}
