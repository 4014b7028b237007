//! The bottom line, which lists the keys that matter on the screen that is shown.

use crate::scene::key_map::KeyMap;
use crate::scene::keys::Key;
use crate::scene::screens::{Cursor, CursorPurpose, Screen};
use crate::scene::stack::ScreenStack;
use crate::scene::text::{Line, Style};
use crate::world::World;

/// Builds a line of keys, each with a caption that says what it does.
#[derive(Default)]
pub struct KeyLine {
    line: Line,
}

impl KeyLine {
    /// Adds a key. A click on it is a press of it.
    pub fn key(self, key: Key, caption: &str) -> Self {
        self.entry(key.to_string(), Some(key), caption)
    }

    /// Adds a name for several keys, such as "arrows". A click on it does nothing.
    pub fn group(self, name: &str, caption: &str) -> Self {
        self.entry(name.into(), None, caption)
    }

    /// Adds the key of the command that has this name in the settings file, if it has a key.
    fn command(self, keys: &KeyMap, name: &str, caption: &str) -> Self {
        match keys.key_for(name) {
            Some(key) => self.key(key, caption),
            None => self,
        }
    }

    fn entry(self, name: String, on_click: Option<Key>, caption: &str) -> Self {
        let entry = Line::new(name, Style::KEY).and(format!(" {caption}"), Style::FAINT);
        Self { line: self.line.followed_by(entry.on_click(on_click)).and("   ", Style::PLAIN) }
    }

    pub fn finish(self) -> Line {
        self.line
    }
}

pub fn paint(stack: &ScreenStack, world: &World) -> Line {
    let keys = &stack.keys;
    let Some(screen) = stack.screens.last() else { return map_keys(stack, world).finish() };
    let line = match screen {
        Screen::Cursor(cursor) => cursor_keys(cursor, world, keys),
        Screen::Menu(_) => menu_keys(),
        Screen::Help { .. }
        | Screen::History { .. }
        | Screen::Error { .. }
        | Screen::Details { .. }
        | Screen::Text { .. } => {
            KeyLine::default().group("arrows", "scroll").key(Key::Escape, "back")
        }
        Screen::Warnings { .. } => warnings_keys(),
        Screen::Confirm { question, yes_key, .. } => {
            return Line::new(question, Style::KEY).on_click(Some(*yes_key));
        }
        Screen::Prompt(_) => KeyLine::default().key(Key::Enter, "confirm").key(Key::Escape, "back"),
        Screen::Encounter(_) => KeyLine::default()
            .group("1–9", "choose")
            .group("arrows", "select")
            .key(Key::Enter, "confirm")
            .command(keys, "inventory", "items")
            .key(Key::Escape, "see the map"),
        Screen::EncounterResult { .. } => {
            KeyLine::default().entry("any key".into(), Some(Key::Escape), "go on")
        }
        Screen::Intro { .. } => KeyLine::default()
            .key(Key::Enter, "begin")
            .command(keys, "help", "help")
            .command(keys, "exit", "exit"),
        Screen::End { .. } => end_keys(keys),
    };
    line.finish()
}

/// The keys for when no screen is open.
fn map_keys(stack: &ScreenStack, world: &World) -> KeyLine {
    let keys = &stack.keys;
    if world.encounters.open.is_some() {
        KeyLine::default()
            .command(keys, "wait", "back to the encounter")
            .command(keys, "look", "look")
    } else if world.is_over() {
        KeyLine::default()
            .command(keys, "wait", "back to the end")
            .command(keys, "look", "look")
            .command(keys, "exit", "exit")
    } else if world.game.clock.is_some() {
        KeyLine::default()
            .command(keys, "pause", if stack.clock.is_paused { "go on" } else { "pause" })
            .command(keys, "wait", "step")
            .command(keys, "faster", &format!("faster (×{})", stack.clock.speed()))
            .command(keys, "slower", "slower")
            .command(keys, "help", "help")
            .command(keys, "exit", "exit")
    } else {
        KeyLine::default()
            .command(keys, "help", "help")
            .command(keys, "explore", "explore")
            .command(keys, "fight", "fight")
            .command(keys, "look", "look")
            .command(keys, "inventory", "items")
            .command(keys, "menu", "menu")
            .command(keys, "exit", "exit")
    }
}

fn cursor_keys(cursor: &Cursor, world: &World, keys: &KeyMap) -> KeyLine {
    let line = if cursor.purpose == CursorPurpose::Look {
        KeyLine::default()
            .group("arrows", "move")
            .key(Key::Tab, "next")
            .command(keys, "down", "stairs")
            .key(Key::Enter, "go there")
    } else if cursor.picks_direction(world) {
        KeyLine::default().group("a direction", "that way").key(Key::Enter, "as shown")
    } else {
        KeyLine::default().group("arrows", "aim").key(Key::Tab, "next").key(Key::Enter, "confirm")
    };
    line.key(Key::Escape, "back")
}

pub fn menu_keys() -> KeyLine {
    KeyLine::default().group("arrows", "select").key(Key::Enter, "choose").key(Key::Escape, "back")
}

pub fn warnings_keys() -> KeyLine {
    KeyLine::default().group("arrows", "scroll").key(Key::Enter, "go on")
}

fn end_keys(keys: &KeyMap) -> KeyLine {
    let mut line = KeyLine::default().key(Key::Enter, "new run").key(Key::Char('R'), "retry");
    // The past runs are on the title screen, which a scenario does not have.
    if keys.key_for("title").is_some() {
        line = line.key(Key::Char('P'), "past runs").key(Key::Char('A'), "account");
    }
    line.command(keys, "history", "log").key(Key::Escape, "map").command(keys, "exit", "exit")
}
