//! The bottom line, which lists the keys that matter on the screen that is shown.

use crate::player::Knowledge;
use crate::scene::key_commands::KeyCommand;
use crate::scene::key_map::KeyMap;
use crate::scene::keys::Key;
use crate::scene::layout::FrontEnd;
use crate::scene::screens::{Cursor, CursorPurpose, Screen};
use crate::scene::stack::ScreenStack;
use crate::scene::text::{Line, Style};
use crate::world::World;
use shiver_sdk::Rect;

/// Builds a line of keys, each with a caption that says what it does.
pub struct KeyLine {
    line: Line,
    front_end: FrontEnd,
}

impl KeyLine {
    pub fn new(front_end: FrontEnd) -> Self {
        Self { line: Line::default(), front_end }
    }

    fn is_for_touch(&self) -> bool {
        self.front_end == FrontEnd::TouchPage
    }

    /// Adds a key. A click on it is a press of it.
    pub fn key(self, key: Key, caption: &str) -> Self {
        self.entry(key.to_string(), Some(key), caption)
    }

    /// Adds a name for several keys, such as "arrows". A click on it does nothing.
    pub fn group(self, name: &str, caption: &str) -> Self {
        if self.is_for_touch() { self } else { self.entry(name.into(), None, caption) }
    }

    /// Adds the key that takes the selected entry of a list. A finger takes the entry itself.
    fn enter_to(self, caption: &str) -> Self {
        if self.is_for_touch() { self } else { self.key(Key::Enter, caption) }
    }

    /// Adds a command that a page has room for, since its player may have no keyboard.
    fn command_on_page(self, keys: &KeyMap, name: &str, caption: &str) -> Self {
        if self.front_end == FrontEnd::Terminal { self } else { self.command(keys, name, caption) }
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
        let line = self.line.followed_by(entry.on_click(on_click)).and("   ", Style::PLAIN);
        Self { line, ..self }
    }

    pub fn finish(self) -> Line {
        self.line
    }
}

pub fn paint(stack: &ScreenStack, world: &World, front_end: FrontEnd) -> Line {
    let line = KeyLine::new(front_end);
    let keys = &stack.keys;
    let Some(screen) = stack.screens.last() else { return map_keys(line, stack, world).finish() };
    let line = match screen {
        Screen::Cursor(cursor) => cursor_keys(line, cursor, world, keys),
        Screen::Menu(_) => menu_keys(line),
        Screen::Help { .. }
        | Screen::History { .. }
        | Screen::Error { .. }
        | Screen::Details { .. }
        | Screen::Text { .. } => line.group("arrows", "scroll").key(Key::Escape, "back"),
        Screen::Warnings { .. } => warnings_keys(line),
        Screen::Confirm { question, yes_key, .. } => {
            return question_line(line, question, *yes_key);
        }
        Screen::Prompt(_) => line.key(Key::Enter, "confirm").key(Key::Escape, "back"),
        Screen::Encounter(_) => line
            .group("1–9", "choose")
            .group("arrows", "select")
            .enter_to("confirm")
            .command(keys, "inventory", "items")
            .key(Key::Escape, "see the map"),
        Screen::EncounterResult { .. } => line.entry("any key".into(), Some(Key::Escape), "go on"),
        Screen::Intro { .. } => line
            .key(Key::Enter, "begin")
            .command(keys, "help", "help")
            .command(keys, "exit", "exit"),
        Screen::End { .. } => end_keys(line, keys),
    };
    line.finish()
}

/// A question and its answers. A panel has the question on a touch screen, or if it is too long for
/// this line. In a terminal, a click anywhere but on the question declines.
fn question_line(line: KeyLine, question: &str, yes_key: Key) -> Line {
    let front_end = line.front_end;
    let answers = line.key(yes_key, "yes").key(Key::Escape, "no").finish();
    match front_end {
        FrontEnd::Terminal => Line::new(question, Style::KEY).on_click(Some(yes_key)),
        FrontEnd::Page => Line::new(format!("{question}   "), Style::KEY).followed_by(answers),
        FrontEnd::TouchPage => answers,
    }
}

