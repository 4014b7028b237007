//! Divides a window among the map, the sidebar, the log and the line of keys.

use super::frame::{Region, Scene, StyleRole};
use super::text::{Line, Style};
use shiver_sdk::Rect;

const MIN_WIDTH: i32 = 40;
const MIN_HEIGHT: i32 = 12;
/// The most columns, and the most rows, of a window that are used.
const MAX_SIZE: i32 = 1024;

pub struct ScreenLayout {
    pub map: Rect,
    pub sidebar: Rect,
    pub log: Rect,
    pub key_line: Rect,
    /// Everything but the line of keys. A panel lies within this.
    pub body: Rect,
}

pub struct WindowTooSmall {
    window: Rect,
}

impl ScreenLayout {
    pub fn new(width: u16, height: u16) -> Result<Self, WindowTooSmall> {
        let width = i32::from(width).min(MAX_SIZE);
        let height = i32::from(height).min(MAX_SIZE);
        if width < MIN_WIDTH || height < MIN_HEIGHT {
            return Err(WindowTooSmall { window: Rect::new(0, 0, width, height) });
        }
        let sidebar_width = (width * 29 / 100).clamp(16, 32);
        let log_height = (height / 5).clamp(3, 10);
        let map = Rect::new(0, 0, width - sidebar_width - 1, height - log_height - 1);
        Ok(Self {
            map,
            sidebar: Rect::new(width - sidebar_width, 0, sidebar_width, map.height),
            log: Rect::new(0, map.height, width, log_height),
            key_line: Rect::new(0, height - 1, width, 1),
            body: Rect::new(0, 0, width, height - 1),
        })
    }
}

impl WindowTooSmall {
    /// A scene that tells the player so.
    pub fn scene(&self) -> Scene {
        let message = "This window is too small. Shiver is made for 80 × 24.";
        let lines = Line::wrapped(message, self.window.width as usize, Style::PLAIN);
        let page = Region { role: StyleRole::Page, rect: self.window, lines };
        Scene { texts: vec![page], ..Scene::default() }
    }
}
