//! Finds out, from another thread, what a player is waiting for while the game's thread is busy.

use shiver_sdk::Id;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fmt, io, thread};

/// How often the watcher looks at what is being done.
const SAMPLE_TIME: Duration = Duration::from_millis(100);
/// A shorter wait than this is not reported.
const NOTICEABLE_WAIT: Duration = Duration::from_millis(500);

/// Until there is a watcher nothing is noted, so that the threads of `sim` share no lock.
static IS_WATCHED: AtomicBool = AtomicBool::new(false);
static LATEST_WORK: Mutex<Work> = Mutex::new(Work::Game);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    /// No mod's code has run yet.
    Game,
    /// The code of this mod is running, or what it asked for is being done.
    Running(Id),
    /// What has this name is being compiled.
    Compiling(String),
}

/// Notes what is being done from now on.
pub fn note(work: impl FnOnce() -> Work) {
    if IS_WATCHED.load(Ordering::Relaxed) {
        *latest_work() = work();
    }
}

fn latest_work() -> MutexGuard<'static, Work> {
    LATEST_WORK.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A wait that is still going on.
pub struct Wait {
    pub time: Duration,
    /// What most of it has gone on.
    pub work: Work,
}

impl fmt::Display for Wait {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.work {
            Work::Game => write!(out, "Working")?,
            Work::Running(owner) => write!(out, "Waiting for the mod `{owner}`")?,
            Work::Compiling(name) => write!(out, "Compiling {name}")?,
        }
        write!(out, ": {} s.", self.time.as_secs())
    }
}

/// A thread that reports long waits. It sleeps while there is none.
pub struct Watcher {
    /// Each wait is a channel on which nothing is sent, and which closes when the wait is over.
    waits: Sender<Receiver<()>>,
}

impl Watcher {
    /// `report` is called ten times a second during a noticeable wait, and may be called once more
    /// just after it.
    pub fn start(mut report: impl FnMut(Wait) + Send + 'static) -> io::Result<Self> {
        IS_WATCHED.store(true, Ordering::Relaxed);
        let (waits, new_waits) = channel();
        thread::Builder::new().spawn(move || {
            for end in new_waits {
                watch_until(&end, &mut report);
            }
        })?;
        Ok(Self { waits })
    }

    /// Does `job`, for which the player has to wait.
    pub fn during<T>(&self, job: impl FnOnce() -> T) -> T {
        note(|| Work::Game);
        let (_until_the_end, end) = channel();
        _ = self.waits.send(end);
        job()
    }
}

fn watch_until(end: &Receiver<()>, report: &mut impl FnMut(Wait)) {
    let started = Instant::now();
    let mut samples: BTreeMap<Work, u32> = BTreeMap::new();
    while end.recv_timeout(SAMPLE_TIME) == Err(RecvTimeoutError::Timeout) {
        *samples.entry(latest_work().clone()).or_default() += 1;
        if started.elapsed() >= NOTICEABLE_WAIT
            && let Some((work, _)) = samples.iter().max_by_key(|(_, count)| **count)
        {
            report(Wait { time: started.elapsed(), work: work.clone() });
        }
    }
}
