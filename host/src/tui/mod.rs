//! Draws scenes in a terminal, fed by one channel of input. It has no game logic.

mod changes;
mod colors;
mod draw;
mod input;
mod terminal;

use crate::diagnostic::{Diagnostic, Result};
use crate::scene::{App, Key, Leaving, Viewer};
use input::Input;
use std::io::IsTerminal;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;
use terminal::Screen;

pub fn has_terminal() -> bool {
    std::io::stdin().is_terminal() && std::io::stdout().is_terminal()
}

/// Fails unless there is a terminal to play in.
pub fn require_terminal() -> Result<(), Diagnostic> {
    if has_terminal() {
        return Ok(());
    }
    Err(Diagnostic::error("`play` needs a terminal, and this is not one")
        .hint("to play without one, use `shiver run`, as in `shiver run --keys dd. --json`"))
}

/// The terminal, for as long as Shiver has it.
pub struct Tui {
    screen: Screen,
    inputs: Receiver<Input>,
    sender: Sender<Input>,
}

/// What came while waiting.
enum Next {
    Key(Key),
    /// Only the need to draw again.
    Nothing,
    TimeIsUp,
    Reload(Result<(), Diagnostic>),
    Leave,
}

fn failed(error: std::io::Error) -> Diagnostic {
    Diagnostic::error(format!("the terminal failed: {error}"))
}

impl Tui {
    pub fn open() -> Result<Self, Diagnostic> {
        let (sender, inputs) = channel();
        input::listen(sender.clone()).map_err(failed)?;
        Ok(Self { screen: Screen::enter().map_err(failed)?, inputs, sender })
    }

    /// What tells it that a watched mod has changed, and returns false once it is closed.
    pub fn reloader(&self) -> impl Fn(Result<(), Diagnostic>) -> bool + Send + use<> {
        let sender = self.sender.clone();
        move |built| sender.send(Input::Reload(built)).is_ok()
    }

    fn wait(&mut self, at_most: Option<Duration>) -> Result<Next, Diagnostic> {
        let input = match at_most {
            Some(time) => self.inputs.recv_timeout(time),
            None => self.inputs.recv().map_err(Into::into),
        };
        Ok(match input {
            Ok(Input::Key(key)) => Next::Key(key),
            Ok(Input::Click(place)) => {
                self.screen.shown.click(place).map_or(Next::Nothing, Next::Key)
            }
            Ok(Input::Point(place)) => Next::Key(Key::Hover(self.screen.shown.cell_at(place))),
            Ok(Input::Redraw) => Next::Nothing,
            Ok(Input::Reload(built)) => Next::Reload(built),
            Ok(Input::Suspend) => self.screen.suspend().map(|()| Next::Nothing).map_err(failed)?,
            Err(RecvTimeoutError::Timeout) => Next::TimeIsUp,
            Ok(Input::Leave) | Err(RecvTimeoutError::Disconnected) => Next::Leave,
        })
    }

    /// Shows a recording until its viewer is left.
    pub fn view(&mut self, viewer: &mut Viewer) -> Result<Leaving, Diagnostic> {
        loop {
            self.screen.draw(|width, height| viewer.scene(width, height)).map_err(failed)?;
            match self.wait(viewer.pace())? {
                Next::Key(key) => match viewer.press(key) {
                    Some(leaving) => return Ok(leaving),
                    None => continue,
                },
                Next::TimeIsUp => viewer.tick(),
                Next::Nothing | Next::Reload(_) => {}
                Next::Leave => return Ok(Leaving::Exit),
            }
        }
    }

    /// Plays until the player leaves.
    pub fn play(&mut self, app: &mut App) -> Result<()> {
        self.screen.report_mouse(app.wants_mouse()).map_err(failed)?;
        while !app.is_over {
            self.screen.draw(|width, height| app.scene(width, height)).map_err(failed)?;
            match self.wait(app.pace())? {
                Next::Key(key) => app.press(key)?,
                Next::Reload(built) => app.reload(built),
                Next::TimeIsUp => app.tick()?,
                Next::Nothing => {}
                Next::Leave => break,
            }
        }
        Ok(())
    }
}
