//! What a mod says about itself at the top of `mod.toml`.

use super::tree::Node;
use super::{Behaviours, Definitions, GameDef, ModFiles, Names, Reading, Ref};
use crate::diagnostic::{Diagnostic, Error, Location, Result};
use semver::{Version, VersionReq};
use serde::Deserialize;
use shiver_sdk::{Id, Text};
use std::borrow::Cow;
use std::sync::Arc;

/// A mod with its files parsed and its identity read.
pub struct Mod {
    pub id: Id,
    pub version: Version,
    pub state_version: u32,
    pub needs: Vec<Need>,
    /// Where its id is written.
    pub place: Location,
    /// The keys that name definitions, which can be read only once all mods are known.
    pub offers: Node,
    /// Each file's tables of definitions.
    pub data: Vec<Node>,
    pub module: Option<Cow<'static, [u8]>>,
    /// Its style sheet for the browser.
    pub theme: Option<Arc<str>>,
}

/// A dependency.
pub struct Need {
    pub id: Id,
    pub versions: VersionReq,
    pub is_optional: bool,
    pub place: Location,
}

#[derive(Deserialize)]
struct Identity {
    id: String,
    version: String,
    #[serde(default)]
    state_version: super::Num<0, 10_000>,
    #[serde(rename = "name")]
    _name: Option<Text>,
    #[serde(rename = "description")]
    _description: Option<Text>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Offers {
    pub behaviours: Behaviours,
    pub default_game: Option<Ref<GameDef>>,
    pub scenario_game: Option<Ref<GameDef>>,
    pub arena_game: Option<Ref<GameDef>>,
}

const IDENTITY: [&str; 5] = ["id", "version", "state_version", "name", "description"];
const OFFERS: [&str; 4] = ["behaviours", "default_game", "scenario_game", "arena_game"];
const NEEDS: [&str; 2] = ["needs", "optional"];

impl Mod {
    pub fn parse(files: ModFiles) -> Result<Self> {
        let mut root = Node::parse(&files.manifest)?;
        let names = Names::new([]);
        let reading = Reading::new(&names);
        let head = root.split_off(|key| IDENTITY.contains(&key));
        let identity = reading.read::<Identity>(&head).and_then(|identity| {
            let id = reading.ok(check_name(&identity.id, "a mod's id", head.place_of("id")));
            let version = reading.ok(Version::parse(&identity.version).map_err(|_| {
                Diagnostic::error(format!("`{}` is not a version", identity.version))
                    .at(head.place_of("version"))
                    .hint("write three numbers, like \"0.1.0\"")
            }));
            Some((id?, version?, identity.state_version.0 as u32))
        });
        let needs = read_needs(&root.split_off(|key| NEEDS.contains(&key)), &reading);
        let mut offers = root.split_off(|key| OFFERS.contains(&key));
        let mut data = vec![root];
        data.extend(files.data.iter().filter_map(|source| reading.ok(Node::parse(source))));
        for (n, file) in data.iter().enumerate() {
            let tables = Definitions::TABLES.iter().chain(&["patch"]);
            let own = IDENTITY.iter().chain(&OFFERS).chain(&NEEDS).filter(move |_| n == 0);
            let known = tables.chain(own).copied();
            let unknown =
                file.entries().iter().filter(|(key, _)| !known.clone().any(|it| it == key.text()));
            unknown.for_each(|(key, _)| reading.unknown_field(key, known.clone()));
        }
        let theme = reading.ok(files.theme.sheet()).flatten();
        let (problems, _) = reading.finish();
        let Some((id, version, state_version)) = identity.filter(|_| problems.is_empty()) else {
            return Err(Error { problems });
        };
        data.iter_mut().chain([&mut offers]).for_each(|node| node.claim(&id));
        let place = head.place_of("id").clone();
        Ok(Self {
            id,
            version,
            state_version,
            needs,
            place,
            offers,
            data,
            module: files.module,
            theme,
        })
    }

    /// Whether it can do without the mod `other`.
    pub fn is_optional(&self, other: &str) -> bool {
        self.needs.iter().any(|need| need.is_optional && *need.id == *other)
    }
}

/// Which mod some files are.
pub struct ModIdentity {
    pub id: Id,
    pub version: String,
}

/// Reads a mod's id and version, which needs only its manifest to be sound.
pub fn identify(files: &ModFiles) -> Result<ModIdentity> {
    let parsed = Mod::parse(ModFiles::from_manifest(files.manifest.clone()))?;
    Ok(ModIdentity { id: parsed.id, version: parsed.version.to_string() })
}

fn read_needs(lists: &Node, reading: &Reading) -> Vec<Need> {
    let mut needs = Vec::new();
    for (list, table) in lists.entries() {
        let example = format!("`{} = {{ forest = \"^1.2\" }}`", list.text());
        for (id, range) in reading.ok(table.expect_table(&example)).unwrap_or_default() {
            let versions = VersionReq::parse(range.text()).map_err(|_| {
                Diagnostic::error("this is not a range of versions")
                    .at(&range.place)
                    .hint("write it like \"^1.2\", or \"*\" for any")
            });
            needs.extend(reading.ok(versions).map(|versions| Need {
                id: id.text().into(),
                versions,
                is_optional: list.text() == "optional",
                place: id.place.clone(),
            }));
        }
    }
    needs
}

/// Whether `name` can be half of an id. Such names are also safe as file names.
pub fn is_name(name: &str) -> bool {
    (1..=60).contains(&name.len())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
}

pub fn check_name(name: &str, what: &str, place: &Location) -> Result<Id, Diagnostic> {
    if is_name(name) {
        return Ok(name.into());
    }
    let hint = if name.contains(':') {
        "leave out the mod; to change another mod's definition, use `[patch.…]`"
    } else {
        "use 1 to 60 ASCII letters, digits, `_` and `-`"
    };
    Err(Diagnostic::error(format!("`{name}` cannot be {what}")).at(place).hint(hint))
}
