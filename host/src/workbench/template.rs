//! Starts a mod from a template, with its own copy of the SDK.

use super::support_files::update_support_files;
use crate::content::{identify, is_name};
use crate::diagnostic::Diagnostic;
use crate::disk::{bundled_mods, write_atomically};
use std::path::Path;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Template {
    Monster,
    Encounter,
    Data,
    C,
    Lua,
    Game,
}

struct TemplateFile {
    /// Where it goes in the new mod.
    path: &'static str,
    /// In this, `NAME` stands for the mod's id.
    text: &'static str,
}

/// The file at `$path` in a new mod, which is made from `$source` in host/templates.
macro_rules! template_file {
    ($path:literal, $source:literal) => {
        TemplateFile { path: $path, text: include_str!(concat!("../../templates/", $source)) }
    };
}

const WORKSPACE_MANIFEST: TemplateFile = template_file!("Cargo.toml", "workspace.toml.in");
const CRATE_MANIFEST: TemplateFile = template_file!("code/Cargo.toml", "Cargo.toml.in");
const LANGUAGE_SERVER_SETTINGS: TemplateFile = template_file!(".luarc.json", "lua/luarc.json");
const GITIGNORE: TemplateFile =
    TemplateFile { path: ".gitignore", text: "/target\n/mod.wasm\n/*.shiver\n" };

impl Template {
    /// Its manifest and its code.
    fn sources(self) -> &'static [TemplateFile] {
        match self {
            Self::Monster => &[
                template_file!("mod.toml", "monster/mod.toml.in"),
                WORKSPACE_MANIFEST,
                CRATE_MANIFEST,
                template_file!("code/src/lib.rs", "monster/lib.rs"),
            ],
            Self::Encounter => &[
                template_file!("mod.toml", "encounter/mod.toml.in"),
                WORKSPACE_MANIFEST,
                CRATE_MANIFEST,
                template_file!("code/src/lib.rs", "encounter/lib.rs"),
            ],
            Self::Lua => &[
                template_file!("mod.toml", "monster/mod.toml.in"),
                template_file!("scripts/main.lua", "lua/main.lua"),
                LANGUAGE_SERVER_SETTINGS,
            ],
            Self::Game => &[
                template_file!("mod.toml", "game/mod.toml.in"),
                template_file!("scripts/main.lua", "game/main.lua"),
                template_file!("scripts/levels.lua", "game/levels.lua"),
                template_file!("scripts/monsters.lua", "game/monsters.lua"),
                template_file!("scripts/items.lua", "game/items.lua"),
                LANGUAGE_SERVER_SETTINGS,
            ],
            Self::Data => &[template_file!("mod.toml", "data/mod.toml.in")],
            Self::C => &[
                template_file!("mod.toml", "c/mod.toml.in"),
                template_file!("code/monster.c", "c/monster.c"),
                template_file!("code/shiver.h", "c/shiver.h"),
            ],
        }
    }

    /// The scenario that tests it.
    fn scenario(self) -> TemplateFile {
        match self {
            Self::Monster | Self::Data | Self::C | Self::Lua => {
                template_file!("tests/chase.toml", "chase.toml.in")
            }
            Self::Game => template_file!("tests/ogre.toml", "game/ogre.toml.in"),
            Self::Encounter => template_file!("tests/wager.toml", "encounter/wager.toml.in"),
        }
    }
}

/// Makes a mod in `folder`, whose name is its id, and returns the path of its scenario there.
pub fn create_mod(folder: &Path, template: Template) -> Result<&'static str, Diagnostic> {
    let id = folder.file_name().unwrap_or_default().to_string_lossy();
    check_id(&id)?;
    if folder.exists() && !is_empty_folder(folder) {
        let message = format!("{} exists", folder.display());
        return Err(Diagnostic::error(message).hint("choose another name"));
    }

    let scenario = template.scenario();
    for file in template.sources().iter().chain([&scenario, &GITIGNORE]) {
        write_atomically(&folder.join(file.path), file.text.replace("NAME", &id).as_bytes())?;
    }
    update_support_files(folder)?;
    Ok(scenario.path)
}

fn check_id(id: &str) -> Result<(), Diagnostic> {
    if !is_name(id) {
        return Err(Diagnostic::error(format!("`{id}` cannot be a mod's id"))
            .hint("use 1 to 60 ASCII letters, digits, `_` and `-`"));
    }
    for files in bundled_mods() {
        if identify(&files).is_ok_and(|bundled| *bundled.id == *id) {
            let message = format!("`{id}` is a bundled mod, which this would replace");
            return Err(Diagnostic::error(message).hint("choose another name"));
        }
    }
    Ok(())
}

fn is_empty_folder(path: &Path) -> bool {
    path.read_dir().is_ok_and(|mut entries| entries.next().is_none())
}
