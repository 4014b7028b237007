//! Draws scenes in a terminal, fed by one channel of input. It has no game logic.

mod colors;
mod draw;
mod input;
mod terminal;

use crate::content::Death;
use crate::diagnostic::{Diagnostic, Result};
use crate::game::{Game, Inside};
use crate::scene::{Chore, Key, Leaving, Response, Stack, Viewer};
use crate::world::Outcome;
use input::Input;
use std::io::IsTerminal;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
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
    sender: Sender<Input>,
}

/// Whoever keeps the files and the mods while a game is played.
pub trait Keeper {
    fn is_watching(&self) -> bool;
    /// The installed mods, each with whether it is enabled.
    fn installed(&self) -> Vec<(String, bool)>;
    fn new_run(&self, last: &Game) -> Result<Game>;
    /// Loads the mods again. On an error the game is as it was, as it is for a chore.
    fn reload(&mut self, game: &mut Game) -> Result<()>;
    /// Does `chore`, and returns a word on it for the player.
    fn see_to(&mut self, chore: Chore, game: &mut Game) -> Result<String>;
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

    /// Plays until the player leaves, and returns the last run.
    pub fn play(&mut self, mut game: Game, keeper: &mut dyn Keeper) -> Result<Game> {
        let mut stack = Stack::new(&game, keeper.is_watching());
        take_in(Ok(String::new()), &mut stack, &game, keeper);
        loop {
            self.screen.draw(|width, height| stack.scene(&game, width, height)).map_err(failed)?;
            let mut response = match self.wait(stack.clear_flashes().then_some(FLASH))? {
                Next::Key(key) => stack.press(key, &game),
                Next::Reload(built) => {
                    let reloaded =
                        built.map_err(Into::into).and_then(|()| keeper.reload(&mut game));
                    let word = "Reloaded. Press \\ to play the last turn again.";
                    take_in(reloaded.map(|()| word.into()), &mut stack, &game, keeper);
                    Response::Draw
                }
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
            let done = match response {
                Response::Exit => return Ok(game),
                Response::Chore(chore) => keeper.see_to(chore, &mut game),
                Response::NewRun => {
                    let (last_words, exp) =
                        (game.world().last_words.clone(), game.summary().player.exp);
                    game = keeper.new_run(&game)?;
                    stack = Stack::new(&game, keeper.is_watching());
                    Ok(format!("{last_words} That run gained {exp} exp; this is a new one."))
                }
                _ => continue,
            };
            take_in(done, &mut stack, &game, keeper);
        }
    }
}

/// Shows what came of something that may have changed the game or its mods.
fn take_in(done: Result<String>, stack: &mut Stack, game: &Game, keeper: &dyn Keeper) {
    match done {
        Err(error) => stack.show_trouble(&error),
        Ok(word) => {
            stack.refresh(game);
            stack.installed = keeper.installed();
            let warnings =
                game.diagnostics().iter().chain(&stack.keys().clashes).map(Diagnostic::brief);
            warnings
                .chain([word])
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|line| stack.notify(line));
        }
    }
}
