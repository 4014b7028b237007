//! The line at the foot of the screen that says what the game is waiting for, and the way out meanwhile.

use super::terminal::restore_terminal;
use crate::patience::waiting::{Wait, Watcher};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute};
use std::io::{self, Write, stderr, stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A turn gets this long to end before a player who has asked to leave goes without it.
const GRACE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
enum LineState {
    /// The game's thread has the screen.
    Forbidden,
    Allowed,
    Drawn,
}

pub struct WaitLine {
    watcher: Watcher,
    state: Arc<Mutex<LineState>>,
}

impl WaitLine {
    /// `wants_to_leave` becomes true when the player asks to.
    pub fn new(wants_to_leave: Arc<AtomicBool>) -> io::Result<Self> {
        let state = Arc::new(Mutex::new(LineState::Forbidden));
        let shared_state = state.clone();
        let watcher = Watcher::start(move |wait| {
            let mut state = lock(&shared_state);
            if *state == LineState::Forbidden {
                return;
            }
            if wait.time >= GRACE && wants_to_leave.load(Ordering::Relaxed) {
                leave(&wait);
            }
            *state = LineState::Drawn;
            // The game's thread finds out for itself if the terminal has gone.
            _ = draw(&wait);
        })?;
        Ok(Self { watcher, state })
    }

    /// Does `job`, and returns its result and whether the line was drawn over the screen.
    pub fn during<T>(&self, job: impl FnOnce() -> T) -> (T, bool) {
        *lock(&self.state) = LineState::Allowed;
        let result = self.watcher.during(job);
        let last_state = std::mem::replace(&mut *lock(&self.state), LineState::Forbidden);
        (result, last_state == LineState::Drawn)
    }
}

fn lock(state: &Mutex<LineState>) -> MutexGuard<'_, LineState> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

fn draw(wait: &Wait) -> io::Result<()> {
    let (width, height) = terminal::size()?;
    // An id is ASCII, so the line has one column for each byte.
    let mut line = format!(" {wait} Ctrl-C leaves, and loses no turn. ");
    line.truncate(usize::from(width).saturating_sub(1));
    let foot = cursor::MoveTo(0, height.saturating_sub(1));
    execute!(stdout(), foot, Clear(ClearType::CurrentLine), SetAttribute(Attribute::Reverse))?;
    stdout().write_all(line.as_bytes())?;
    execute!(stdout(), SetAttribute(Attribute::Reset))
}

/// Nothing can stop a turn half way, so this ends the process. A turn is saved before it is drawn, and a
/// save outlasts being stopped at any moment.
fn leave(wait: &Wait) -> ! {
    restore_terminal();
    _ = writeln!(stderr(), "{wait} You left, and every turn that you saw is saved.");
    std::process::exit(0)
}
