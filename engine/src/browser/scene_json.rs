//! Turns a scene into the JSON that the page draws. `page/types.js` describes the same shapes.

use super::input::BrowserInput;
use crate::content::{Color, id_class};
use crate::scene::{
    App, Area, Line, MapCell, Scene, ScreenKind, Style, StyleRole, Subject, TextSpan,
};
use serde::{Serialize, Serializer};
use shiver_sdk::{Id, Rect};
use std::collections::HashMap;

#[derive(Serialize)]
pub struct SceneJson {
    /// How many of this page's inputs have gone into the scene.
    #[serde(rename = "heard")]
    inputs_received: u64,
    #[serde(rename = "mouse")]
    wants_mouse: bool,
    /// The letters that the game takes with Control.
    #[serde(rename = "controlLetters")]
    control_letters: String,
    screen: ScreenKind,
    /// What has been typed into the prompt, if one is open.
    typed: Option<String>,
    turn: Option<u32>,
    /// The CSS classes of the whole page.
    classes: String,
    /// The part of the level that is shown.
    view: [i32; 4],
    /// For each cell of `view`, an index into `appearances`.
    cells: Vec<usize>,
    #[serde(rename = "looks")]
    appearances: Vec<CellAppearance>,
    texts: Vec<RegionJson<StyleRole>>,
    panel: Option<RegionJson<String>>,
}

impl SceneJson {
    pub fn new(scene: Scene, app: &App, inputs_received: u64) -> Self {
        let map = &scene.map.cells;
        let mut appearances = AppearanceTable::default();
        let mut cells = Vec::with_capacity(map.values().len());
        for cell in map.values() {
            cells.push(appearances.intern(cell));
        }
        let texts =
            scene.texts.iter().map(|text| RegionJson::new(text.role, text.rect, &text.lines));
        Self {
            inputs_received,
            wants_mouse: app.preferences().mouse,
            control_letters: app.control_letters(),
            screen: app.screen_kind(),
            typed: app.typed().map(String::from),
            turn: scene.area.as_ref().map(|area| area.turn),
            classes: scene.area.as_ref().map(page_classes).unwrap_or_default(),
            view: rect_json(map.bounds()),
            cells,
            appearances: appearances.entries,
            texts: texts.collect(),
            panel: scene.panel.map(|panel| RegionJson::new(panel.title, panel.rect, &panel.lines)),
        }
    }
}

/// Some lines of text. Their name is a region's role or a panel's title.
#[derive(Serialize)]
struct RegionJson<Name> {
    name: Name,
    area: [i32; 4],
    lines: Vec<Vec<SpanJson>>,
}

impl<Name> RegionJson<Name> {
    fn new(name: Name, area: Rect, lines: &[Line]) -> Self {
        Self { name, area: rect_json(area), lines: lines_json(lines) }
    }
}

/// How a cell is drawn.
pub struct CellAppearance {
    glyph: Option<char>,
    classes: String,
    color: Option<String>,
    background: Option<String>,
    health: Option<u8>,
}

impl CellAppearance {
    fn of(cell: &MapCell) -> Self {
        Self {
            glyph: cell.glyph,
            classes: cell_classes(cell),
            color: cell.style.color.map(css_color),
            background: cell.style.background.map(css_color),
            health: cell.health,
        }
    }
}

/// The page reads an appearance as an array of its fields.
impl Serialize for CellAppearance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.glyph, &self.classes, &self.color, &self.background, self.health)
            .serialize(serializer)
    }
}

/// Lists each distinct appearance once, since a map has far fewer of them than it has cells.
#[derive(Default)]
pub struct AppearanceTable {
    indexes: HashMap<MapCell, usize>,
    pub entries: Vec<CellAppearance>,
}

impl AppearanceTable {
    /// Returns the index of the cell's appearance, which is added if it is new.
    pub fn intern(&mut self, cell: &MapCell) -> usize {
        if let Some(&index) = self.indexes.get(cell) {
            return index;
        }
        let index = self.entries.len();
        self.indexes.insert(cell.clone(), index);
        self.entries.push(CellAppearance::of(cell));
        index
    }
}

/// A run of text in one style.
#[derive(Serialize)]
pub struct SpanJson {
    text: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    classes: String,
    #[serde(rename = "ink", skip_serializing_if = "Option::is_none")]
    color: Option<String>,
    /// What a click on it sends.
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<BrowserInput>,
}

impl SpanJson {
    fn of(span: &TextSpan) -> Self {
        Self {
            text: span.text.clone(),
            classes: span_classes(span.style),
            color: span.style.color.map(css_color),
            input: span.key.map(BrowserInput::from_key),
        }
    }
}

pub fn line_json(line: &Line) -> Vec<SpanJson> {
    line.0.iter().filter(|span| !span.text.is_empty()).map(SpanJson::of).collect()
}

pub fn lines_json(lines: &[Line]) -> Vec<Vec<SpanJson>> {
    lines.iter().map(line_json).collect()
}

pub fn rect_json(area: Rect) -> [i32; 4] {
    [area.x, area.y, area.width, area.height]
}

/// The CSS classes of the whole page.
pub fn page_classes(area: &Area) -> String {
    let mut classes = vec![id_class("game", &area.game), id_class("level", &area.level)];
    for setting in &area.switches {
        classes.push(id_class("setting", setting));
    }
    classes.join(" ")
}

fn cell_classes(cell: &MapCell) -> String {
    let mut classes = Vec::new();
    if let Some(subject) = &cell.subject {
        classes.push(match subject {
            Subject::Tile(id) => subject_classes("tile", id),
            Subject::Field(id) => subject_classes("field", id),
            Subject::Item(id) => subject_classes("item", id),
            Subject::Actor(id) => subject_classes("actor", id),
        });
    }
    if let Some(ground) = &cell.ground {
        classes.push(id_class("on", ground));
    }
    if let Some(field) = &cell.field {
        classes.push(id_class("in", field));
    }
    if cell.glyph.is_none() {
        classes.push("unknown".into());
    }
    if cell.health.is_some() {
        classes.push("wounded".into());
    }
    for &state in &cell.states {
        classes.push(state.into());
    }
    classes.join(" ")
}

fn subject_classes(category: &str, id: &Id) -> String {
    format!("{category} {}", id_class(category, id))
}

fn span_classes(style: Style) -> String {
    let mut classes = Vec::new();
    if style.is_bold {
        classes.push("strong");
    }
    if style.is_faint {
        classes.push("faint");
    }
    if style.is_inverse {
        classes.push("selected");
    }
    if style == Style::KEY {
        classes.push("key");
    }
    if style == Style::GOOD {
        classes.push("good");
    }
    if style == Style::BAD {
        classes.push("bad");
    }
    if style == Style::STORY {
        classes.push("story");
    }
    classes.join(" ")
}

fn css_color(Color { red, green, blue }: Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
