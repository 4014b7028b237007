//! Draws scenes in a terminal, fed by one channel of input. It has no game logic.

mod colors;
mod draw;
mod input;
mod terminal;

use crate::content::Death;
use crate::diagnostic::{Diagnostic, Result};
use crate::game::{Game, Inside};
use crate::scene::{Key, Leaving, Response, Stack, Viewer};
use crate::world::Outcome;
use input::Input;
use std::io::IsTerminal;
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;
use terminal::Screen;

/// How long a missile or a blast stays on the map.
const FLASH: Duration = Duration::from_millis(120);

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
}

/// What came while waiting.
enum Next {
    Key(Key),
    /// Only the need to draw again.
    Nothing,
    TimeIsUp,
    Leave,
}

fn failed(error: std::io::Error) -> Diagnostic {
    Diagnostic::error(format!("the terminal failed: {error}"))
}

impl Tui {
    pub fn open() -> Result<Self, Diagnostic> {
        let inputs = input::listen().map_err(failed)?;
        Ok(Self { screen: Screen::enter().map_err(failed)?, inputs })
    }

    fn wait(&mut self, at_most: Option<Duration>) -> Result<Next, Diagnostic> {
        let input = match at_most {
            Some(time) => self.inputs.recv_timeout(time),
            None => self.inputs.recv().map_err(Into::into),
        };
        Ok(match input {
            Ok(Input::Key(key)) => Next::Key(key),
            Ok(Input::Redraw) => Next::Nothing,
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
                Next::Nothing => {}
                Next::Leave => return Ok(Leaving::Exit),
            }
        }
    }

    /// Plays until the player leaves, and returns the last run. `new_run` starts the next, and bug
    /// reports go into `reports`.
    pub fn play(
        &mut self,
        mut game: Game,
        new_run: &dyn Fn(&Game) -> Result<Game>,
        reports: &Path,
    ) -> Result<Game> {
        let mut stack = Stack::new(&game);
        let warnings =
            game.diagnostics().iter().chain(&stack.keys().clashes).map(Diagnostic::brief);
        warnings.collect::<Vec<_>>().into_iter().for_each(|warning| stack.notify(warning));
        loop {
            self.screen.draw(|width, height| stack.scene(&game, width, height)).map_err(failed)?;
            let mut response = match self.wait(stack.clear_flashes().then_some(FLASH))? {
                Next::Key(key) => stack.press(key, &game),
                Next::Nothing | Next::TimeIsUp => Response::Draw,
                Next::Leave => Response::Exit,
            };
            while let Response::Play(command) = response {
                let played = game.obey(command.clone())?;
                stack.played(&game, &command, &played);
                let restarts = game.world().outcome == Outcome::Dead
                    && game.world().game.death == Death::Restart;
                response = if restarts { Response::NewRun } else { stack.go_on(&game) };
            }
            match response {
                Response::Exit => return Ok(game),
                Response::Report(note) => stack.notify(match game.report(&note, reports) {
                    Ok(path) => format!("The file to send is {}", path.display()),
                    Err(problem) => problem.brief(),
                }),
                Response::NewRun => {
                    let (last_words, exp) =
                        (game.world().last_words.clone(), game.summary().player.exp);
                    game = new_run(&game)?;
                    stack = Stack::new(&game);
                    stack.notify(format!(
                        "{last_words} That run gained {exp} exp; this is a new one."
                    ));
                }
                _ => {}
            }
        }
    }
}
