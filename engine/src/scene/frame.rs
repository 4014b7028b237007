//! What a front end draws: a map, and lines of text that already fit their rectangles.

use super::keys::Key;
use super::text::{Line, Style};
use crate::content::Scalar;
use crate::world::World;
use serde::Serialize;
use shiver_sdk::{Grid, Id, Pos, Rect};

/// One frame. Its rectangles are in columns and rows of the window.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scene {
    pub map: MapView,
    pub texts: Vec<Region>,
    pub panel: Option<Panel>,
    /// Where and when in a run it is, if it shows one.
    pub area: Option<Area>,
}

/// The part of a level that a scene shows.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct MapView {
    /// Where it goes in the window.
    pub rect: Rect,
    /// The cells that fill `rect`, at their positions in the level.
    pub cells: Grid<MapCell>,
}

/// Some lines of text, and where they go.
#[derive(Debug, Clone, PartialEq)]
pub struct Region {
    pub role: StyleRole,
    pub rect: Rect,
    pub lines: Vec<Line>,
}

/// What a region of text is for, so that a front end can style it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StyleRole {
    Sidebar,
    /// Whoever is in sight, where that is not part of the sidebar.
    Nearby,
    Log,
    /// The line of keys.
    #[serde(rename = "hints")]
    KeyLine,
    /// A screen with no map, such as the title.
    Page,
}

/// The sort of screen that takes the keys.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ScreenKind {
    /// The map, on which the player can move.
    Map,
    /// The map, while the player can only watch.
    View,
    Cursor,
    Title,
    Menu,
    Encounter,
    Question,
    Prompt,
    /// The game's opening text, whose lines may make a picture.
    Intro,
    History,
    /// Any other text to read.
    Text,
    End,
}

/// The game and the level that a scene shows, and at which turn.
#[derive(Debug, Clone, PartialEq)]
pub struct Area {
    pub game: Id,
    pub level: Id,
    pub turn: u32,
    /// The settings that are switched on.
    pub switches: Vec<Id>,
}

impl Area {
    pub(super) fn of(world: &World) -> Self {
        let mut switches = Vec::new();
        for (id, _) in world.defs.settings.iter() {
            if world.defs.setting(id) == Some(&Scalar::Flag(true)) {
                switches.push(id.clone());
            }
        }
        Self {
            game: world.game_id.clone(),
            level: world.here.id.clone(),
            turn: world.turn,
            switches,
        }
    }
}

impl Scene {
    /// The level's cell that is drawn at a point of the window.
    pub fn cell_at(&self, point: Pos) -> Option<Pos> {
        let MapView { rect, cells } = &self.map;
        if self.panel.is_some() || !rect.contains(point) {
            return None;
        }
        let view = cells.bounds();
        Some(point.offset(view.x - rect.x, view.y - rect.y))
    }

    /// The key that a click at a point of the window stands for. A click beside a panel closes it.
    pub fn click(&self, point: Pos) -> Option<Key> {
        let Some(panel) = &self.panel else {
            return match self.cell_at(point) {
                Some(pos) => Some(Key::Click(pos)),
                None => self.key_in_regions(point),
            };
        };
        if panel.rect.contains(point) {
            return key_in_lines(&panel.lines, panel.text_rect(), point);
        }
        match self.key_in_regions(point) {
            // An entry outside the panel belongs to a list that the panel lies over.
            Some(Key::Entry(_)) | None => Some(Key::Escape),
            Some(key) => Some(key),
        }
    }

    fn key_in_regions(&self, point: Pos) -> Option<Key> {
        self.texts.iter().find_map(|region| key_in_lines(&region.lines, region.rect, point))
    }
}

/// The key that a click at `point` stands for, among `lines` that are drawn in `rect`.
fn key_in_lines(lines: &[Line], rect: Rect, point: Pos) -> Option<Key> {
    if !rect.contains(point) {
        return None;
    }
    let line = lines.get((point.y - rect.y) as usize)?;
    line.key_at((point.x - rect.x) as usize)
}

/// A framed box over everything else.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Panel {
    /// This includes the border.
    pub rect: Rect,
    pub title: String,
    pub lines: Vec<Line>,
}

impl Panel {
    /// The columns that the border and its padding take, on both sides together.
    pub(super) const BORDER_COLUMNS: i32 = 4;
    /// The rows that the border takes, above and below together.
    pub(super) const BORDER_ROWS: i32 = 2;

    fn text_rect(&self) -> Rect {
        Rect {
            x: self.rect.x + Self::BORDER_COLUMNS / 2,
            y: self.rect.y + Self::BORDER_ROWS / 2,
            width: self.rect.width - Self::BORDER_COLUMNS,
            height: self.rect.height - Self::BORDER_ROWS,
        }
    }
}

/// One cell of the map. It holds only what the player knows, so a front end may show any of it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct MapCell {
    /// `None` where the player knows nothing.
    pub glyph: Option<char>,
    pub style: Style,
    /// What the glyph stands for.
    pub subject: Option<Subject>,
    /// The tile, whatever is on it.
    pub ground: Option<Id>,
    pub field: Option<Id>,
    /// Words for the states that it is in, such as `remembered` or `threat`.
    pub states: Vec<&'static str>,
    /// For a wounded actor, the percentage of its hit points that is left.
    pub health: Option<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Subject {
    Tile(Id),
    Field(Id),
    Item(Id),
    Actor(Id),
}
