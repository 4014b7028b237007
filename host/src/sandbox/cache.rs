//! Keeps on disk what is slow to find out about a mod's code. It only saves time, so trouble with it is
//! ignored.
//!
//! An entry is a SHA-256 checksum followed by its content. A bad entry counts as a missing one.

use crate::content::{SizeLimit, hex};
use crate::disk::read_bytes;
use sha2::{Digest, Sha256};
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Beyond this, the entries that were used longest ago go. A modder makes a new one with every build.
const MAX_TOTAL_BYTES: u64 = 1 << 30;
const MAX_ENTRY_SIZE: SizeLimit = SizeLimit { mebibytes: 256, subject: "compiled code" };
const CHECKSUM_BYTES: usize = 32;

#[derive(Clone, Copy)]
pub enum EntryKind {
    /// A module's compiled code.
    Code,
    /// What a mod's code says of its parts.
    Description,
}

impl EntryKind {
    const ALL: [Self; 2] = [Self::Code, Self::Description];

    fn extension(self) -> &'static str {
        match self {
            Self::Code => "code",
            Self::Description => "parts",
        }
    }
}

pub struct Entry(Vec<u8>);

impl Entry {
    pub fn content(&self) -> &[u8] {
        &self.0[CHECKSUM_BYTES..]
    }
}

pub struct Cache {
    folder: PathBuf,
    /// It ends each entry's name.
    suffix: String,
}

impl Cache {
    /// `circumstances` are all that an entry depends on, besides the code that it is about.
    pub fn new(folder: &Path, circumstances: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        circumstances.hash(&mut hasher);
        Self { folder: folder.into(), suffix: hex(&hasher.finish().to_be_bytes()) }
    }

    fn file_name(&self, kind: EntryKind, code_hash: &str) -> String {
        format!("{code_hash}-{}.{}", self.suffix, kind.extension())
    }

    pub fn read(&self, kind: EntryKind, code_hash: &str) -> Option<Entry> {
        let name = self.file_name(kind, code_hash);
        let path = self.folder.join(&name);
        let bytes = read_bytes(&path, MAX_ENTRY_SIZE).ok()?;
        let (stored_checksum, content) = bytes.split_first_chunk()?;
        if *stored_checksum != checksum(&name, content) {
            return None;
        }
        // A new date makes an entry that is in use the last to be evicted.
        if let Ok(file) = File::options().append(true).open(path) {
            _ = file.set_modified(SystemTime::now());
        }
        Some(Entry(bytes))
    }

    pub fn write(&self, kind: EntryKind, code_hash: &str, content: &[u8]) {
        let is_written = self.write_file(&self.file_name(kind, code_hash), content).is_ok();
        // A description is too small to be worth making room for.
        if is_written && matches!(kind, EntryKind::Code) {
            _ = self.evict_oldest_entries();
        }
    }

    fn write_file(&self, name: &str, content: &[u8]) -> io::Result<()> {
        std::fs::create_dir_all(&self.folder)?;
        // The file is named like an entry, so that one left by a killed process is evicted in its turn.
        let mut file = tempfile::NamedTempFile::with_suffix_in(".code", &self.folder)?;
        file.write_all(&checksum(name, content))?;
        file.write_all(content)?;
        file.persist(self.folder.join(name))?;
        Ok(())
    }

    fn evict_oldest_entries(&self) -> io::Result<()> {
        let mut entries_by_date = Vec::new();
        for file in self.folder.read_dir()?.flatten() {
            let path = file.path();
            let extension = path.extension().unwrap_or_default();
            if EntryKind::ALL.iter().any(|kind| extension == kind.extension())
                && let Ok(metadata) = file.metadata()
                && let Ok(modified) = metadata.modified()
            {
                entries_by_date.push((modified, path, metadata.len()));
            }
        }
        entries_by_date.sort();
        let mut total_bytes = 0;
        for (_, path, bytes) in entries_by_date.iter().rev() {
            total_bytes += bytes;
            if total_bytes > MAX_TOTAL_BYTES {
                // Another process may have removed it first.
                _ = std::fs::remove_file(path);
            }
        }
        Ok(())
    }
}

/// The checksum covers the name too, so that an entry under another entry's name is refused.
fn checksum(name: &str, content: &[u8]) -> [u8; CHECKSUM_BYTES] {
    Sha256::new().chain_update(name).chain_update(content).finalize().into()
}
