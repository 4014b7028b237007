//! A mod's files, from a folder or from the binary.

use super::ThemeFiles;
use super::disk::{check_size, entries, read_bytes, read_source, source};
use crate::diagnostic::{Diagnostic, Result, Source};
use shiver_sdk::Id;
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) const MODULE_MIB: u64 = 16;
/// Parsed, data takes up to a hundred times its size.
const ALL_DATA_MIB: u64 = 16;
pub(super) const FILES: usize = 1_000;

type Named<T> = &'static [(&'static str, &'static T)];
type Bundled = (Named<str>, Named<[u8]>, Option<&'static [u8]>);

/// For each bundled mod: its TOML files by name, the manifest first; its theme's; and its module.
const BUNDLED: &[Bundled] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

/// One mod, read but not yet understood.
#[derive(Debug, Clone)]
pub struct ModFiles {
    pub manifest: Arc<Source>,
    pub data: Vec<Arc<Source>>,
    pub module: Option<Cow<'static, [u8]>>,
    pub theme: ThemeFiles,
}

impl ModFiles {
    /// The mods built into this program.
    pub fn bundled() -> Vec<Self> {
        let one = |(files, theme, module): &Bundled| {
            let theme = theme.iter().map(|&(name, bytes)| (name.into(), bytes.into())).collect();
            let mut files = files.iter().map(|(name, text)| source(name, text));
            Some(Self {
                manifest: files.next()?,
                data: files.collect(),
                module: module.map(Cow::from),
                theme: ThemeFiles { folder: "theme".into(), files: theme },
            })
        };
        BUNDLED.iter().filter_map(one).collect()
    }

    /// Their ids, which are their folders' names.
    pub fn bundled_ids() -> impl Iterator<Item = &'static str> {
        BUNDLED.iter().filter_map(|(files, ..)| files.first()?.0.split(['/', '\\']).nth(1))
    }

    /// The mod in a folder or a pack.
    pub fn read(folder: &Path) -> Result<Self> {
        if folder.is_file() && !folder.ends_with("mod.toml") {
            return Ok(Self::unpack(folder)?);
        }
        let manifest = folder.join("mod.toml");
        if !manifest.exists() {
            let why = match (folder.is_dir(), folder.exists()) {
                (true, _) => "it has no mod.toml",
                (_, true) => "it is not a folder",
                _ => "there is no such folder",
            };
            return Err(Diagnostic::error(format!("{} is not a mod: {why}", folder.display()))
                .hint("name the folder that holds mod.toml")
                .into());
        }
        let is_toml =
            |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let data: Vec<_> = entries(&folder.join("data"))?.into_iter().filter(is_toml).collect();
        if data.len() > FILES {
            let message = format!("{} is over the limit of {FILES} data files", folder.display());
            return Err(Diagnostic::error(message).hint("join some of them").into());
        }
        let (manifest, mut sources) = (read_source(&manifest)?, Vec::new());
        for path in data {
            sources.push(read_source(&path)?);
            check_all_data(folder, sources.iter().chain([&manifest]))?;
        }
        let module = folder.join("mod.wasm");
        Ok(Self {
            manifest,
            data: sources,
            module: if module.exists() {
                Some(read_bytes(&module, MODULE_MIB, "mod.wasm")?.into())
            } else {
                None
            },
            theme: ThemeFiles::read(&folder.join("theme"))?,
        })
    }

    /// Its id and version, if its manifest can be read that far.
    pub fn identity(&self) -> Result<(Id, String)> {
        let bare = Self::bare(self.manifest.clone());
        super::manifest::Mod::parse(bare).map(|it| (it.id, it.version.to_string()))
    }

    /// A mod of one file, named `name` in errors.
    #[cfg(feature = "unstable")]
    pub fn from_text(name: &str, manifest: &str) -> Self {
        Self::bare(source(name, manifest))
    }

    fn bare(manifest: Arc<Source>) -> Self {
        Self { manifest, data: Vec::new(), module: None, theme: ThemeFiles::default() }
    }
}

pub(super) fn check_all_data<'a>(
    of: &Path,
    sources: impl Iterator<Item = &'a Arc<Source>>,
) -> Result<(), Diagnostic> {
    let size = sources.map(|source| source.text.len() as u64).sum();
    check_size(size, of, ALL_DATA_MIB, "all of a mod's data")
}
