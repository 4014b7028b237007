//! Reads keys, the mouse and signals, and sends them all down one channel.
//!
//! Each source has a thread of its own, since reading can spin or block for good when the terminal
//! vanishes.

use super::terminal::has_terminal;
use crate::diagnostic::Diagnostic;
use crate::scene::Key;
use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent,
    MouseEventKind,
};
use shiver_sdk::{Dir, Pos};
use std::sync::mpsc::Sender;
use std::time::Duration;
use std::{io, thread};

pub enum TerminalInput {
    Key(Key),
    /// The left button was pressed at a column and row of the window.
    Click(Pos),
    /// The pointer moved to a column and row of the window.
    Hover(Pos),
    Resize,
    /// A watched mod has changed, or has failed to build.
    Reload(Result<(), Diagnostic>),
    Suspend,
    Quit,
}

/// Starts the threads that send input to `sender`.
pub fn spawn_readers(sender: Sender<TerminalInput>) -> io::Result<()> {
    spawn_signal_reader(sender.clone())?;
    let hang_up_sender = sender.clone();
    thread::Builder::new().spawn(move || watch_for_hang_up(&hang_up_sender))?;
    thread::Builder::new().spawn(move || read_events(&sender))?;
    Ok(())
}

fn read_events(sender: &Sender<TerminalInput>) {
    while let Ok(event) = event::read() {
        for input in translate_event(event) {
            if sender.send(input).is_err() {
                return;
            }
        }
    }
    _ = sender.send(TerminalInput::Quit);
}

/// Quits when the terminal closes. Only the processes in a terminal's session get a signal for
/// that. In any other, crossterm takes the end of input for a reason to read again, for ever.
fn watch_for_hang_up(sender: &Sender<TerminalInput>) {
    while has_terminal() {
        thread::sleep(Duration::from_secs(1));
    }
    _ = sender.send(TerminalInput::Quit);
}

#[cfg(unix)]
fn spawn_signal_reader(sender: Sender<TerminalInput>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;

    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            let input =
                if signal == SIGTSTP { TerminalInput::Suspend } else { TerminalInput::Quit };
            if sender.send(input).is_err() {
                return;
            }
        }
    })?;
    Ok(())
}

#[cfg(not(unix))]
fn spawn_signal_reader(_: Sender<TerminalInput>) -> io::Result<()> {
    Ok(())
}

fn translate_event(event: Event) -> Vec<TerminalInput> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => translate_key(key),
        Event::Mouse(mouse) => translate_mouse(mouse),
        Event::Resize(..) => vec![TerminalInput::Resize],
        // These are crossterm's events, and which others it has depends on its features.
        _ => Vec::new(),
    }
}

fn translate_key(event: KeyEvent) -> Vec<TerminalInput> {
    let is_held = |modifier| event.modifiers.contains(modifier);
    let shift = is_held(KeyModifiers::SHIFT);
    // Windows reports AltGr, which many keyboards need for `<` or `@`, as Control with Alt.
    let control = is_held(KeyModifiers::CONTROL) && !is_held(KeyModifiers::ALT);
    let alt = is_held(KeyModifiers::ALT) && !is_held(KeyModifiers::CONTROL);
    let arrow = |dir| if shift { Key::ShiftArrow(dir) } else { Key::Arrow(dir) };
    let key = match event.code {
        // In raw mode these are keys like any other, and send no signal.
        KeyCode::Char('c') if control => return vec![TerminalInput::Quit],
        KeyCode::Char('z') if control => return vec![TerminalInput::Suspend],
        KeyCode::Char('j') if control => Key::Enter,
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
        KeyCode::Esc => Key::Escape,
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
