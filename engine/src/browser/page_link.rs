//! The game's end of its link to one page: inputs come in, and messages go out.

use super::input::{BrowserInput, WindowSize};
use super::scene_json::SceneJson;
use crate::diagnostic::Result;
use crate::scene::App;
use serde::Serialize;
use std::sync::Arc;

#[derive(Default)]
pub struct PageLink {
    /// Nothing is drawn until the page has sent its size.
    window_size: Option<WindowSize>,
    inputs_received: u64,
    /// The style sheets that the page was last sent.
    sent_themes: Vec<Arc<str>>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Message<'a> {
    Themes(&'a [Arc<str>]),
    Frame(Box<SceneJson>),
}

impl PageLink {
    pub fn receive(&mut self, app: &mut App, input: &BrowserInput) -> Result<()> {
        self.inputs_received += 1;
        if let BrowserInput::Size(size) = input {
            self.window_size = Some(*size);
        }
        match input.to_key() {
            Some(key) => app.press(key),
            None => Ok(()),
        }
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
        let scene = app.tiled_scene(size.columns, size.rows, size.tiles);
        let scene = SceneJson::new(scene, self.inputs_received, app.preferences().mouse);
        messages.push(Message::Frame(Box::new(scene)).to_json());
        messages
    }
}

impl Message<'_> {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a message has no map, so it can always be JSON")
    }
}
