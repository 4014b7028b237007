//! Keys and signals, each read on a thread of its own, since reading can spin or block for good
//! when the terminal vanishes.

use crate::diagnostic::Diagnostic;
use crate::scene::Key;
use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent,
    MouseEventKind,
};
use shiver_sdk::{Dir, Pos};
use std::sync::mpsc::Sender;

pub enum Input {
    Key(Key),
    /// At a column and row of the window.
    Click(Pos),
    Point(Pos),
    Redraw,
    /// A watched mod has changed, or has failed to build.
    Reload(Result<(), Diagnostic>),
    Suspend,
    Leave,
}

pub fn listen(sender: Sender<Input>) -> std::io::Result<()> {
    forward_signals(sender.clone())?;
    watch_for_hang_up(sender.clone())?;
    std::thread::Builder::new().spawn(move || {
        while let Ok(event) = event::read() {
            let inputs = match event {
                Event::Key(key) if key.kind != KeyEventKind::Release => translate(key),
                Event::Mouse(mouse) => translate_mouse(mouse).into_iter().collect(),
                Event::Resize(..) => vec![Input::Redraw],
                _ => Vec::new(),
            };
            if inputs.into_iter().any(|input| sender.send(input).is_err()) {
                return;
            }
        }
        _ = sender.send(Input::Leave);
    })?;
    Ok(())
}

/// Only the processes in a terminal's session are signalled when it closes. For any other, crossterm
/// takes the end of input for a reason to read again, for ever.
fn watch_for_hang_up(sender: Sender<Input>) -> std::io::Result<()> {
    let watch = move || {
        while super::has_terminal() {
            std::thread::sleep(std::time::Duration::from_secs(1));
        }
        _ = sender.send(Input::Leave);
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Input>) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    let input = |signal| if signal == SIGTSTP { Input::Suspend } else { Input::Leave };
    let forward =
        move || signals.forever().try_for_each(|signal| sender.send(input(signal)).map_err(drop));
    std::thread::Builder::new().spawn(forward).map(drop)
}

#[cfg(not(unix))]
fn forward_signals(_: Sender<Input>) -> std::io::Result<()> {
    Ok(())
}

fn translate(event: KeyEvent) -> Vec<Input> {
    let has = |modifier| event.modifiers.contains(modifier);
    let arrow = |dir| if has(KeyModifiers::SHIFT) { Key::ShiftArrow(dir) } else { Key::Arrow(dir) };
    // Windows reports AltGr, which many keyboards need for `<` or `@`, as Control with Alt.
    let (control, alt) = (
        has(KeyModifiers::CONTROL) && !has(KeyModifiers::ALT),
        has(KeyModifiers::ALT) && !has(KeyModifiers::CONTROL),
    );
    let key = match event.code {
        // In raw mode these are keys like any other, and send no signal.
        KeyCode::Char('c') if control => return vec![Input::Leave],
        KeyCode::Char('z') if control => return vec![Input::Suspend],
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
    alt.then_some(Key::Escape).into_iter().chain([key]).map(Input::Key).collect()
}

fn translate_mouse(event: MouseEvent) -> Option<Input> {
    let place = Pos::new(event.column.into(), event.row.into());
    Some(match event.kind {
        MouseEventKind::Down(MouseButton::Left) => Input::Click(place),
        MouseEventKind::Down(MouseButton::Right) => Input::Key(Key::Escape),
        MouseEventKind::Moved => Input::Point(place),
        MouseEventKind::ScrollUp => Input::Key(Key::Wheel(Dir::North)),
        MouseEventKind::ScrollDown => Input::Key(Key::Wheel(Dir::South)),
        _ => return None,
    })
}
