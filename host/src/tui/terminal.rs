//! Takes the terminal over, writes scenes to it, and always gives it back.

use super::ascii::{is_locale_ascii, make_ascii};
use super::colors::Palette;
use super::diff::write_diff;
use super::draw::draw_scene;
use crate::diagnostic::Diagnostic;
use crate::scene::Scene;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{Command, cursor, execute};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write, stdin, stdout};

/// The size to assume for a terminal that reports none.
const USUAL_SIZE: (u16, u16) = (80, 24);
/// The terminal's answer to this comes as input, if it comes at all.
const ASK_FOR_BACKGROUND_COLOR: &str = "\x1b]11;?\x07";

pub fn has_terminal() -> bool {
    stdin().is_terminal() && stdout().is_terminal()
}

/// Fails unless there is a terminal to play in.
pub fn require_terminal() -> Result<(), Diagnostic> {
    if has_terminal() {
        return Ok(());
    }
    Err(Diagnostic::error("`play` needs a terminal, and this is not one")
        .hint("to play without one, use `shiver run`, as in `shiver run --keys dd. --json`"))
}

/// The terminal, in raw mode and on its alternate screen. A drop or a panic restores it.
pub struct Terminal {
    /// What the terminal shows. The buffer has no size while that is not known.
    last_frame: Buffer,
    pub palette: Palette,
    pub is_ascii: bool,
    captures_mouse: bool,
    /// The scene that was drawn last, which is the one that a click is on.
    pub last_scene: Scene,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        // A panic's message would be lost if it were printed on the alternate screen.
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore_terminal();
            report_panic(panic);
        }));
        // This is made first, so that dropping it restores a terminal that was only half set up.
        let terminal = Self {
            last_frame: Buffer::default(),
            palette: Palette::detect(),
            is_ascii: is_locale_ascii(),
            captures_mouse: false,
            last_scene: Scene::default(),
        };
        set_up_terminal()?;
        stdout().write_all(ASK_FOR_BACKGROUND_COLOR.as_bytes())?;
        Ok(terminal)
    }

    /// The window's width and height.
    pub fn size() -> (u16, u16) {
        terminal::size()
            .ok()
            .filter(|&(width, height)| width > 0 && height > 0)
            .unwrap_or(USUAL_SIZE)
    }

    /// Sends the cells of `scene` that have changed.
    pub fn draw(&mut self, scene: Scene, width: u16, height: u16) -> io::Result<()> {
        let mut frame = Buffer::empty(Rect::new(0, 0, width, height));
        self.last_scene = scene;
        draw_scene(&self.last_scene, self.palette, &mut frame);
        if self.is_ascii {
            make_ascii(&mut frame);
        }

        let mut output = String::new();
        if self.last_frame.area != frame.area {
            self.last_frame = Buffer::empty(frame.area);
            output = Clear(ClearType::All).to_string();
        }
        write_diff(&self.last_frame, &frame, &mut output).map_err(io::Error::other)?;
        self.last_frame = frame;
        write!(output, "{}", cursor::Hide).map_err(io::Error::other)?;
        stdout().write_all(output.as_bytes())?;
        stdout().flush()
    }

    /// Has the next frame drawn whole, since something else has written to the screen.
    pub fn forget_screen(&mut self) {
        self.last_frame = Buffer::default();
    }

    /// Asks the terminal to report the mouse if that is wanted, now and after each suspension.
    pub fn capture_mouse(&mut self, is_wanted: bool) -> io::Result<()> {
        self.captures_mouse = is_wanted;
        if is_wanted {
            send(EnableMouseCapture)?;
        }
        Ok(())
    }

    /// Stops the process, and returns when the shell continues it. Ctrl-Z stops its `whole_group`,
    /// or a shell that had started it through another program would not come back.
    pub fn suspend(&mut self, whole_group: bool) -> io::Result<()> {
        restore_terminal();
        stop_process(whole_group)?;
        self.forget_screen();
        set_up_terminal()?;
        self.capture_mouse(self.captures_mouse)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // In a panic, the hook has restored the terminal already.
        if !std::thread::panicking() {
            restore_terminal();
        }
    }
}

fn set_up_terminal() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(stdout(), EnterAlternateScreen)?;
    send(EnableBracketedPaste)
}

/// Input is read as escape sequences on every system, so it is asked for with them on Windows too.
fn send(command: impl Command) -> io::Result<()> {
    let mut sequence = String::new();
    command.write_ansi(&mut sequence).map_err(io::Error::other)?;
    stdout().write_all(sequence.as_bytes())?;
    stdout().flush()
}

#[cfg(unix)]
fn stop_process(whole_group: bool) -> io::Result<()> {
    let mut continued = signal_hook::iterator::Signals::new([libc::SIGCONT])?;
    let target = if whole_group { 0 } else { std::process::id() as libc::pid_t };
    // SAFETY: `kill` takes two numbers, and touches no memory.
    if unsafe { libc::kill(target, libc::SIGSTOP) } != 0 {
        return Err(io::Error::last_os_error());
    }
    // Another thread may take the signal, and this one runs on for a moment before it stops.
    continued.forever().next();
    Ok(())
}

#[cfg(not(unix))]
fn stop_process(_: bool) -> io::Result<()> {
    Ok(())
}

/// Errors are ignored, because the terminal may be gone, and then there is nothing to restore.
pub fn restore_terminal() {
    _ = send(DisableMouseCapture);
    _ = send(DisableBracketedPaste);
    _ = terminal::disable_raw_mode();
    _ = execute!(stdout(), crossterm::style::ResetColor, LeaveAlternateScreen, cursor::Show);
}
