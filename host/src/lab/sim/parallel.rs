//! Shares a range of seeds among threads, each of which has a sandbox of its own.

use super::seed_result::SeedResult;
use crate::content::Content;
use crate::diagnostic::{Diagnostic, Result};
use crate::game::Library;
use crate::lab::seeds::SeedRange;
use crate::loader::sandboxed_library;
use crate::patience::interrupt;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

/// Mods run on these threads, so the size of their stacks must not depend on the platform.
const STACK_BYTES: usize = 16 << 20;

/// Hands out each seed once, to whichever thread asks next.
struct SeedQueue<'a> {
    seeds: &'a SeedRange,
    taken: AtomicU64,
}

impl SeedQueue<'_> {
    fn take(&self) -> Option<u64> {
        // Even an interrupted sweep has one run to report on.
        if interrupt::has_come() && self.taken.load(Ordering::Relaxed) > 0 {
            return None;
        }
        let index = self.taken.fetch_add(1, Ordering::Relaxed);
        if index < self.seeds.count() { Some(self.seeds.first() + index) } else { None }
    }

    fn cancel_the_rest(&self) {
        self.taken.store(self.seeds.count(), Ordering::Relaxed);
    }
}

struct SeedAttempt {
    seed: u64,
    result: Result<SeedResult>,
}

/// Calls `play` for each of `seeds` on up to `jobs` threads, each with its own library of
/// `content`. The results are in the order of their seeds. After an interrupt, they stop short.
pub fn play_in_parallel(
    content: &Content,
    cache: Option<&Path>,
    seeds: &SeedRange,
    jobs: usize,
    play: &(dyn Fn(&Library, u64) -> Result<SeedResult> + Sync),
) -> Result<Vec<SeedResult>> {
    let queue = SeedQueue { seeds, taken: AtomicU64::new(0) };
    let worker = || {
        let library = sandboxed_library(content.clone(), cache)?;
        let mut attempts = Vec::new();
        while let Some(seed) = queue.take() {
            let result = play(&library, seed);
            if result.is_err() {
                queue.cancel_the_rest();
            }
            attempts.push(SeedAttempt { seed, result });
        }
        Ok(attempts)
    };
    let mut attempts = run_workers(seeds.count().min(jobs as u64), &worker)?;
    attempts.sort_by_key(|attempt| attempt.seed);

    let mut results = Vec::with_capacity(attempts.len());
    for SeedAttempt { seed, result } in attempts {
        match result {
            Ok(result) => results.push(result),
            Err(mut error) => {
                let context = Diagnostic::error(format!("seed {seed} could not be played"));
                error.problems.insert(0, context);
                return Err(error);
            }
        }
    }
    Ok(results)
}

/// Runs `worker` on `count` threads, and gathers their attempts.
fn run_workers(
    count: u64,
    worker: &(dyn Fn() -> Result<Vec<SeedAttempt>> + Sync),
) -> Result<Vec<SeedAttempt>> {
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for _ in 0..count {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            threads.push(builder.spawn_scoped(scope, worker).map_err(|error| {
                Diagnostic::error(format!("cannot start a thread: {error}")).hint("lower --jobs")
            })?);
        }

        let mut attempts = Vec::new();
        let mut last_error = None;
        for thread in threads {
            match thread.join() {
                Ok(Ok(more)) => attempts.extend(more),
                Ok(Err(error)) => last_error = Some(error),
                Err(panic) => std::panic::resume_unwind(panic),
            }
        }

        // Under a limit on address space, only some threads may have room for a sandbox. Those play
        // all the seeds, so it is an error only if no thread had room.
        match last_error {
            Some(error) if attempts.is_empty() => Err(error),
            _ => Ok(attempts),
        }
    })
}
