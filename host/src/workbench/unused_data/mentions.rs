//! Finds which names a mod's code and its scenarios may use, by the words that they hold.

use super::checked_mod::CheckedMod;
use crate::content::Code;
use crate::disk::{files_under, read_source};
use crate::workbench::language::code_files;
use shiver_sdk::Id;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The query by which code lists definitions without naming any.
const LISTING_QUERY: &str = "definitions";

/// The names of the checked mod's definitions that something besides data may use.
#[derive(Default)]
pub struct Mentions {
    words: BTreeSet<String>,
    /// Whether some code may use any of them, for all that can be told.
    is_open_ended: bool,
}

impl Mentions {
    /// What the code of the mod in `folder`, or of any other mod, may use.
    pub fn in_code(checked: &CheckedMod, folder: &Path) -> Self {
        let mut mentions = Self::default();
        mentions.add_words(&code_files(folder));
        for module in &checked.content.modules {
            if let Code::Scripts(scripts) = &module.code
                && module.owner == *checked.id
            {
                for source in scripts.values() {
                    mentions.add_words_of(&source.text);
                }
            }
        }
        mentions.is_open_ended = mentions.words.contains(LISTING_QUERY);

        // A module cannot be read for its words, but another mod's must name this one to use it.
        let prefix = format!("{}:", checked.id);
        for module in &checked.content.modules {
            mentions.is_open_ended |= match &module.code {
                _ if module.owner == *checked.id => mentions.words.is_empty(),
                Code::Module(bytes) => {
                    bytes.windows(prefix.len()).any(|bytes| bytes == prefix.as_bytes())
                }
                Code::Scripts(scripts) => {
                    scripts.values().any(|source| source.text.contains(&prefix))
                }
            };
        }
        mentions
    }

    /// Adds what the scenarios of the mod in `folder` may use.
    pub fn add_scenarios(&mut self, folder: &Path) {
        self.add_words(&files_under(&folder.join("tests"), "toml").unwrap_or_default());
    }

    pub fn includes(&self, id: &Id) -> bool {
        self.is_open_ended || self.words.contains(id.name())
    }

    fn add_words(&mut self, files: &[PathBuf]) {
        for source in files.iter().filter_map(|path| read_source(path).ok()) {
            self.add_words_of(&source.text);
        }
    }

    fn add_words_of(&mut self, text: &str) {
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        self.words.extend(text.split(|c| !is_in_name(c)).map(String::from));
    }
}
