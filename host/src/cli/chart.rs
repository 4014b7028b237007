//! Draws bar charts in text.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

const MAX_ROWS_BY_KEY: usize = 100;
const MAX_ROWS_BY_SIZE: usize = 10;
const LONGEST_BAR: u128 = 24;

#[derive(Clone, Copy)]
pub enum RowOrder {
    ByKey,
    LargestFirst,
}

/// The lines of a chart with a bar for each of `counts`. If there are `other_counts` to compare
/// with, each is shown beside its bar. A chart with no rows has no lines at all.
pub fn bar_chart<K: Ord + Display>(
    title: &str,
    counts: &BTreeMap<K, u64>,
    other_counts: Option<&BTreeMap<K, u64>>,
    order: RowOrder,
) -> Vec<String> {
    let keys = row_keys(counts, other_counts, order);
    let Some(label_width) = keys.iter().map(|key| key.to_string().chars().count()).max() else {
        return Vec::new();
    };
    let largest = counts.values().copied().max().unwrap_or(0).max(1);
    let count_width = largest.to_string().len();

    let mut lines = vec![format!("\n{title}")];
    for key in keys {
        let label = key.to_string().replace('\n', " ");
        let count = count_of(counts, key);
        let bar_length = (u128::from(count) * LONGEST_BAR).div_ceil(largest.into());
        let bar = "█".repeat(bar_length as usize);

        let mut line = format!("  {label:<label_width$}  {count:>count_width$} {bar}");
        if let Some(other_counts) = other_counts {
            line += &format!("  (was {})", count_of(other_counts, key));
        }
        lines.push(line);
    }
    lines
}

fn row_keys<'a, K: Ord>(
    counts: &'a BTreeMap<K, u64>,
    other_counts: Option<&'a BTreeMap<K, u64>>,
    order: RowOrder,
) -> Vec<&'a K> {
    let mut all_keys: BTreeSet<&K> = counts.keys().collect();
    if let Some(other_counts) = other_counts {
        all_keys.extend(other_counts.keys());
    }

    let mut keys: Vec<&K> = all_keys.into_iter().collect();
    match order {
        RowOrder::ByKey => keys.truncate(MAX_ROWS_BY_KEY),
        RowOrder::LargestFirst => {
            // The sort is stable, so equal counts stay in the order of their keys.
            keys.sort_by_key(|&key| Reverse(count_of(counts, key)));
            keys.truncate(MAX_ROWS_BY_SIZE);
        }
    }
    keys
}

fn count_of<K: Ord>(counts: &BTreeMap<K, u64>, key: &K) -> u64 {
    counts.get(key).copied().unwrap_or(0)
}
