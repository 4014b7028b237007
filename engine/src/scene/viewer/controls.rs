//! What keys and the passing of time do in the viewer.

use super::paint;
use super::state::{ViewerScreen, ViewerState, Viewpoint};
use crate::game::Library;
use crate::player::Knowledge;
use crate::replay::Timeline;
use crate::scene::frame::Scene;
use crate::scene::keys::Key;
use crate::scene::layout::ScreenLayout;
use shiver_sdk::Dir;
use std::time::Duration;

/// How many milliseconds a turn lasts at each speed, from the slowest to the fastest.
const TURN_MILLIS: [u64; 7] = [1500, 800, 400, 200, 100, 40, 10];
const DEFAULT_SPEED: usize = 3;
const AUTOPLAY_SPEED: usize = 2;
/// How many turns a step with Shift takes.
const LONG_STEP_TURNS: u32 = 50;
const MAX_TURN_DIGITS: usize = 9;

/// A front end feeds this keys and the passing of time, and draws its scenes.
pub struct Viewer<'a> {
    pub timeline: Timeline,
    library: &'a Library,
    /// An index into [`TURN_MILLIS`].
    speed: usize,
    state: ViewerState,
}

/// How the viewer is left.
#[derive(Debug, PartialEq)]
pub enum ViewerOutcome {
    Exit,
    /// Play on from the turn that is shown.
    TakeOver,
}

impl<'a> Viewer<'a> {
    /// Starts paused at `turn`, or else at the last bookmark or the start.
    pub fn new(mut timeline: Timeline, library: &'a Library, turn: Option<u32>) -> Self {
        let mut state = ViewerState::default();
        if let Some(damage) = &timeline.damage {
            state.notice = damage.message().into();
        }
        let last_bookmark = timeline.recording.bookmarks().len().checked_sub(1);
        match (turn, last_bookmark) {
            (None, Some(index)) => timeline.go_to_bookmark(index),
            _ => timeline.go_to(turn.unwrap_or(0)),
        }
        Self { timeline, library, speed: DEFAULT_SPEED, state }
    }

    /// Makes it play at once, slowly and with everything in sight.
    pub fn with_autoplay(mut self) -> Self {
        self.speed = AUTOPLAY_SPEED;
        self.state.is_playing = true;
        self.state.viewpoint = Viewpoint::Everything;
        self
    }

    /// The frame for a window of this size.
    pub fn scene(&mut self, width: u16, height: u16) -> Scene {
        match ScreenLayout::new(width, height) {
            Ok(layout) => paint::viewer_scene(&mut self.state, &self.timeline, &layout),
            Err(too_small) => too_small.scene(),
        }
    }

    /// How long until the next [`tick`](Self::tick), while it plays.
    pub fn time_until_tick(&self) -> Option<Duration> {
        if !self.state.is_playing {
            return None;
        }
        Some(Duration::from_millis(TURN_MILLIS[self.speed]))
    }

    pub fn tick(&mut self) {
        self.timeline.go_to(self.turn() + 1);
        self.state.is_playing = self.turn() < self.timeline.last_turn;
    }

    fn turn(&self) -> u32 {
        self.timeline.world().turn
    }

    pub fn press(&mut self, key: Key) -> Option<ViewerOutcome> {
        if let Key::Hover(_) = key {
            return None;
        }
        let key = key.in_latin();
        self.state.notice.clear();
        let Some(screen) = &mut self.state.screen else { return self.press_on_map(key) };
        match screen {
            ViewerScreen::GoToTurn { typed } => match key {
                Key::Char('0'..='9') | Key::Backspace => key.type_into(typed, MAX_TURN_DIGITS),
                Key::Enter => {
                    if let Ok(turn) = typed.parse() {
                        self.timeline.go_to(turn);
                    }
                    self.state.screen = None;
                }
                _ => self.state.screen = None,
            },
            ViewerScreen::Inspector { scroll, .. } => match key {
                Key::Arrow(Dir::North) | Key::Char('k' | 'w') => *scroll = scroll.saturating_sub(1),
                Key::Arrow(Dir::South) | Key::Char('j' | 's') => *scroll += 1,
                Key::Escape | Key::Enter | Key::Char('i') => self.state.screen = None,
                _ => return self.press_under_inspector(key),
            },
            ViewerScreen::Help => self.state.screen = None,
        }
        None
    }

