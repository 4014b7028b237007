//! Divides a window among the map, the sidebar, the log and the line of keys.

use super::frame::{Panel, Region, Scene, StyleRole};
use super::text::{Line, Style};
use serde::{Deserialize, Serialize};
use shiver_sdk::Rect;

const MIN_WIDTH: i32 = 40;
const MIN_HEIGHT: i32 = 12;
/// The most columns, and the most rows, of a window that are used.
const MAX_SIZE: i32 = 1024;
/// The rows of a text that the page scrolls by itself. No text that a mod can make is longer.
const UNLIMITED_ROWS: i32 = 1 << 16;
/// However narrow a touch screen is, its text is fitted to at least this many columns.
const MIN_TOUCH_COLUMNS: i32 = 16;

/// What draws the scene.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FrontEnd {
    Terminal,
    /// A page in a browser, for a keyboard and a mouse.
    Page,
    /// A page for fingers. Its keys are buttons, and it is given each text whole, to scroll by itself.
    TouchPage,
}

/// How much room a page has. The numbers are narrow, so that no sum of them overflows.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PageSize {
    /// The window's width in characters. On a touch screen, it is that of a panel's text.
    pub columns: u16,
    /// The window's height in characters.
    pub rows: u16,
    /// How many tiles of the map fit across and down.
    pub tiles: (u8, u8),
    /// A page that is laid out for touch divides the window by itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub touch: Option<TouchRegions>,
}

/// The room in the regions of a touch screen, in characters.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct TouchRegions {
    /// The columns of the player's lines, and also of the lines about whoever is in sight.
    pub sidebar: u8,
    /// The columns and rows of the log that are in view.
    pub log: (u8, u8),
}

pub struct ScreenLayout {
    pub front_end: FrontEnd,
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
            front_end: FrontEnd::Terminal,
            map,
            sidebar: Rect::new(width - sidebar_width, 0, sidebar_width, map.height),
            log: Rect::new(0, map.height, width, log_height),
            key_line: Rect::new(0, height - 1, width, 1),
            body: Rect::new(0, 0, width, height - 1),
        })
    }

    /// The layout of a page, in which a map cell is not the size of a letter.
    pub fn of_page(size: PageSize) -> Result<Self, WindowTooSmall> {
        let (across, down) = size.tiles;
        let map = Rect::new(0, 0, across.max(1).into(), down.max(1).into());
        let Some(TouchRegions { sidebar, log: (log_columns, log_rows) }) = size.touch else {
            return Ok(Self {
                front_end: FrontEnd::Page,
                map,
                ..Self::new(size.columns, size.rows)?
            });
        };
        let region = |columns: i32, rows: i32| {
            Rect::new(0, 0, columns.clamp(MIN_TOUCH_COLUMNS, MAX_SIZE), rows.max(1))
        };
        Ok(Self {
            front_end: FrontEnd::TouchPage,
            map,
            sidebar: region(sidebar.into(), UNLIMITED_ROWS),
            log: region(log_columns.into(), log_rows.into()),
            key_line: region(size.columns.into(), 1),
            body: region(i32::from(size.columns) + Panel::BORDER_COLUMNS, UNLIMITED_ROWS),
        })
    }

    pub fn is_for_touch(&self) -> bool {
        self.front_end == FrontEnd::TouchPage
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
