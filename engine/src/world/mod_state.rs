//! The state that the host keeps for mods' code, and how much of it each mod has.

use super::renames::rename_keys;
use shiver_sdk::{Id, Scope, record};
use std::collections::BTreeMap;

/// What each piece of state is charged for its key, in bytes.
const KEY_BYTES: usize = 64;

record! {
    /// Where a piece of a mod's state is kept.
    #[derive(Eq, PartialOrd, Ord)]
    pub struct StateKey {
        pub scope: Scope,
        /// The level, for a scope that is part of one.
        pub level: Option<Id>,
        /// The piece's name, as `mod:name`.
        pub name: Id,
    }
}

/// Every piece of every mod's state. No piece is empty.
#[derive(Debug, Clone, Default)]
pub struct ModState {
    pieces: BTreeMap<StateKey, Vec<u8>>,
    size_by_mod: BTreeMap<String, usize>,
}

impl ModState {
    /// The most that one mod's pieces may add up to, each counted by [`Self::size`].
    pub const MAX_BYTES_PER_MOD: usize = 16 << 20;
    /// The most of that which may be in its profile, since every save starts with a copy of that.
    pub const MAX_PROFILE_BYTES_PER_MOD: usize = 1 << 20;
    pub const MAX_BYTES_PER_PIECE: usize = 64 << 10;

    /// How many bytes a piece with this value counts for, including its key.
    pub fn size(value: &[u8]) -> usize {
        if value.is_empty() { 0 } else { value.len() + KEY_BYTES }
    }

    pub fn size_of_mod(&self, owner: &str) -> usize {
        self.size_by_mod.get(owner).copied().unwrap_or(0)
    }

    /// Replaces the piece at `key`. An empty value removes it.
    pub(super) fn set(&mut self, key: &StateKey, value: Vec<u8>) {
        let added = Self::size(&value);
        let old_value = if value.is_empty() {
            self.pieces.remove(key)
        } else {
            self.pieces.insert(key.clone(), value)
        };
        let removed = old_value.as_deref().map_or(0, Self::size);

        // The `entry` method would allocate the mod's name on every call.
        let owner = key.name.owner();
        if let Some(size) = self.size_by_mod.get_mut(owner) {
            *size = *size + added - removed;
        } else {
            self.size_by_mod.insert(owner.into(), added);
        }
    }

    /// Moves each piece to its new key, unless another piece is there.
    pub(super) fn rename(&mut self, new_key: impl Fn(&StateKey) -> StateKey) {
        let mut pieces = std::mem::take(self).pieces;
        rename_keys(&mut pieces, new_key);
        for (key, value) in pieces {
            self.set(&key, value);
        }
    }

    /// Every piece that belongs to `scope`, in order of name.
    pub fn in_scope(&self, scope: Scope) -> impl Iterator<Item = (&StateKey, &Vec<u8>)> {
        // Keys are sorted by scope first, so the keys of one scope lie together.
        let first_key = StateKey { scope, ..StateKey::default() };
        self.pieces.range(first_key..).take_while(move |(key, _)| key.scope == scope)
    }

    /// Removes every piece that belongs to `scope`.
    pub(super) fn remove_scope(&mut self, scope: Scope) {
        let keys: Vec<StateKey> = self.in_scope(scope).map(|(key, _)| key.clone()).collect();
        for key in &keys {
            self.set(key, Vec::new());
        }
    }
}

impl std::ops::Deref for ModState {
    type Target = BTreeMap<StateKey, Vec<u8>>;

    fn deref(&self) -> &Self::Target {
        &self.pieces
    }
}
