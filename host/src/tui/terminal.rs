//! Taking the terminal over, and always giving it back.

use super::changes::changes;
use super::colors::Depth;
use super::draw::draw;
use crate::scene::Scene;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use std::fmt::Write as _;
use std::io::{Error, Result, Write, stdout};

pub struct Screen {
    /// What the terminal shows. It has no size while that is not known.
    last: Buffer,
    depth: Depth,
    has_mouse: bool,
    /// The last frame, which is what a click is on.
    pub shown: Scene,
}

fn take_over() -> Result<()> {
    terminal::enable_raw_mode()?;
    execute!(stdout(), EnterAlternateScreen)
}

/// The terminal may be gone, and then there is nothing to restore.
fn give_back() {
    _ = execute!(stdout(), DisableMouseCapture);
    _ = execute!(stdout(), crossterm::style::ResetColor, LeaveAlternateScreen, cursor::Show);
    _ = terminal::disable_raw_mode();
}

impl Screen {
    pub fn enter() -> Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        let screen = Self {
            last: Buffer::default(),
            depth: Depth::detect(),
            has_mouse: false,
            shown: Scene::default(),
        };
        take_over().map(|()| screen)
    }

    /// Sends the cells that differ from the last frame.
    pub fn draw(&mut self, scene: impl FnOnce(u16, u16) -> Scene) -> Result<()> {
        let (width, height) = terminal::size()?;
        let mut next = Buffer::empty(Rect::new(0, 0, width, height));
        self.shown = scene(width, height);
        draw(&self.shown, self.depth, &mut next);
        let mut bytes = String::new();
        if self.last.area != next.area {
            self.last = Buffer::empty(next.area);
            bytes = Clear(ClearType::All).to_string();
        }
        changes(&self.last, &next, &mut bytes).map_err(Error::other)?;
        self.last = next;
        write!(bytes, "{}", cursor::Hide).map_err(Error::other)?;
        stdout().write_all(bytes.as_bytes()).and_then(|()| stdout().flush())
    }

    pub fn report_mouse(&mut self, is_wanted: bool) -> Result<()> {
        self.has_mouse = is_wanted;
        if is_wanted { execute!(stdout(), EnableMouseCapture) } else { Ok(()) }
    }

    /// Stops the process as Ctrl-Z does, and returns when the shell continues it.
    pub fn suspend(&mut self) -> Result<()> {
        give_back();
        #[cfg(unix)]
        signal_hook::low_level::raise(signal_hook::consts::SIGSTOP)?;
        self.last = Buffer::default();
        take_over().and_then(|()| self.report_mouse(self.has_mouse))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            give_back();
        }
    }
}
