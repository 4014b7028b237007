//! The loops that draw a scene, wait for the next input, and pass it to a game or a viewer.

use super::input::{InputSender, TerminalInput, spawn_readers};
use super::terminal::Terminal;
use super::wait_line::WaitLine;
use crate::diagnostic::{Diagnostic, Result};
use crate::patience::progress;
use crate::scene::{App, Key, Preferences, Scene, Viewer, ViewerOutcome};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

/// The terminal interface. It holds the terminal until it is dropped.
pub struct Tui {
    terminal: Terminal,
    /// Keys, signals and reloads all arrive on this one channel.
    inputs: Receiver<TerminalInput>,
    input_sender: InputSender,
    wait_line: WaitLine,
    /// Whether a flag has asked for ASCII, whatever the settings say.
    is_ascii_forced: bool,
    /// Whether the settings say what the background is, whatever the terminal says.
    is_background_set: bool,
}

/// What ended a wait for input.
enum Wakeup {
    Key(Key),
    Paste(String),
    /// Nothing needs doing but to draw again.
    Redraw,
    Timeout,
    Reload(Result<(), Diagnostic>),
    Quit,
}

impl Tui {
    pub fn open(is_ascii_forced: bool) -> Result<Self, Diagnostic> {
        progress::hide_bars();
        let (channel, inputs) = channel();
        let input_sender = InputSender { channel, wants_to_leave: Arc::default() };
        let wait_line =
            WaitLine::new(input_sender.wants_to_leave.clone()).map_err(terminal_failed)?;
        spawn_readers(input_sender.clone()).map_err(terminal_failed)?;
        let mut terminal = Terminal::open().map_err(terminal_failed)?;
        terminal.is_ascii |= is_ascii_forced;
        Ok(Self {
            terminal,
            inputs,
            input_sender,
            wait_line,
            is_ascii_forced,
            is_background_set: false,
        })
    }

    /// Returns a function to call when a watched mod has been rebuilt or has failed to build. That
    /// function returns false once the interface is closed.
    pub fn reload_notifier(&self) -> impl Fn(Result<(), Diagnostic>) -> bool + Send + use<> {
        let sender = self.input_sender.clone();
        move |build_result| sender.send(TerminalInput::Reload(build_result))
    }

    /// Shows a recording until the user leaves the viewer.
    pub fn view(&mut self, viewer: &mut Viewer) -> Result<ViewerOutcome, Diagnostic> {
        loop {
            self.draw(|width, height| viewer.scene(width, height))?;
            match self.wait(viewer.time_until_tick())? {
                Wakeup::Key(key) => {
                    if let Some(outcome) = self.patiently(|| viewer.press(key)) {
                        return Ok(outcome);
                    }
                }
                Wakeup::Timeout => viewer.tick(),
                Wakeup::Redraw | Wakeup::Paste(_) | Wakeup::Reload(_) => {}
                Wakeup::Quit => return Ok(ViewerOutcome::Exit),
            }
        }
    }

    /// Plays until the player leaves.
    pub fn play(&mut self, app: &mut App) -> Result<()> {
        self.follow(app.preferences())?;
        while !app.is_over {
            self.draw(|width, height| app.scene(width, height))?;
            match self.wait(app.time_until_tick())? {
                Wakeup::Key(key) => self.patiently(|| app.press(key))?,
                Wakeup::Paste(text) => app.paste(&text),
                Wakeup::Reload(build_result) => self.patiently(|| app.reload(build_result)),
                Wakeup::Timeout => self.patiently(|| app.tick())?,
                Wakeup::Redraw => {}
                Wakeup::Quit => break,
            }
        }
        Ok(())
    }

    /// Does `job`, which may run mods' code, and says what it is waiting for if that takes long.
    fn patiently<T>(&mut self, job: impl FnOnce() -> T) -> T {
        let (result, has_drawn) = self.wait_line.during(job);
        if has_drawn {
            self.terminal.forget_screen();
        }
        result
    }

    /// Asks for a scene of the window's width and height, and draws it.
    fn draw(&mut self, make_scene: impl FnOnce(u16, u16) -> Scene) -> Result<(), Diagnostic> {
        let (width, height) = Terminal::size();
        let scene = self.patiently(|| make_scene(width, height));
        self.terminal.draw(scene, width, height).map_err(terminal_failed)
    }

    fn follow(&mut self, preferences: &Preferences) -> Result<(), Diagnostic> {
        if let Some(is_ascii) = preferences.ascii {
            self.terminal.is_ascii = is_ascii || self.is_ascii_forced;
        }
        if let Some(background) = preferences.background {
            self.terminal.palette.background = background;
            self.is_background_set = true;
        }
        self.terminal.capture_mouse(preferences.mouse).map_err(terminal_failed)
    }

    fn wait(&mut self, timeout: Option<Duration>) -> Result<Wakeup, Diagnostic> {
        let received = match timeout {
            Some(timeout) => self.inputs.recv_timeout(timeout),
            None => self.inputs.recv().map_err(RecvTimeoutError::from),
        };
        match received {
            Ok(input) => self.handle_input(input),
            Err(RecvTimeoutError::Timeout) => Ok(Wakeup::Timeout),
            Err(RecvTimeoutError::Disconnected) => Ok(Wakeup::Quit),
        }
    }

    /// Deals with what concerns only the terminal, and turns the mouse's position into a key.
    fn handle_input(&mut self, input: TerminalInput) -> Result<Wakeup, Diagnostic> {
        Ok(match input {
            TerminalInput::Key(key) => Wakeup::Key(key),
            TerminalInput::Click(pos) => match self.terminal.last_scene.click(pos) {
                Some(key) => Wakeup::Key(key),
                None => Wakeup::Redraw,
            },
            TerminalInput::Hover(pos) => {
                Wakeup::Key(Key::Hover(self.terminal.last_scene.cell_at(pos)))
            }
            TerminalInput::Paste(text) => Wakeup::Paste(text),
            TerminalInput::Background(background) => {
                if !self.is_background_set {
                    self.terminal.palette.background = background;
                }
                Wakeup::Redraw
            }
            TerminalInput::Resize => Wakeup::Redraw,
            TerminalInput::Reload(build_result) => Wakeup::Reload(build_result),
            TerminalInput::Suspend { whole_group } => {
                self.terminal.suspend(whole_group).map_err(terminal_failed)?;
                Wakeup::Redraw
            }
            TerminalInput::Quit => Wakeup::Quit,
        })
    }
}

fn terminal_failed(error: std::io::Error) -> Diagnostic {
    Diagnostic::error(format!("the terminal failed: {error}"))
}
