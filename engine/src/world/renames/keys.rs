//! Renames the keys of a map without losing an entry.

use std::collections::BTreeMap;

/// Moves each entry of `map` to the key that `new_key` gives it. An entry whose new key is taken
/// keeps its old one, so that it is still there if the rename is undone.
pub fn rename_keys<K: Ord + Clone, V>(map: &mut BTreeMap<K, V>, new_key: impl Fn(&K) -> K) {
    // Each value is held with its old key.
    let mut renamed: BTreeMap<K, (K, V)> = BTreeMap::new();
    for (old_key, value) in std::mem::take(map) {
        let wanted = new_key(&old_key);
        let key = if renamed.contains_key(&wanted) { old_key.clone() } else { wanted };
        // An entry has the first right to its old key, so one that has moved there goes back.
        let mut displaced = renamed.insert(key, (old_key, value));
        while let Some((old_key, value)) = displaced {
            displaced = renamed.insert(old_key.clone(), (old_key, value));
        }
    }
    for (key, (_, value)) in renamed {
        map.insert(key, value);
    }
}
