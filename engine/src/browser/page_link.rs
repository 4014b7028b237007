//! The game's end of its link to one page: inputs come in, and messages go out.

use super::input::BrowserInput;
use super::scene_json::SceneJson;
use crate::diagnostic::{Error, Result};
use crate::scene::{App, Key, PageSize, ScreenKind};
use serde::Serialize;
use std::sync::Arc;

#[derive(Default)]
pub struct PageLink {
    /// Nothing is drawn until the page has sent its size.
    window_size: Option<PageSize>,
    inputs_received: u64,
    /// The screen that took the last key or click that was not a repeat.
    screen_of_last_press: Option<ScreenKind>,
    /// The style sheets that the page was last sent.
    sent_themes: Vec<Arc<str>>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Message<'a> {
    Themes(&'a [Arc<str>]),
    Frame(Box<SceneJson>),
    Failure(String),
}

impl PageLink {
    pub fn receive(&mut self, app: &mut App, input: &BrowserInput) -> Result<()> {
        self.inputs_received += 1;
        match input {
            BrowserInput::Size(size) => self.window_size = Some(*size),
            BrowserInput::Text(text) => app.replace_typed(text),
            BrowserInput::Paste(text) => app.paste(text),
            BrowserInput::Again(repeated) => {
                if let Some(key) = key_of(repeated, app)
                    && self.screen_of_last_press == Some(app.screen_kind())
                    && can_repeat(key, app.screen_kind())
                {
                    return app.press(key);
                }
            }
            _ => {
                let Some(key) = key_of(input, app) else { return Ok(()) };
                if !matches!(key, Key::Hover(_) | Key::Wheel(_)) {
                    self.screen_of_last_press = Some(app.screen_kind());
                }
                return app.press(key);
            }
        }
        Ok(())
    }

    /// The JSON that tells the page why the game cannot go on, as when a turn could not be saved.
    pub fn failure_message(error: &Error) -> String {
        Message::Failure(error.to_string()).to_json()
    }

    /// The JSON that brings the page up to date. It has the whole scene, so that neither side has to
    /// remember the last one. The themes go first if they have changed.
    pub fn messages(&mut self, app: &mut App, player_theme: Option<&Arc<str>>) -> Vec<String> {
        let Some(size) = self.window_size else { return Vec::new() };
        let themes: Vec<Arc<str>> = app.themes().iter().chain(player_theme).cloned().collect();
        let mut messages = Vec::new();
        if !themes.iter().map(Arc::as_ptr).eq(self.sent_themes.iter().map(Arc::as_ptr)) {
            messages.push(Message::Themes(&themes).to_json());
            self.sent_themes = themes;
        }
        let scene = app.page_scene(size);
        let scene = SceneJson::new(scene, app, self.inputs_received);
        messages.push(Message::Frame(Box::new(scene)).to_json());
        messages
    }
}

fn key_of(input: &BrowserInput, app: &App) -> Option<Key> {
    match input {
        BrowserInput::Command(name) => app.keys_for(name).first().copied(),
        BrowserInput::Run(name) => app.keys_for(name).iter().rev().find_map(|key| key.shifted()),
        _ => input.to_key(),
    }
}

/// Whether a key that is held, or a click that is doubled, may act again on this sort of screen. It
/// may not where it would choose something, since the first press may have brought up another list.
fn can_repeat(key: Key, screen: ScreenKind) -> bool {
    match screen {
        ScreenKind::Map
        | ScreenKind::View
        | ScreenKind::Cursor
        | ScreenKind::Prompt
        | ScreenKind::History
        | ScreenKind::Text => key != Key::Enter,
        ScreenKind::Title
        | ScreenKind::Menu
        | ScreenKind::Encounter
        | ScreenKind::Intro
        | ScreenKind::End => matches!(key, Key::Arrow(_) | Key::ShiftArrow(_)),
        ScreenKind::Question => false,
    }
}

impl Message<'_> {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a message has no map, so it can always be JSON")
    }
}
