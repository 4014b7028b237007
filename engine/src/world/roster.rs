//! A level's actors or items, by id.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

/// A map that is quick to look in, as every hook does many times, and lists only in order of id.
#[derive(Debug, Clone)]
pub struct Roster<K, V> {
    order: BTreeSet<K>,
    things: HashMap<K, Box<V>, foldhash::fast::RandomState>,
}

impl<K, V> Default for Roster<K, V> {
    fn default() -> Self {
        Self { order: BTreeSet::new(), things: HashMap::default() }
    }
}

impl<K: Copy + Ord + Hash, V> Roster<K, V> {
    #[inline]
    pub fn get(&self, id: &K) -> Option<&V> {
        self.things.get(id).map(|it| &**it)
    }

    pub fn contains_key(&self, id: &K) -> bool {
        self.things.contains_key(id)
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    pub fn keys(&self) -> impl DoubleEndedIterator<Item = &K> {
        self.order.iter()
    }

    pub fn values(&self) -> impl DoubleEndedIterator<Item = &V> {
        self.keys().map(|id| &self[id])
    }

    pub(super) fn get_mut(&mut self, id: &K) -> Option<&mut V> {
        self.things.get_mut(id).map(|it| &mut **it)
    }

    /// In no order.
    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.things.values_mut().map(|it| &mut **it)
    }

    pub(super) fn insert(&mut self, id: K, thing: V) -> Option<V> {
        self.order.insert(id);
        self.things.insert(id, Box::new(thing)).map(|it| *it)
    }

    pub(super) fn remove(&mut self, id: &K) -> Option<V> {
        self.order.remove(id);
        self.things.remove(id).map(|it| *it)
    }
}

impl<K: Copy + Ord + Hash, V> std::ops::Index<&K> for Roster<K, V> {
    type Output = V;

    fn index(&self, id: &K) -> &V {
        &self.things[id]
    }
}
