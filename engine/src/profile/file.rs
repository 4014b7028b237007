//! A profile, and the JSON in which it is kept.

use crate::content::Definitions;
use crate::diagnostic::Diagnostic;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use shiver_sdk::Id;
use std::collections::BTreeMap;

const FORMAT: u32 = 1;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Profile {
    /// Each mod's part, by the mod's id. It stays when the mod is removed.
    pub(super) mods: BTreeMap<Id, ModProfile>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ModProfile {
    pub state_version: u32,
    /// Each piece by its bare name.
    pub pieces: BTreeMap<Id, Piece>,
    /// For each run that has written here, the number of its last write that has been merged.
    pub merged: BTreeMap<u64, u64>,
}

/// CBOR, which is written in base 64.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Piece(pub Vec<u8>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ProfileFile {
    format: u32,
    mods: BTreeMap<Id, ModProfile>,
}

/// The one field that every format has.
#[derive(Deserialize)]
struct FormatOnly {
    format: u32,
}

impl Profile {
    /// Reads the text of a profile. `name` is what errors call it.
    pub fn parse(text: &str, name: &str) -> Result<Self, Diagnostic> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let damaged = |error: serde_json::Error| {
            Diagnostic::error(format!("{name} is not a profile: {error}"))
                .hint("correct it, or move it away to start an empty one")
        };
        let FormatOnly { format } = serde_json::from_str(text).map_err(damaged)?;
        if format != FORMAT {
            return Err(Diagnostic::error(format!("{name} is a profile of format {format}"))
                .hint("a later version of Shiver wrote it, so use that one"));
        }
        let ProfileFile { mods, .. } = serde_json::from_str(text).map_err(damaged)?;
        Ok(Self { mods })
    }

    pub fn to_text(&self) -> String {
        let file = ProfileFile { format: FORMAT, mods: self.mods.clone() };
        serde_json::to_string_pretty(&file).unwrap_or_default() + "\n"
    }

    /// Puts in the piece `name`, which is written `mod:name`, in the format that its mod has in
    /// `defs`. Whatever that mod has here in another format is dropped.
    pub fn insert(&mut self, name: &Id, value: Vec<u8>, defs: &Definitions) {
        let state_version = defs.mod_info(name.owner()).map_or(0, |info| info.state_version);
        let part = self.mods.entry(name.owner().into()).or_default();
        if part.state_version != state_version {
            *part = ModProfile { state_version, ..ModProfile::default() };
        }
        part.pieces.insert(name.name().into(), Piece(value));
    }

    /// Puts in every piece of `other`. Whatever a mod has here in another format is dropped.
    pub fn lay_over(&mut self, other: Self) {
        for (id, new) in other.mods {
            match self.mods.get_mut(&id) {
                Some(old) if old.state_version == new.state_version => {
                    old.pieces.extend(new.pieces)
                }
                _ => _ = self.mods.insert(id, new),
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.mods.is_empty()
    }
}

/// The bytes that a mod would store for `value`.
pub fn piece_of(value: &serde_json::Value) -> Vec<u8> {
    cbor4ii::serde::to_vec(Vec::new(), value).unwrap_or_default()
}

impl Serialize for Piece {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Piece {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = STANDARD.decode(String::deserialize(deserializer)?);
        bytes.map(Self).map_err(serde::de::Error::custom)
    }
}
