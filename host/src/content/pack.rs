//! A mod as one `.shiver` file: a zip archive of its `mod.toml`, `data/*.toml`, `mod.wasm` and theme.
//!
//! A pack is only ever read into memory, so no name in it can lead to a file being written.

use super::disk::{DATA_MIB, read_bytes, read_capped, source_of};
use super::files::{FILES, MODULE_MIB, check_all_data};
use super::theme::THEME_MIB;
use super::{ModFiles, ThemeFiles, is_theme_file};
use crate::diagnostic::Diagnostic;
use std::io::{Cursor, Write};
use std::path::Path;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub const EXTENSION: &str = "shiver";
/// The most that a pack is, and that all its files are once unpacked.
const PACK_MIB: u64 = 64;

impl ModFiles {
    pub(super) fn unpack(path: &Path) -> Result<Self, Diagnostic> {
        let unfit = |why: String| {
            Diagnostic::error(format!("{} is not a mod: {why}", path.display()))
                .hint("name a mod's folder, or a pack from `shiver mod pack`")
        };
        let bytes = Cursor::new(read_bytes(path, PACK_MIB, "a pack")?);
        let mut archive = ZipArchive::new(bytes).map_err(|error| unfit(error.to_string()))?;
        if archive.len() > FILES {
            return Err(unfit(format!("it is over the limit of {FILES} files")));
        }
        let (mut manifest, mut data, mut module, mut total) = (None, Vec::new(), None, 0);
        let mut theme = ThemeFiles { folder: path.join("theme"), ..ThemeFiles::default() };
        for n in 0..archive.len() {
            let entry = archive.by_index(n).map_err(|error| unfit(error.to_string()))?;
            let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
            if name.starts_with('/')
                || name.contains(['\\', ':'])
                || name.split('/').any(|it| it == "..")
            {
                return Err(unfit(format!("{name:?} leads out of it")));
            }
            let is_data = name
                .strip_prefix("data/")
                .is_some_and(|it| it.ends_with(".toml") && !it.contains('/'));
            let in_theme = name.strip_prefix("theme/").filter(|it| is_theme_file(it));
            let (limit, what) = match &*name {
                "mod.wasm" => (MODULE_MIB, "mod.wasm"),
                _ if is_data || name == "mod.toml" => (DATA_MIB, "a data file"),
                _ if in_theme.is_some() => (THEME_MIB, "a theme"),
                _ => continue,
            };
            let inner = path.join(&name);
            let bytes = read_capped(entry, &inner, limit, what)?;
            total += bytes.len() as u64;
            match &*name {
                _ if total > PACK_MIB << 20 => {
                    return Err(unfit(format!("it unpacks to over the limit of {PACK_MIB} MiB")));
                }
                "mod.wasm" => module = Some(bytes.into()),
                "mod.toml" => manifest = Some(source_of(&inner, &bytes)?),
                _ if let Some(name) = in_theme => _ = theme.files.insert(name.into(), bytes),
                _ => data.push(source_of(&inner, &bytes)?),
            }
        }
        check_all_data(path, data.iter().chain(&manifest))?;
        data.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self {
            manifest: manifest.ok_or_else(|| unfit("it has no mod.toml".into()))?,
            data,
            module,
            theme,
        })
    }

    /// The bytes of its pack, which depend on nothing but its files' names and texts, and `notes`
    /// such as a licence.
    pub fn pack(&self, notes: &[(String, Vec<u8>)]) -> zip::result::ZipResult<Vec<u8>> {
        let data = self.data.iter().map(|source| {
            let name = Path::new(&source.name).file_stem().unwrap_or_default().display();
            (format!("data/{name}.toml"), source.text.as_bytes())
        });
        let files = [("mod.toml".into(), self.manifest.text.as_bytes())].into_iter().chain(data);
        let files = files.chain(self.module.as_deref().map(|bytes| ("mod.wasm".into(), bytes)));
        let theme = self.theme.files.iter();
        let files = files.chain(theme.map(|(name, bytes)| (format!("theme/{name}"), &bytes[..])));
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default()
            .last_modified_time(zip::DateTime::default())
            .unix_permissions(0o644);
        for (name, bytes) in
            files.chain(notes.iter().map(|(name, bytes)| (name.clone(), &bytes[..])))
        {
            archive.start_file(name, options)?;
            archive.write_all(bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    }
}
