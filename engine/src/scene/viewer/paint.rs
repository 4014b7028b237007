//! The viewer's frame: the game's own map, sidebar and log, and a bar for the place in the run.

use super::{Overlay, Sight, Viewer};
use crate::scene::paint::{Places, key_hints, log, map, panels, sidebar};
use crate::scene::screens::Cursor;
use crate::scene::{Line, Panel, Place, Role, Scene, Style};
use shiver_sdk::{Rect, Text};

const KEYS: [(&str, &str); 12] = [
    ("Space", "play or pause"),
    ("+ -", "faster, slower"),
    ("← →", "a turn back or on; with Shift, 50"),
    ("Home End", "the first or last turn"),
    ("g", "go to a turn"),
    ("f", "the next fault"),
    ("b", "the next bookmark"),
    ("Tab", "select the next monster"),
    ("i", "inspect it: what it saw, did and remembers"),
    ("v", "the player's sight, everything, or the monster's"),
    ("t", "take over, and play on into a new file"),
    ("x", "exit"),
];

impl Viewer<'_> {
    /// The frame for a window of this size.
    pub fn scene(&mut self, width: u16, height: u16) -> Scene {
        let places = match Places::of(width, height) {
            Ok(places) => places,
            Err(plea) => return *plea,
        };
        let (panel, mut camera) = (self.panel(places.body), self.camera);
        let (world, knowledge) = (self.timeline.world(), self.knowledge());
        let selected = self.selected.and_then(|id| world.actor(id));
        let cursor = selected.map(|actor| Cursor::looking_at(actor.pos));
        let cells = map::paint(&mut camera, &[], &knowledge, cursor.as_ref(), places.map);

        let (width, rows) = (places.log.width as usize, places.log.height as usize - 1);
        let marks = self.timeline.recording.bookmarks().iter().filter(|it| it.turn == world.turn);
        let faults = world.faults.iter().filter(|it| it.turn == world.turn).take(1);
        let notes = marks
            .map(|it| format!("Bookmark: {}", it.note))
            .chain(faults.map(|it| it.detail.to_string()));
        let notes = notes
            .chain([self.notice.clone()])
            .flat_map(|it| Line::wrapped(&Text::clipped(&it), width, Style::KEY));
        let notes: Vec<Line> = notes.take(rows).collect();
        let mut lines = log::lines(world, world.turn.checked_sub(1), width, rows - notes.len());
        lines.extend(notes);
        lines.resize(rows, Line::default());
        lines.push(self.bar(width));

        let side = sidebar::paint(&knowledge, None, places.side);
        let texts = vec![
            (Role::Sidebar, places.side, side),
            (Role::Log, places.log, lines),
            (Role::Hints, places.hints, vec![self.hints()]),
        ];
        let place = Some(Place::of(world));
        self.camera = camera;
        Scene { map: (places.map, cells), texts, panel, place }
    }

    /// The turn, the sight, and the whole run in a line with its faults and bookmarks.
    fn bar(&self, width: usize) -> Line {
        let (timeline, world) = (&self.timeline, self.timeline.world());
        let sight = match (self.sight, self.selected.and_then(|id| world.actor(id))) {
            (Sight::Player, _) => "the player's sight".into(),
            (Sight::Monster, Some(actor)) => format!("the sight of {}", actor.id),
            _ => "everything".into(),
        };
        let state = if self.is_playing { '►' } else { '‖' };
        let head = format!("{state} {}/{}, {sight} ", world.turn, timeline.last_turn);
        let head = Line::new(head, Style::STRONG);
        let mut track = vec![("─", Style::FAINT); width.saturating_sub(head.width()).max(1)];
        let last = track.len() as u64 - 1;
        let faults = timeline.faults.iter().map(|&(turn, _)| (turn, ("!", Style::BAD)));
        let bookmarks =
            timeline.recording.bookmarks().iter().map(|it| (it.turn, ("b", Style::KEY)));
        for (turn, mark) in faults.chain(bookmarks).chain([(world.turn, ("●", Style::STRONG))]) {
            track[(u64::from(turn) * last / u64::from(timeline.last_turn.max(1))).min(last)
                as usize] = mark;
        }
        track.into_iter().fold(head, |line, (mark, style)| line.and(mark, style))
    }

    fn hints(&self) -> Line {
        match &self.overlay {
            Some(Overlay::GoTo(digits)) => Line::new(format!("Go to turn: {digits}_"), Style::KEY),
            Some(Overlay::Inspection(..)) => key_hints(&[
                ("↑↓", "scroll"),
                ("←→", "step"),
                ("Tab", "next monster"),
                ("Esc", "back"),
            ]),
            _ => key_hints(&[
                ("?", "help"),
                ("Space", "play"),
                ("←→", "step"),
                ("f", "fault"),
                ("i", "inspect"),
                ("v", "sight"),
                ("x", "exit"),
            ]),
        }
    }

    fn panel(&mut self, window: Rect) -> Option<Panel> {
        let ((width, rows), world) = (panels::room(window), self.timeline.world());
        match self.overlay.as_mut()? {
            Overlay::GoTo(_) => None,
            Overlay::Help => {
                let lines = KEYS.map(|(key, what)| {
                    Line::new(format!("{key:>8}  "), Style::KEY).and(what, Style::PLAIN)
                });
                Some(panels::framed("Watching a recording", lines.into(), 0, 0, window))
            }
            Overlay::Inspection(inspection, scroll) => {
                let mut lines = Vec::new();
                for (heading, body) in inspection {
                    lines.push(Line::new(&*heading, Style::STRONG));
                    let body = body
                        .iter()
                        .flat_map(|it| Line::wrapped(&Text::clipped(it), width - 2, Style::PLAIN));
                    lines.extend(body.map(|line| Line::new("  ", Style::PLAIN).then(line)));
                }
                *scroll = lines.len().saturating_sub(rows).min(*scroll);
                let id = self.selected.unwrap_or(shiver_sdk::ActorId::PLAYER);
                let kind = world.actor(id).map_or("gone", |actor| &actor.kind);
                Some(panels::framed(
                    &format!("{kind} {id}, turn {}", world.turn),
                    lines,
                    *scroll,
                    width,
                    window,
                ))
            }
        }
    }
}