/// The keys for when no screen is open.
fn map_keys(line: KeyLine, stack: &ScreenStack, world: &World) -> KeyLine {
    let keys = &stack.keys;
    if world.encounters.open.is_some() {
        line.command(keys, "wait", "back to the encounter")
            .command(keys, "look", "look")
            .command_on_page(keys, "menu", "menu")
    } else if world.is_over() {
        line.command(keys, "wait", "back to the end")
            .command(keys, "look", "look")
            .command_on_page(keys, "menu", "menu")
            .command(keys, "exit", "exit")
    } else if world.game.clock.is_some() {
        line.command(keys, "pause", if stack.clock.is_paused { "go on" } else { "pause" })
            .command(keys, "wait", "step")
            .command(keys, "faster", &format!("faster (×{})", stack.clock.speed()))
            .command(keys, "slower", "slower")
            .command_on_page(keys, "menu", "menu")
            .command(keys, "help", "help")
            .command(keys, "exit", "exit")
    } else if line.is_for_touch() {
        buttons_for_play(line, keys, world)
    } else {
        line.command(keys, "help", "help")
            .command(keys, "explore", "explore")
            .command(keys, "fight", "fight")
            .command(keys, "look", "look")
            .command(keys, "inventory", "items")
            .command(keys, "menu", "menu")
            .command(keys, "exit", "exit")
    }
}

/// The commands that are used most, and the mods' own. The others are in the menu.
fn buttons_for_play(line: KeyLine, keys: &KeyMap, world: &World) -> KeyLine {
    let knowledge = Knowledge::of(world);
    let mut underfoot = knowledge.items(Rect::around(world.player().pos, 0));
    let mut line = line
        .command(keys, "fight", "fight")
        .command(keys, "explore", "explore")
        .command(keys, "inventory", "items")
        .command(keys, "look", "look")
        .command(keys, "menu", "menu");
    line = if underfoot.any(|(_, item)| item.corpse_of.is_none()) {
        line.command(keys, "pick_up", "pick up")
    } else {
        line.command(keys, "down", "go down")
    };
    for binding in keys.listed() {
        if matches!(binding.command, KeyCommand::Ability(_) | KeyCommand::Encounter(_)) {
            line = line.command(keys, &binding.name, &binding.label);
        }
    }
    line.command(keys, "rest", "rest").command(keys, "throw", "throw")
}

fn cursor_keys(line: KeyLine, cursor: &Cursor, world: &World, keys: &KeyMap) -> KeyLine {
    let line = if cursor.purpose == CursorPurpose::Look {
        line.group("arrows", "move")
            .key(Key::Tab, "next")
            .command(keys, "down", "stairs")
            .key(Key::Enter, "go there")
    } else if cursor.picks_direction(world) {
        line.group("a direction", "that way").key(Key::Enter, "as shown")
    } else {
        line.group("arrows", "aim").key(Key::Tab, "next").key(Key::Enter, "confirm")
    };
    line.command_on_page(keys, "help", "details").key(Key::Escape, "back")
}

pub fn menu_keys(line: KeyLine) -> KeyLine {
    line.group("arrows", "select").enter_to("choose").key(Key::Escape, "back")
}

pub fn warnings_keys(line: KeyLine) -> KeyLine {
    line.group("arrows", "scroll").key(Key::Enter, "go on")
}

fn end_keys(line: KeyLine, keys: &KeyMap) -> KeyLine {
    let mut line = line.key(Key::Enter, "new run").key(Key::Char('R'), "retry");
    // The past runs are on the title screen, which a scenario does not have.
    if keys.key_for("title").is_some() {
        line = line.key(Key::Char('P'), "past runs").key(Key::Char('A'), "account");
    }
    line.command(keys, "history", "log").key(Key::Escape, "map").command(keys, "exit", "exit")
}