    /// The map's keys still work under the inspector, which follows to the new turn or monster.
    fn press_under_inspector(&mut self, key: Key) -> Option<ViewerOutcome> {
        let outcome = self.press_on_map(key);
        if let Some(ViewerScreen::Inspector { .. }) = self.state.screen {
            self.open_inspector();
        }
        outcome
    }

    fn press_on_map(&mut self, key: Key) -> Option<ViewerOutcome> {
        // Most keys pause it. Those that do not, put this back.
        let was_playing = self.state.is_playing;
        self.state.is_playing = false;
        let step = if key.is_shifted() { LONG_STEP_TURNS } else { 1 };

        match key {
            Key::Char('x' | 'q') => return Some(ViewerOutcome::Exit),
            Key::Char('t') if self.timeline.world().is_over() => {
                self.state.notice = "The run is over here. Step back first.".into();
            }
            Key::Char('t') => return Some(ViewerOutcome::TakeOver),
            Key::Char(' ') => {
                if self.turn() == self.timeline.last_turn {
                    self.timeline.go_to(0);
                }
                self.state.is_playing = !was_playing;
                self.state.screen = None;
            }
            Key::Char('+' | '=') => {
                self.speed = (self.speed + 1).min(TURN_MILLIS.len() - 1);
                self.state.is_playing = was_playing;
            }
            Key::Char('-') => {
                self.speed = self.speed.saturating_sub(1);
                self.state.is_playing = was_playing;
            }
            Key::Char('v') => {
                self.next_viewpoint();
                self.state.is_playing = was_playing;
            }
            Key::Char('g') => {
                self.state.screen = Some(ViewerScreen::GoToTurn { typed: String::new() })
            }
            Key::Char('?') => self.state.screen = Some(ViewerScreen::Help),
            Key::Char('f') => self.jump_to_fault(),
            Key::Char('b') => self.jump_to_bookmark(),
            Key::Char('i') | Key::Enter => self.open_inspector(),
            Key::Tab => self.select_next_monster(),
            // These two are Home and End.
            Key::Arrow(Dir::NorthWest) => self.timeline.go_to(0),
            Key::Arrow(Dir::SouthWest) => self.timeline.go_to(u32::MAX),
            _ => match key.direction() {
                Some(Dir::East) => self.timeline.go_to(self.turn() + step),
                Some(Dir::West) => self.timeline.go_to(self.turn().saturating_sub(step)),
                _ => self.state.is_playing = was_playing,
            },
        }
        None
    }

    fn next_viewpoint(&mut self) {
        if self.state.viewpoint == Viewpoint::Everything && self.state.selected.is_none() {
            self.select_next_monster();
        }
        self.state.viewpoint = match self.state.viewpoint {
            Viewpoint::Player => Viewpoint::Everything,
            Viewpoint::Everything if self.state.selected.is_some() => Viewpoint::SelectedMonster,
            Viewpoint::Everything | Viewpoint::SelectedMonster => Viewpoint::Player,
        };
    }

    /// Goes to the next fault, or round to the first.
    fn jump_to_fault(&mut self) {
        let faults = &self.timeline.faults;
        let later = faults.iter().find(|fault| fault.turn > self.turn());
        let Some(fault) = later.or(faults.first()) else {
            self.state.notice = "This recording has no fault.".into();
            return;
        };
        if fault.actor.is_some() {
            self.state.selected = fault.actor;
        }
        self.timeline.go_to(fault.turn);
    }

    /// Goes to the next bookmark, or round to the first.
    fn jump_to_bookmark(&mut self) {
        let recording = &self.timeline.recording;
        let bookmarks = recording.bookmarks();
        if bookmarks.is_empty() {
            self.state.notice = "This recording has no bookmark.".into();
            return;
        }
        let later = bookmarks.iter().position(|it| it.steps_before > recording.steps_applied());
        self.timeline.go_to_bookmark(later.unwrap_or(0));
    }

    /// Selects the next monster on the level, from the player outwards.
    fn select_next_monster(&mut self) {
        let monsters = Knowledge::through(self.timeline.world(), None).actors();
        let next = match monsters.iter().position(|actor| Some(actor.id) == self.state.selected) {
            Some(current) => (current + 1) % monsters.len(),
            None => 0,
        };
        self.state.selected = monsters.get(next).map(|actor| actor.id);
    }

    fn open_inspector(&mut self) {
        if self.state.selected.is_none() {
            self.select_next_monster();
        }
        let inspection = self.timeline.inspect(self.state.inspected(), self.library);
        self.state.screen = Some(ViewerScreen::Inspector { inspection, scroll: 0 });
    }
}
