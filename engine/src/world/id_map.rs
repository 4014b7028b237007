//! The map that holds a level's actors or items by id.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

/// A hash map that can be read only in order of id.
///
/// Every hook looks up many ids, so that has to be quick. The order of a hash table must never
/// reach a command's outcome, so the ids are also kept sorted.
#[derive(Debug, Clone)]
pub struct IdMap<K, V> {
    sorted_ids: BTreeSet<K>,
    by_id: HashMap<K, Box<V>, foldhash::fast::RandomState>,
}

impl<K, V> Default for IdMap<K, V> {
    fn default() -> Self {
        Self { sorted_ids: BTreeSet::new(), by_id: HashMap::default() }
    }
}

impl<K: Copy + Ord + Hash, V> IdMap<K, V> {
    #[inline]
    pub fn get(&self, id: &K) -> Option<&V> {
        self.by_id.get(id).map(Box::as_ref)
    }

    pub fn contains_key(&self, id: &K) -> bool {
        self.by_id.contains_key(id)
    }

    pub fn len(&self) -> usize {
        self.sorted_ids.len()
    }

    pub fn keys(&self) -> impl DoubleEndedIterator<Item = &K> {
        self.sorted_ids.iter()
    }

    pub fn values(&self) -> impl DoubleEndedIterator<Item = &V> {
        self.keys().map(|id| &self[id])
    }

    pub(super) fn get_mut(&mut self, id: &K) -> Option<&mut V> {
        self.by_id.get_mut(id).map(Box::as_mut)
    }

    /// Every value, in the order of the hash table. The caller must not depend on that order.
    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.by_id.values_mut().map(Box::as_mut)
    }

    pub(super) fn insert(&mut self, id: K, value: V) -> Option<V> {
        self.sorted_ids.insert(id);
        self.by_id.insert(id, Box::new(value)).map(|replaced| *replaced)
    }

    pub(super) fn remove(&mut self, id: &K) -> Option<V> {
        self.sorted_ids.remove(id);
        self.by_id.remove(id).map(|removed| *removed)
    }
}

impl<K: Copy + Ord + Hash, V> std::ops::Index<&K> for IdMap<K, V> {
    type Output = V;

    fn index(&self, id: &K) -> &V {
        &self.by_id[id]
    }
}
