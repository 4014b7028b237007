//! Taking the terminal over, and always giving it back.

use super::colors::Depth;
use super::draw::draw;
use crate::scene::Scene;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use std::io::{BufWriter, Result, Stdout, stdout};
use std::mem::ManuallyDrop;

pub struct Screen {
    /// Dropped, it would write to standard error if the terminal has gone, and that can panic.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    depth: Depth,
    has_mouse: bool,
    /// The last frame, which is what a click is on.
    pub shown: Scene,
}

fn take_over() -> Result<()> {
    terminal::enable_raw_mode()?;
    execute!(stdout(), EnterAlternateScreen, Clear(ClearType::All), cursor::Hide)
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
        let terminal =
            Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, stdout())))?;
        let screen = Self {
            terminal: ManuallyDrop::new(terminal),
            depth: Depth::detect(),
            has_mouse: false,
            shown: Scene::default(),
        };
        take_over().map(|()| screen)
    }

    /// Sends the cells that differ from the last frame.
    pub fn draw(&mut self, scene: impl FnOnce(u16, u16) -> Scene) -> Result<()> {
        let (depth, shown) = (self.depth, &mut self.shown);
        let drawn = self.terminal.draw(|frame| {
            *shown = scene(frame.area().width, frame.area().height);
            draw(shown, depth, frame);
        });
        drawn.map(drop)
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
        // This leaves the last frame blank, as the screen now is.
        self.terminal.swap_buffers();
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
