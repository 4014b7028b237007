//! Marks a module with a hash of its sources, so that a stale one can be told without building it.

use sha2::{Digest, Sha256};
use std::path::PathBuf;

const CUSTOM_SECTION_ID: u8 = 0;
const HASH_LENGTH: usize = 32;
/// A section's length is written here as one byte of LEB128, which holds no more than this.
const MAX_SECTION_LENGTH: usize = 127;

/// A WebAssembly custom section that holds a hash of source files. It goes at the end of a module.
///
/// Released modules carry stamps, so the bytes that a set of files gives must never change.
#[derive(Debug, Clone, PartialEq)]
pub struct Stamp {
    section: Vec<u8>,
}

/// How a module compares with a [`Stamp`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Freshness {
    /// It was built from the same sources.
    Fresh,
    /// It was built from other sources.
    Stale,
    /// It does not end with a section of the stamp's name, so something else built it.
    Unstamped,
}

impl Stamp {
    /// Hashes the name and the text of each of `files`. One that cannot be read counts as empty.
    pub fn new(section_name: &'static str, files: &[PathBuf]) -> Self {
        let mut hash = Sha256::new();
        for path in files {
            let name = path.file_name().unwrap_or_default().display();
            // Git may have changed the line endings on checking out.
            let text = std::fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n");
            hash.update(format!("{name} {}\n{text}", text.len()));
        }

        let length = 1 + section_name.len() + HASH_LENGTH;
        assert!(length <= MAX_SECTION_LENGTH, "the name `{section_name}` is too long");
        let mut section = vec![CUSTOM_SECTION_ID, length as u8, section_name.len() as u8];
        section.extend_from_slice(section_name.as_bytes());
        section.extend_from_slice(&hash.finalize());
        Self { section }
    }

    /// The whole section, with its header.
    pub fn as_bytes(&self) -> &[u8] {
        &self.section
    }

    pub fn append_to(&self, module: &mut Vec<u8>) {
        module.extend_from_slice(&self.section);
    }

    pub fn freshness_of(&self, module: &[u8]) -> Freshness {
        let Some(start) = module.len().checked_sub(self.section.len()) else {
            return Freshness::Unstamped;
        };
        let ending = &module[start..];
        let header = &self.section[..self.section.len() - HASH_LENGTH];
        if ending == self.section {
            Freshness::Fresh
        } else if ending.starts_with(header) {
            Freshness::Stale
        } else {
            Freshness::Unstamped
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::source_files;

    /// The stamp of a folder that holds these files, each given as its path and its text.
    fn stamp_of(section_name: &'static str, files: &[(&str, &str)]) -> Stamp {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in files {
            let path = folder.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        Stamp::new(section_name, &source_files(folder.path()))
    }

    #[test]
    fn a_stamp_has_the_bytes_that_the_first_release_wrote() {
        let files = [
            ("src/lib.rs", "fn a() {}\r\n"),
            ("Cargo.toml", "[package]\n"),
            // These three are not sources.
            ("src/.hidden.rs", "hidden"),
            ("target/generated.rs", "generated"),
            ("notes.txt", "notes"),
        ];
        let stamp = stamp_of("shiver.code", &files);
        let hash = stamp.as_bytes().strip_prefix(b"\x00\x2c\x0bshiver.code").unwrap();
        let hex: String = hash.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(hex, "a61b9a025625d84abe00716d7c1968ad7a1930822009d24b4c6e9f16b9ac99a2");
    }

    #[test]
    fn a_module_is_fresh_stale_or_unstamped() {
        let stamp = stamp_of("shiver.code", &[("lib.rs", "old")]);
        let mut module = b"\0asm\x01\0\0\0".to_vec();
        assert_eq!(stamp.freshness_of(&module), Freshness::Unstamped);

        stamp.append_to(&mut module);
        assert_eq!(stamp.freshness_of(&module), Freshness::Fresh);

        let edited = stamp_of("shiver.code", &[("lib.rs", "new")]);
        assert_eq!(edited.freshness_of(&module), Freshness::Stale);

        let other_section = stamp_of("shiver.sources", &[("lib.rs", "old")]);
        assert_eq!(other_section.freshness_of(&module), Freshness::Unstamped);
    }
}
