//! The mods that are built into the program. `host/build.rs` lists their files.

use crate::content::{
    Code, Definitions, KnownIds, ModFiles, Scripts, ThemeFiles, source_from_text,
};

struct BundledMod {
    /// The name of its folder, which is also its id.
    id: &'static str,
    manifest: BundledFile<str>,
    data: &'static [BundledFile<str>],
    theme: &'static [BundledFile<[u8]>],
    module: Option<&'static [u8]>,
    scripts: &'static [BundledFile<str>],
}

struct BundledFile<T: ?Sized + 'static> {
    name: &'static str,
    content: &'static T,
}

const BUNDLED: &[BundledMod] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

const EXTRAS: &str = include_str!("../../../mods/extras.txt");

impl BundledMod {
    fn code(&self) -> Option<Code> {
        if self.scripts.is_empty() {
            return self.module.map(Code::module);
        }
        let mut scripts = Scripts::new();
        for file in self.scripts {
            let name = format!("mods/{}/{}", self.id, file.name);
            scripts.insert(file.name.into(), source_from_text(&name, file.content));
        }
        Some(Code::Scripts(scripts.into()))
    }
}

pub fn bundled_mods() -> Vec<ModFiles> {
    let source = |file: &BundledFile<str>| source_from_text(file.name, file.content);
    let mut mods = Vec::new();
    for bundled in BUNDLED {
        let mut theme = ThemeFiles { folder: "theme".into(), ..ThemeFiles::default() };
        for file in bundled.theme {
            theme.files.insert(file.name.into(), file.content.into());
        }
        mods.push(ModFiles {
            data: bundled.data.iter().map(source).collect(),
            code: bundled.code(),
            is_extra: EXTRAS.lines().any(|id| id == bundled.id),
            theme,
            ..ModFiles::from_manifest(source(&bundled.manifest))
        });
    }
    mods
}

pub fn bundled_ids<'a>() -> impl Iterator<Item = &'a str> {
    BUNDLED.iter().map(|bundled| bundled.id)
}

pub fn is_bundled(id: &str) -> bool {
    bundled_ids().any(|bundled_id| bundled_id == id)
}

/// The names for reading what a user writes, such as a scenario or a command line. There a bare name
/// is a bundled mod's only if it is no other mod's, so a later release can add names without spoiling
/// what was written.
pub fn names_for_users(defs: &Definitions) -> KnownIds {
    defs.names().with_low_priority(bundled_ids().collect())
}
