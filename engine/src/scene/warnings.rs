//! Keeps track of which warnings the player has yet to see, and puts those where they can be read.

use super::layout::ScreenLayout;
use super::screens::Screen;
use super::stack::ScreenStack;
use super::text::{Line, Style};
use crate::diagnostic::Diagnostic;
use crate::game::Game;
use shiver_sdk::Text;
use std::collections::BTreeSet;

/// The warnings that hold now.
#[derive(Default)]
pub struct Warnings {
    of_session: Vec<String>,
    of_run: Vec<String>,
    /// How many of the game's own warnings are among those of the run.
    game_warning_count: usize,
    unread: Vec<String>,
}

/// A warning as one paragraph, with its place and its hint.
pub fn warning_text(warning: &Diagnostic) -> String {
    let mut text = warning.with_place();
    if !warning.hint_text().is_empty() {
        text = format!("{text}; {}", warning.hint_text());
    }
    Text::clipped(&text).to_string()
}

impl Warnings {
    /// Starts with some of the session's warnings, which the player is shown in another way.
    pub fn already_read(of_session: &[Diagnostic]) -> Self {
        Self { of_session: of_session.iter().map(warning_text).collect(), ..Self::default() }
    }

    pub fn all(&self) -> Vec<String> {
        [&self.of_session[..], &self.of_run].concat()
    }

    /// Makes every warning of the next run a new one.
    pub fn forget_run(&mut self) {
        self.of_run.clear();
    }

    /// Replaces all the warnings. Those that were not among them before are unread.
    pub fn update(&mut self, of_session: &[Diagnostic], game: &Game, key_clashes: &[Diagnostic]) {
        let known: BTreeSet<String> = self.all().into_iter().chain(self.unread.clone()).collect();
        self.of_session = of_session.iter().map(warning_text).collect();
        self.of_run = game.warnings().iter().chain(key_clashes).map(warning_text).collect();
        self.game_warning_count = game.warnings().len();
        for text in self.all() {
            if !known.contains(&text) {
                self.unread.push(text);
            }
        }
    }

    /// Adds the warnings that `game` has gained in play.
    pub fn add_gained(&mut self, game: &Game) {
        for warning in game.warnings().iter().skip(self.game_warning_count) {
            let text = warning_text(warning);
            self.of_run.push(text.clone());
            self.unread.push(text);
        }
        self.game_warning_count = game.warnings().len();
    }

    /// Shows the unread warnings under the log. If they would not all be seen there, they get a
    /// screen of their own. That depends on the window, so this is called before each frame.
    pub fn show_unread(&mut self, stack: &mut ScreenStack, layout: &ScreenLayout) {
        if self.unread.is_empty() {
            return;
        }
        let texts = std::mem::take(&mut self.unread);
        let hint = stack.hint.iter().map(|hint| format!("Hint: {}", hint.text));
        let mut rows = 0;
        for text in texts.iter().chain(&stack.notices).cloned().chain(hint) {
            rows += Line::wrapped(&text, layout.log.width as usize, Style::PLAIN).len();
        }

        let is_log_covered = !stack.screens.is_empty() || stack.pointer.is_some();
        if is_log_covered || rows > layout.log.height as usize {
            stack.screens.push(Screen::Warnings { texts, scroll: 0 });
        } else {
            stack.notices.splice(..0, texts);
        }
    }
}
