//! A scene as the JSON that the page draws. `page/types.js` describes the same shapes.

use super::input::Input;
use crate::content::Color;
use crate::scene::{Cell, Line, Place, Role, Scene, Style, Subject};
use serde::Serialize;
use shiver_sdk::{Id, Rect};
use std::collections::HashMap;

#[derive(Serialize)]
pub struct Frame {
    /// How many of this page's inputs have gone into it.
    heard: u64,
    mouse: bool,
    turn: Option<u32>,
    classes: String,
    /// The part of the level that is shown, and for each of its cells the number of a look.
    view: [i32; 4],
    cells: Vec<usize>,
    looks: Vec<Look>,
    texts: Vec<Text<Role>>,
    panel: Option<Text<String>>,
}

/// Some lines, with a region's role or a panel's title.
#[derive(Serialize)]
struct Text<Name> {
    name: Name,
    area: [i32; 4],
    lines: Vec<Vec<Span>>,
}

impl Frame {
    pub fn of(scene: Scene, heard: u64, mouse: bool) -> Self {
        fn text<Name>(name: Name, area: Rect, lines: &[Line]) -> Text<Name> {
            Text { name, area: numbers(area), lines: lines.iter().map(spans).collect() }
        }
        let (mut looks, (_, cells)) = (Looks::default(), &scene.map);
        Self {
            heard,
            mouse,
            turn: scene.place.as_ref().map(|place| place.turn),
            classes: scene.place.as_ref().map(classes).unwrap_or_default(),
            view: numbers(cells.bounds()),
            cells: cells.values().iter().map(|cell| looks.number(cell)).collect(),
            looks: looks.list,
            texts: scene.texts.iter().map(|(role, area, it)| text(*role, *area, it)).collect(),
            panel: scene.panel.map(|panel| text(panel.title, panel.area, &panel.lines)),
        }
    }
}

pub fn numbers(area: Rect) -> [i32; 4] {
    [area.x, area.y, area.width, area.height]
}

/// `actor-wolves-wolf` for `wolves:wolf`. A recording's ids can be any printable ASCII.
fn class(prefix: &str, id: &Id) -> String {
    format!("{prefix}-{}", id.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-"))
}

/// The classes of the whole page.
pub fn classes(place: &Place) -> String {
    format!("{} {}", class("game", &place.game), class("level", &place.level))
}

fn css(Color(red, green, blue): Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// How a cell is drawn: its glyph, classes, ink, paper and health.
#[derive(Serialize)]
pub struct Look(Option<char>, String, Option<String>, Option<String>, Option<u8>);

impl Look {
    fn of(cell: &Cell) -> Self {
        let subject = cell.subject.iter().map(|subject| {
            let (kind, id) = match subject {
                Subject::Tile(id) => ("tile", id),
                Subject::Field(id) => ("field", id),
                Subject::Item(id) => ("item", id),
                Subject::Actor(id) => ("actor", id),
            };
            format!("{kind} {}", class(kind, id))
        });
        let classes: Vec<String> = subject
            .chain(cell.ground.iter().map(|id| class("on", id)))
            .chain(cell.field.iter().map(|id| class("in", id)))
            .chain(cell.glyph.is_none().then(|| "unknown".into()))
            .chain(cell.health.map(|_| "wounded".into()))
            .chain(cell.states.iter().map(|&state| state.into()))
            .collect();
        let Style { color, background, .. } = cell.style;
        Self(cell.glyph, classes.join(" "), color.map(css), background.map(css), cell.health)
    }
}

/// Numbers the looks, of which a map has far fewer than it has cells.
#[derive(Default)]
pub struct Looks {
    numbers: HashMap<Cell, usize>,
    pub list: Vec<Look>,
}

impl Looks {
    pub fn number(&mut self, cell: &Cell) -> usize {
        self.numbers.get(cell).copied().unwrap_or_else(|| {
            self.numbers.insert(cell.clone(), self.list.len());
            self.list.push(Look::of(cell));
            self.list.len() - 1
        })
    }
}

#[derive(Serialize)]
pub struct Span {
    text: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    classes: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    ink: Option<String>,
    /// What a click on it sends.
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<Input>,
}

pub fn spans(line: &Line) -> Vec<Span> {
    let span = |span: &crate::scene::Span| {
        let style = span.style;
        let classes = [
            (style.is_bold, "strong"),
            (style.is_faint, "faint"),
            (style.is_inverse, "selected"),
            (style == Style::KEY, "key"),
            (style == Style::GOOD, "good"),
            (style == Style::BAD, "bad"),
            (style == Style::STORY, "story"),
        ];
        let classes: Vec<&str> =
            classes.into_iter().filter_map(|(holds, class)| holds.then_some(class)).collect();
        let (ink, input) = (style.color.map(css), span.key.map(Input::of));
        Span { text: span.text.clone(), classes: classes.join(" "), ink, input }
    };
    line.0.iter().filter(|it| !it.text.is_empty()).map(span).collect()
}
