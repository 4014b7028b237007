//! Mods' state, and how much of it each has.

use super::StateKey;
use std::collections::BTreeMap;

/// Every piece of state. None is empty.
#[derive(Debug, Clone, Default)]
pub struct Stored {
    pieces: BTreeMap<StateKey, Vec<u8>>,
    sizes: BTreeMap<String, usize>,
}

impl Stored {
    /// The most that one mod's pieces come to, each counted by [`Self::size`].
    pub const BYTES: usize = 16 << 20;

    /// What a piece counts for, with something for its key.
    pub fn size(value: &[u8]) -> usize {
        if value.is_empty() { 0 } else { value.len() + 64 }
    }

    pub fn size_of_mod(&self, owner: &str) -> usize {
        self.sizes.get(owner).copied().unwrap_or(0)
    }

    /// An empty value forgets the piece.
    pub(super) fn set(&mut self, key: &StateKey, value: Vec<u8>) {
        let (owner, added) = (key.name.owner(), Self::size(&value));
        let old = match added {
            0 => self.pieces.remove(key),
            _ => self.pieces.insert(key.clone(), value),
        };
        let removed = old.map_or(0, |old| Self::size(&old));
        match self.sizes.get_mut(owner) {
            Some(size) => *size = *size + added - removed,
            None => _ = self.sizes.insert(owner.into(), added),
        }
    }
}

impl std::ops::Deref for Stored {
    type Target = BTreeMap<StateKey, Vec<u8>>;

    fn deref(&self) -> &Self::Target {
        &self.pieces
    }
}
