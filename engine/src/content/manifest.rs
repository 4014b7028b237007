//! Parses a mod's files, and reads what the mod says about itself at the top of `mod.toml`.

use super::defs::GameDef;
use super::files::ModFiles;
use super::keys::keys_of;
use super::name_rules::check_name;
use super::read::{DataReader, KnownIds};
use super::registry::Definitions;
use super::tree::TomlNode;
use super::values::{Behaviours, Num, Ref};
use crate::diagnostic::{Diagnostic, Error, Location, Result};
use schemars::JsonSchema;
use semver::{Version, VersionReq};
use serde::Deserialize;
use shiver_sdk::{Id, Text};
use std::borrow::Cow;
use std::collections::BTreeMap;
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

/// The keys of `mod.toml` that name other mods.
#[derive(Deserialize, JsonSchema)]
#[allow(dead_code, reason = "`read_dependencies` reads the tree, which has each one's location")]
pub struct DependencyKeys {
    /// This lists the mods that must be loaded, each with a range of versions such as "^1.2".
    needs: Option<BTreeMap<String, String>>,
    /// This lists the mods that this mod uses if they are loaded, each with a range of versions.
    optional: Option<BTreeMap<String, String>>,
}

/// A mod with its files parsed and its identity read.
pub struct ParsedMod {
    pub id: Id,
    pub version: Version,
    pub state_version: u32,
    /// Its earlier ids.
    pub was: Vec<Id>,
    pub dependencies: Vec<Dependency>,
    /// Where its id is written.
    pub id_location: Location,
    /// The table of its [`ReferenceKeys`].
    pub references: TomlNode,
    /// Each file's tables of definitions, beginning with those in `mod.toml`.
    pub data: Vec<TomlNode>,
    pub module: Option<Cow<'static, [u8]>>,
    /// Its style sheet for the browser.
    pub theme: Option<Arc<str>>,
}

pub struct Dependency {
    pub id: Id,
    pub versions: VersionReq,
    pub is_optional: bool,
    pub location: Location,
}

/// The values of the [`IdentityKeys`], once they are checked.
struct CheckedIdentity {
    id: Id,
    version: Version,
    state_version: u32,
    was: Vec<Id>,
}

impl ParsedMod {
    pub fn parse(files: ModFiles) -> Result<Self> {
        let mut manifest = TomlNode::parse(&files.manifest)?;
        let names = KnownIds::new([]);
        let reader = DataReader::new(&names);

        let identity_table = manifest.split_off(|key| keys_of::<IdentityKeys>().contains(&key));
        let identity = read_identity(&identity_table, &reader);
        let dependency_table = manifest.split_off(|key| keys_of::<DependencyKeys>().contains(&key));
        let dependencies = read_dependencies(&dependency_table, &reader);
        let mut references = manifest.split_off(|key| keys_of::<ReferenceKeys>().contains(&key));

        let mut data = vec![manifest];
        for source in &files.data {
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
        let identity = match identity {
            Some(identity) if problems.is_empty() => identity,
            _ => return Err(Error { problems }),
        };

        references.set_owner(&identity.id);
        for file in &mut data {
            file.set_owner(&identity.id);
        }
        Ok(Self {
            id: identity.id,
            version: identity.version,
            state_version: identity.state_version,
            was: identity.was,
            dependencies,
            id_location: identity_table.location_of("id").clone(),
            references,
            data,
            module: files.module,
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

fn read_identity(table: &TomlNode, reader: &DataReader) -> Option<CheckedIdentity> {
    let keys: IdentityKeys = reader.read(table)?;

    // Both are checked before either is needed, so that both problems are reported.
    let id = reader.ok_or_report(check_name(&keys.id, "a mod's id", table.location_of("id")));
    let Ok(version) = Version::parse(&keys.version) else {
        reader.report(
            Diagnostic::error(format!("`{}` is not a version", keys.version))
                .at(table.location_of("version"))
                .hint("write three numbers, like \"0.1.0\""),
        );
        return None;
    };
    let was = keys.was.iter().map(|old_id| Id::from(&**old_id)).collect();
    Some(CheckedIdentity { id: id?, version, state_version: keys.state_version.0 as u32, was })
}

fn read_dependencies(table: &TomlNode, reader: &DataReader) -> Vec<Dependency> {
    let mut dependencies = Vec::new();
    for (key, list) in table.entries() {
        let example = format!("`{} = {{ forest = \"^1.2\" }}`", key.text());
        let Some(entries) = reader.ok_or_report(list.expect_table(&example)) else { continue };
        for (id, range) in entries {
            let Ok(versions) = VersionReq::parse(range.text()) else {
                reader.report(
                    Diagnostic::error("this is not a range of versions")
                        .at(&range.location)
                        .hint("write it like \"^1.2\", or \"*\" for any"),
                );
                continue;
            };
            dependencies.push(Dependency {
                id: id.text().into(),
                versions,
                is_optional: key.text() == "optional",
                location: id.location.clone(),
            });
        }
    }
    dependencies
}
