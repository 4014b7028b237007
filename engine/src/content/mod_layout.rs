//! Decides which files of a folder or a zip archive make up its mod, so that the two always agree.

use super::files::{
    Code, DATA_FILE_LIMIT, MAX_FILES, MODULE_LIMIT, ModFiles, SCRIPTS_LIMIT, Scripts,
    SubfolderData, check_all_data,
};
use super::text::{SizeLimit, decode_source};
use super::theme::{THEME_LIMIT, ThemeFiles};
use crate::diagnostic::{Diagnostic, Source};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

pub const MANIFEST_FILE: &str = "mod.toml";
pub const MODULE_FILE: &str = "mod.wasm";
pub const DATA_FOLDER: &str = "data";
pub const SCRIPTS_FOLDER: &str = "scripts";
pub const MAIN_SCRIPT: &str = "scripts/main.lua";
pub const THEME_FOLDER: &str = "theme";
const STYLE_SHEET_FILE: &str = "theme/theme.css";

/// The most files and folders that are looked at to find a mod's own among them.
pub const MAX_LISTED_FILES: usize = 50_000;

/// Whether a file or folder of this name is one that editors, file managers and archivers leave.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

pub fn not_a_mod(path: &Path, reason: impl Display) -> Diagnostic {
    Diagnostic::error(format!("{} is not a mod: {reason}", path.display()))
        .hint("name the folder that holds mod.toml, a zip of it, or a pack")
}

/// The files in a folder or an archive, without any clutter, and a way to read them.
pub struct FileListing<'a, Handle, Read> {
    /// What errors call the folder or the archive.
    pub root: &'a Path,
    /// Each file, by its path from the root with `/` between folders.
    pub files: &'a BTreeMap<String, Handle>,
    /// Reads one file within a limit. It is also given the path that errors call the file.
    pub read: Read,
}

impl<'a, Handle, Read> FileListing<'a, Handle, Read>
where
    Read: FnMut(&Handle, &Path, SizeLimit) -> Result<Vec<u8>, Diagnostic>,
{
    /// Reads the mod. Any other file, such as a licence or source code, is not opened.
    pub fn read_mod(mut self) -> Result<ModFiles, Diagnostic> {
        let Some(manifest_name) = self.find(MANIFEST_FILE) else {
            return Err(not_a_mod(self.root, "it has no mod.toml"));
        };
        let mut files = ModFiles::from_manifest(self.read_source(manifest_name)?);

        let mut top_names = Vec::new();
        let mut subfolder_names = Vec::new();
        for name in self.files.keys() {
            let Some((folder, rest)) = name.split_once('/') else { continue };
            let is_toml = rest.to_ascii_lowercase().ends_with(".toml");
            if !is_toml || !folder.eq_ignore_ascii_case(DATA_FOLDER) {
                continue;
            }
            if folder == DATA_FOLDER && !rest.contains('/') {
                top_names.push(name.as_str());
            } else {
                subfolder_names.push(name.as_str());
            }
        }

        self.check_count(top_names.len())?;
        for name in top_names {
            files.data.push(self.read_source(name)?);
            check_all_data(self.root, files.sources())?;
        }
        files.subfolder_data = self.read_subfolder_data(&subfolder_names, &files);
        files.code = match (self.find(MODULE_FILE), self.find(MAIN_SCRIPT)) {
            (None, None) => None,
            (Some(module), None) => Some(Code::module(self.read_bytes(module, MODULE_LIMIT)?)),
            (None, Some(main)) => Some(Code::Scripts(self.read_scripts(main)?.into())),
            (Some(module), Some(main)) => {
                let message = format!("{} has both {module} and {main}", self.root.display());
                return Err(Diagnostic::error(message)
                    .hint("a mod has only one of them, so remove the other"));
            }
        };
        files.theme = self.read_theme()?;
        Ok(files)
    }

    /// The file called `wanted`, or else one whose name differs from that only in case.
    fn find(&self, wanted: &str) -> Option<&'a str> {
        if let Some((name, _)) = self.files.get_key_value(wanted) {
            return Some(name);
        }
        self.files.keys().map(String::as_str).find(|name| name.eq_ignore_ascii_case(wanted))
    }

    fn read_subfolder_data(&mut self, names: &[&str], others: &ModFiles) -> SubfolderData {
        self.check_count(others.data.len() + names.len())?;
        let mut sources = BTreeMap::new();
        for &name in names {
            sources.insert(name.to_owned(), self.read_source(name)?);
            check_all_data(self.root, others.sources().chain(sources.values()))?;
        }
        Ok(sources)
    }

    /// Reads every script in the folder that holds `main`.
    fn read_scripts(&mut self, main: &str) -> Result<Scripts, Diagnostic> {
        let (folder, _) = main.split_at(SCRIPTS_FOLDER.len() + 1);
        let mut scripts = Scripts::new();
        let mut total_size = 0;
        for name in self.files.keys() {
            let Some((stem, extension)) =
                name.strip_prefix(folder).and_then(|rest| rest.rsplit_once('.'))
            else {
                continue;
            };
            if !extension.eq_ignore_ascii_case("lua") {
                continue;
            }
            let source =
                decode_source(&self.root.join(name), &self.read_bytes(name, SCRIPTS_LIMIT)?)?;
            total_size += source.text.len() as u64;
            SCRIPTS_LIMIT.check(total_size, self.root)?;
            let path = if name == main {
                MAIN_SCRIPT.into()
            } else {
                format!("{SCRIPTS_FOLDER}/{stem}.lua")
            };
            scripts.insert(path, source);
            if scripts.len() > MAX_FILES {
                let message =
                    format!("{} is over the limit of {MAX_FILES} scripts", self.root.display());
                return Err(Diagnostic::error(message).hint("join some of them"));
            }
        }
        Ok(scripts)
    }

    fn read_theme(&mut self) -> Result<ThemeFiles, Diagnostic> {
        let sheet_name = self.find(STYLE_SHEET_FILE).unwrap_or(STYLE_SHEET_FILE);
        let (folder, _) = sheet_name.split_at(THEME_FOLDER.len());
        // Each file's name in the mod, by its path in the theme.
        let mut names = BTreeMap::new();
        for name in self.files.keys() {
            let spelling = if name == sheet_name { STYLE_SHEET_FILE } else { name };
            if name.split('/').next() == Some(folder)
                && let Some((_, path)) = spelling.split_once('/')
            {
                names.insert(path, name);
            }
        }
        ThemeFiles::read(self.root.join(folder), names.keys().copied(), |path| {
            self.read_bytes(names[path], THEME_LIMIT)
        })
    }

    fn check_count(&self, count: usize) -> Result<(), Diagnostic> {
        if count <= MAX_FILES {
            return Ok(());
        }
        let message =
            format!("{} is over the limit of {MAX_FILES} data files", self.root.display());
        Err(Diagnostic::error(message).hint("join some of them"))
    }

    fn read_source(&mut self, name: &str) -> Result<Arc<Source>, Diagnostic> {
        decode_source(&self.root.join(name), &self.read_bytes(name, DATA_FILE_LIMIT)?)
    }

    fn read_bytes(&mut self, name: &str, limit: SizeLimit) -> Result<Vec<u8>, Diagnostic> {
        (self.read)(&self.files[name], &self.root.join(name), limit)
    }
}
