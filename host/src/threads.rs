//! Shares a list of jobs between this thread and one other.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Calls `work` on each of `items`, and returns the results in their order. If no second thread can be
/// started, this one does it all.
pub fn map_on_two_threads<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    if items.len() < 2 {
        return items.iter().map(work).collect();
    }
    let next = AtomicUsize::new(0);
    let work_until_done = || {
        let mut results = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { return results };
            results.push((index, work(item)));
        }
    };
    let mut results = std::thread::scope(|scope| {
        let second_thread = std::thread::Builder::new().spawn_scoped(scope, work_until_done);
        let mut results = work_until_done();
        if let Ok(thread) = second_thread {
            results.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
