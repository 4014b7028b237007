//! Keeps the distance maps that were most recently asked for.

use super::Gait;
use crate::geometry::DistanceMap;
use crate::{Pos, Rect};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

const MAX_CACHED_MAPS: usize = 8;

/// Everything but the terrain that a distance map depends on.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct DistanceMapKey {
    pub goals: Vec<Pos>,
    /// Whether the map leads away from the goals, and not towards them.
    pub away: bool,
    pub gait: Gait,
    pub bounds: Rect,
}

#[derive(Debug, Clone)]
struct CachedMap {
    key: DistanceMapKey,
    map: Arc<DistanceMap>,
}

/// The distance maps that were most recently asked for, newest first.
///
/// Whoever owns the terrain must clear it whenever the cost of a cell changes. A hook pays the same
/// fuel whether or not its map was cached.
#[derive(Debug, Clone, Default)]
pub struct DistanceMapCache(RefCell<VecDeque<CachedMap>>);

impl DistanceMapCache {
    /// Forgets every map.
    pub fn clear(&mut self) {
        self.0.get_mut().clear();
    }

    /// Returns the map for `key`, and calls `compute` if it is not cached. The cache is not
    /// borrowed while `compute` runs, so that may use it too.
    pub(super) fn get_or_compute(
        &self,
        key: DistanceMapKey,
        compute: impl FnOnce() -> DistanceMap,
    ) -> Arc<DistanceMap> {
        let entry = match self.remove(&key) {
            Some(entry) => entry,
            None => CachedMap { key, map: Arc::new(compute()) },
        };
        let map = Arc::clone(&entry.map);
        let mut entries = self.0.borrow_mut();
        entries.truncate(MAX_CACHED_MAPS - 1);
        entries.push_front(entry);
        map
    }

    fn remove(&self, key: &DistanceMapKey) -> Option<CachedMap> {
        let mut entries = self.0.borrow_mut();
        let index = entries.iter().position(|entry| entry.key == *key)?;
        entries.remove(index)
    }
}
