//! Reads keys, the mouse and signals, and sends them all down one channel.
//!
//! Each source has a thread of its own, since reading blocks.

use super::light_background::background_of_color;
use crate::content::Color;
use crate::diagnostic::Diagnostic;
use crate::scene::{Background, Key};
use shiver_sdk::{Dir, Pos};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::{io, thread};
use termina::escape::osc::{ColorOrQuery, DynamicColorNumber, Osc};
use termina::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEvent, MouseEventKind,
};

pub enum TerminalInput {
    Key(Key),
    /// The left button was pressed at a column and row of the window.
    Click(Pos),
    /// The pointer moved to a column and row of the window.
    Hover(Pos),
    Paste(String),
    /// The terminal has said what its background is.
    Background(Background),
    Resize,
    /// A watched mod has changed, or has failed to build.
    Reload(Result<(), Diagnostic>),
    Suspend {
        whole_group: bool,
    },
    Quit,
}

#[derive(Clone)]
pub struct InputSender {
    pub channel: Sender<TerminalInput>,
    /// This is set when `Quit` is sent, for a thread that cannot wait for the game to read it.
    pub wants_to_leave: Arc<AtomicBool>,
}

impl InputSender {
    /// Returns false once nobody is reading.
    pub fn send(&self, input: TerminalInput) -> bool {
        if matches!(input, TerminalInput::Quit) {
            self.wants_to_leave.store(true, Ordering::Relaxed);
        }
        self.channel.send(input).is_ok()
    }
}

/// Starts the threads that send input to `sender`.
pub fn spawn_readers(sender: InputSender) -> io::Result<()> {
    spawn_signal_reader(sender.clone())?;
    thread::Builder::new().spawn(move || {
        // Reading ends when the terminal closes, whether or not a signal says so.
        _ = read_events(|event| translate_event(event).into_iter().all(|input| sender.send(input)));
        sender.send(TerminalInput::Quit);
    })?;
    Ok(())
}

/// Gives each event to `take`, until that returns false or the input ends.
#[cfg(unix)]
fn read_events(take: impl Fn(Event) -> bool) -> io::Result<()> {
    use std::io::Read;

    /// What the middle of the number pad sends with Num Lock off, which the parser does not know.
    const KEYPAD_MIDDLE: [&[u8]; 2] = [b"\x1b[E", b"\x1bOE"];

    let mut parser = termina::Parser::default();
    let mut buffer = [0; 8192];
    loop {
        let length = match io::stdin().read(&mut buffer) {
            Ok(0) => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            other => other?,
        };
        let mut rest = &buffer[..length];
        while !rest.is_empty() {
            let middle = KEYPAD_MIDDLE.iter().find_map(|sequence| rest.strip_prefix(*sequence));
            let byte = if middle.is_some() { b'5' } else { rest[0] };
            rest = middle.unwrap_or(&rest[1..]);
            parser.parse(&[byte], !rest.is_empty() || length == buffer.len());
        }
        while let Some(event) = parser.pop() {
            if !take(event) {
                return Ok(());
            }
        }
    }
}

#[cfg(not(unix))]
fn read_events(take: impl Fn(Event) -> bool) -> io::Result<()> {
    use termina::Terminal;

    let terminal = termina::PlatformTerminal::new()?;
    while take(terminal.read(|_| true)?) {}
    Ok(())
}

#[cfg(unix)]
fn spawn_signal_reader(sender: InputSender) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
    use signal_hook::iterator::Signals;

    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH])?;
    thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            let input = match signal {
                SIGTSTP => TerminalInput::Suspend { whole_group: false },
                SIGWINCH => TerminalInput::Resize,
                _ => TerminalInput::Quit,
            };
            if !sender.send(input) {
                return;
            }
        }
    })?;
    Ok(())
}

#[cfg(not(unix))]
fn spawn_signal_reader(_: InputSender) -> io::Result<()> {
    Ok(())
}

fn translate_event(event: Event) -> Vec<TerminalInput> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => translate_key(key),
        Event::Mouse(mouse) => translate_mouse(mouse),
        Event::Paste(text) => vec![TerminalInput::Paste(text)],
        Event::WindowResized(_) => vec![TerminalInput::Resize],
        Event::Osc(Osc::ChangeDynamicColors(DynamicColorNumber::TextBackgroundColor, colors)) => {
            let [ColorOrQuery::Color(color)] = &colors[..] else { return Vec::new() };
            let color = Color { red: color.red, green: color.green, blue: color.blue };
            vec![TerminalInput::Background(background_of_color(color))]
        }
        _ => Vec::new(),
    }
}

fn translate_key(event: KeyEvent) -> Vec<TerminalInput> {
    let is_held = |modifier| event.modifiers.contains(modifier);
    let shift = is_held(Modifiers::SHIFT);
    // Windows reports AltGr, which many keyboards need for `<` or `@`, as Control with Alt.
    let is_alt_gr = cfg!(windows) && is_held(Modifiers::CONTROL) && is_held(Modifiers::ALT);
    let control = is_held(Modifiers::CONTROL) && !is_alt_gr;
    let alt = is_held(Modifiers::ALT) && !is_alt_gr;
    let arrow = |dir| if shift { Key::ShiftArrow(dir) } else { Key::Arrow(dir) };
    let key = match event.code {
        // In raw mode these are keys like any other, and send no signal.
        KeyCode::Char('c') if control => return vec![TerminalInput::Quit],
        KeyCode::Char('z') if control => return vec![TerminalInput::Suspend { whole_group: true }],
        KeyCode::Char('j') if control => Key::Enter,
        KeyCode::Char('h') if control => Key::Backspace,
        KeyCode::Char(c @ 'a'..='z') if control => Key::Control(c),
        KeyCode::Char(_) if control => return Vec::new(),
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Up => arrow(Dir::North),
        KeyCode::Right => arrow(Dir::East),
        KeyCode::Down => arrow(Dir::South),
        KeyCode::Left => arrow(Dir::West),
        KeyCode::PageUp => arrow(Dir::NorthEast),
        KeyCode::PageDown => arrow(Dir::SouthEast),
        KeyCode::End => arrow(Dir::SouthWest),
        KeyCode::Home => arrow(Dir::NorthWest),
        KeyCode::KeypadBegin => Key::Char('5'),
        KeyCode::Enter => Key::Enter,
        KeyCode::Escape => Key::Escape,
        KeyCode::Tab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        _ => return Vec::new(),
    };
    // Escape and a key typed straight after it arrive as that key with Alt.
    if alt {
        return vec![TerminalInput::Key(Key::Escape), TerminalInput::Key(key)];
    }
    vec![TerminalInput::Key(key)]
}

fn translate_mouse(event: MouseEvent) -> Vec<TerminalInput> {
    let pos = Pos::new(event.column.into(), event.row.into());
    let input = match event.kind {
        MouseEventKind::Down(MouseButton::Left) => TerminalInput::Click(pos),
        MouseEventKind::Down(MouseButton::Right) => TerminalInput::Key(Key::Escape),
        MouseEventKind::Moved => TerminalInput::Hover(pos),
        MouseEventKind::ScrollUp => TerminalInput::Key(Key::Wheel(Dir::North)),
        MouseEventKind::ScrollDown => TerminalInput::Key(Key::Wheel(Dir::South)),
        _ => return Vec::new(),
    };
    vec![input]
}
