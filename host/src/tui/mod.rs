//! Draws scenes in a terminal, fed by one channel of input. It has no game logic.

mod colors;
mod draw;
mod input;
mod terminal;

use crate::content::Death;
use crate::diagnostic::{Diagnostic, Result};
use crate::game::{Game, Inside};
use crate::scene::{Response, Stack};
use crate::world::Outcome;
use input::Input;
use std::io::IsTerminal;
use std::time::Duration;
use terminal::Screen;

/// How long a missile or a blast stays on the map.
const FLASH: Duration = Duration::from_millis(120);

/// Fails unless there is a terminal to play in.
pub fn require_terminal() -> Result<(), Diagnostic> {
    if std::io::stdin().is_terminal() && std::io::stdout().is_terminal() {
        return Ok(());
    }
    Err(Diagnostic::error("`play` needs a terminal, and this is not one")
        .hint("to play without one, use `shiver run`, as in `shiver run --keys dd. --json`"))
}

/// Plays until the player leaves, and returns the last run. `new_run` starts the next.
pub fn play(mut game: Game, new_run: &dyn Fn(&Game) -> Result<Game>) -> Result<Game> {
    let failed = |error: std::io::Error| Diagnostic::error(format!("the terminal failed: {error}"));
    let inputs = input::listen().map_err(failed)?;
    let mut screen = Screen::enter().map_err(failed)?;
    let mut stack = Stack::new(&game);
    let warnings = game
        .diagnostics()
        .iter()
        .chain(&stack.keys().clashes)
        .map(Diagnostic::brief)
        .collect::<Vec<_>>();
    warnings.into_iter().for_each(|warning| stack.notify(&*shiver_sdk::Text::clipped(&warning)));
    loop {
        screen.draw(|width, height| stack.scene(&game, width, height)).map_err(failed)?;
        let input = if stack.clear_flashes() {
            inputs.recv_timeout(FLASH).unwrap_or(Input::Redraw)
        } else {
            inputs.recv().unwrap_or(Input::Leave)
        };
        let mut response = match input {
            Input::Key(key) => stack.press(key, &game),
            Input::Redraw => Response::Draw,
            Input::Suspend => screen.suspend().map(|()| Response::Draw).map_err(failed)?,
            Input::Leave => Response::Exit,
        };
        while let Response::Play(command) = response {
            let played = game.obey(command.clone())?;
            stack.played(&game, &command, &played);
            let restarts =
                game.world().outcome == Outcome::Dead && game.world().game.death == Death::Restart;
            response = if restarts { Response::NewRun } else { stack.go_on(&game) };
        }
        match response {
            Response::Exit => return Ok(game),
            Response::NewRun => {
                let (last_words, exp) =
                    (game.world().last_words.clone(), game.summary().player.exp);
                game = new_run(&game)?;
                stack = Stack::new(&game);
                stack.notify(format!("{last_words} That run gained {exp} exp; this is a new one."));
            }
            _ => {}
        }
    }
}
