//! Starts a mod from a template, with its own copy of the SDK.

use super::Schema;
use crate::content::is_name;
use crate::diagnostic::Diagnostic;
use crate::disk::{bundled_mods, write_atomically};
use std::path::Path;

const SDK: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sdk.rs"));

macro_rules! template {
    ($path:literal) => {
        include_str!(concat!("../../templates/", $path))
    };
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Template {
    Monster,
    Encounter,
    Data,
    C,
}

impl Template {
    /// Each file's path and text, in which `NAME` stands for the mod's id.
    fn files(self) -> Vec<(&'static str, &'static str)> {
        let chase = ("tests/chase.toml", template!("chase.toml.in"));
        let rust = |manifest, code, test| {
            let (workspace, package) = (template!("workspace.toml.in"), template!("Cargo.toml.in"));
            vec![
                ("mod.toml", manifest),
                ("Cargo.toml", workspace),
                ("code/Cargo.toml", package),
                ("code/src/lib.rs", code),
                test,
            ]
        };
        match self {
            Self::Monster => {
                rust(template!("monster/mod.toml.in"), template!("monster/lib.rs"), chase)
            }
            Self::Encounter => {
                let test = ("tests/wager.toml", template!("encounter/wager.toml.in"));
                rust(template!("encounter/mod.toml.in"), template!("encounter/lib.rs"), test)
            }
            Self::Data => vec![("mod.toml", template!("data/mod.toml.in")), chase],
            Self::C => vec![
                ("mod.toml", template!("c/mod.toml.in")),
                ("code/monster.c", template!("c/monster.c")),
                ("code/shiver.h", template!("c/shiver.h")),
                chase,
            ],
        }
    }
}

/// Makes a mod in `folder`, whose name is its id, and returns the path of its scenario there.
pub fn new(folder: &Path, template: Template) -> Result<&'static str, Diagnostic> {
    let id = folder.file_name().unwrap_or_default().to_string_lossy();
    if !is_name(&id) {
        return Err(Diagnostic::error(format!("`{id}` cannot be a mod's id"))
            .hint("use 1 to 60 ASCII letters, digits, `_` and `-`"));
    }
    if bundled_mods()
        .iter()
        .any(|it| crate::content::identify(it).is_ok_and(|bundled| *bundled.id == *id))
    {
        return Err(Diagnostic::error(format!(
            "`{id}` is a bundled mod, which this would replace"
        ))
        .hint("choose another name"));
    }
    if folder.exists() && folder.read_dir().map_or(true, |mut entries| entries.next().is_some()) {
        return Err(
            Diagnostic::error(format!("{} exists", folder.display())).hint("choose another name")
        );
    }
    let files = template.files();
    for (path, text) in files.iter().chain(&[(".gitignore", "/target\n/mod.wasm\n/*.shiver\n")]) {
        write_atomically(&folder.join(path), text.replace("NAME", &id).as_bytes())?;
    }
    supply(folder).map(|()| files.last().map_or("", |(path, _)| path))
}

/// Brings what Shiver supplies under `.shiver` up to date: the schemas, and the SDK if it is used.
/// A file that is right is left alone, or cargo would build it again.
pub(super) fn supply(folder: &Path) -> Result<(), Diagnostic> {
    let mentions = |file: &str, what| {
        std::fs::read_to_string(folder.join(file)).is_ok_and(|it| it.contains(what))
    };
    let sdk = SDK.iter().filter(|_| mentions("code/Cargo.toml", ".shiver/sdk"));
    let sdk = sdk.map(|(path, text)| (format!("sdk/{path}"), (*text).to_owned()));
    let schemas = Schema::ALL.into_iter().filter(|_| mentions("mod.toml", ".shiver/"));
    let schemas = schemas
        .map(|schema| (format!("{}.schema.json", schema.name()), format!("{:#}\n", schema.json())));
    for (path, text) in sdk.chain(schemas) {
        let path = folder.join(".shiver").join(path);
        if std::fs::read(&path).ok().as_deref() != Some(text.as_bytes()) {
            write_atomically(&path, text.as_bytes())?;
        }
    }
    Ok(())
}
