//! Watching a recording.

mod paint;

use super::Key;
use crate::game::Library;
use crate::player::Knowledge;
use crate::replay::{Inspection, Timeline};
use shiver_sdk::{ActorId, Dir, Pos};
use std::time::Duration;

/// The milliseconds that a turn can last while it plays.
const PACES: [u64; 7] = [1500, 800, 400, 200, 100, 40, 10];
/// How many turns a step with Shift takes.
const LEAP: u32 = 50;

pub struct Viewer<'a> {
    pub timeline: Timeline,
    library: &'a Library,
    is_playing: bool,
    pace: usize,
    sight: Sight,
    selected: Option<ActorId>,
    overlay: Option<Overlay>,
    /// Words from the viewer, shown until the next key.
    notice: String,
    camera: Option<Pos>,
}

#[derive(Clone, Copy, PartialEq)]
enum Sight {
    Player,
    Everything,
    /// The selected monster's.
    Monster,
}

enum Overlay {
    /// With how many lines down it is scrolled.
    Inspection(Inspection, usize),
    /// The number of a turn, as far as it has been typed.
    GoTo(String),
    Help,
}

#[derive(Debug, PartialEq)]
pub enum Leaving {
    Exit,
    /// To play on from the turn that is shown.
    TakeOver,
}

impl<'a> Viewer<'a> {
    /// Paused at `turn`, or else at the last bookmark or the start.
    pub fn new(timeline: Timeline, library: &'a Library, turn: Option<u32>) -> Self {
        let turn = turn.or(timeline.recording.bookmarks().last().map(|it| it.turn)).unwrap_or(0);
        let notice =
            timeline.damage.iter().map(|damage| damage.message().into()).next().unwrap_or_default();
        let (sight, (selected, overlay, camera)) = (Sight::Player, Default::default());
        let mut viewer = Self {
            timeline,
            library,
            is_playing: false,
            pace: 3,
            sight,
            selected,
            overlay,
            notice,
            camera,
        };
        viewer.timeline.go_to(turn);
        viewer
    }

    /// Playing, slowly and with everything in sight.
    pub fn showing(self) -> Self {
        Self { is_playing: true, pace: 2, sight: Sight::Everything, ..self }
    }

    /// How long until the next [`tick`](Self::tick), while it plays.
    pub fn pace(&self) -> Option<Duration> {
        self.is_playing.then(|| Duration::from_millis(PACES[self.pace]))
    }

    pub fn tick(&mut self) {
        self.timeline.go_to(self.turn() + 1);
        self.is_playing = self.turn() < self.timeline.last_turn;
    }

    fn turn(&self) -> u32 {
        self.timeline.world().turn
    }

    fn knowledge(&self) -> Knowledge<'_> {
        let world = self.timeline.world();
        let eyes = match self.sight {
            Sight::Player => Some(ActorId::PLAYER),
            Sight::Everything => None,
            Sight::Monster => self.selected.filter(|&id| world.actor(id).is_some()),
        };
        Knowledge::through(world, eyes)
    }

    pub fn press(&mut self, key: Key) -> Option<Leaving> {
        if let Key::Hover(_) = key {
            return None;
        }
        self.notice.clear();
        let downward = key.direction().map_or(0, |(dir, _)| dir.delta().1 as isize);
        match (&mut self.overlay, key) {
            (Some(Overlay::GoTo(digits)), Key::Char('0'..='9') | Key::Backspace) => {
                key.edit(digits, 9)
            }
            (Some(Overlay::GoTo(digits)), Key::Enter) => {
                digits.parse().into_iter().for_each(|turn| self.timeline.go_to(turn));
                self.overlay = None;
            }
            (
                Some(Overlay::Inspection(_, scroll)),
                Key::Arrow(Dir::North | Dir::South) | Key::Char('j' | 'k' | 'w' | 's'),
            ) => {
                *scroll = scroll.saturating_add_signed(downward);
            }
            (Some(Overlay::Inspection(..)), key)
                if !matches!(key, Key::Escape | Key::Enter | Key::Char('i')) =>
            {
                let leaving = self.obey(key);
                if let Some(Overlay::Inspection(..)) = self.overlay {
                    self.inspect();
                }
                return leaving;
            }
            (Some(_), _) => self.overlay = None,
            (None, key) => return self.obey(key),
        }
        None
    }

    fn obey(&mut self, key: Key) -> Option<Leaving> {
        let (turn, was_playing) = (self.turn(), std::mem::take(&mut self.is_playing));
        match (key, key.direction()) {
            (Key::Char('x' | 'q'), _) => return Some(Leaving::Exit),
            (Key::Char('t'), _) if self.timeline.world().is_over() => {
                self.notice = "The run is over here. Step back first.".into()
            }
            (Key::Char('t'), _) => return Some(Leaving::TakeOver),
            (Key::Char(' '), _) => {
                self.timeline.go_to(if turn == self.timeline.last_turn { 0 } else { turn });
                (self.is_playing, self.overlay) = (!was_playing, None);
            }
            (Key::Char(sign @ ('+' | '=' | '-')), _) => {
                self.pace = self
                    .pace
                    .saturating_add_signed(if sign == '-' { -1 } else { 1 })
                    .min(PACES.len() - 1);
                self.is_playing = was_playing;
            }
            (Key::Char('v'), _) => {
                self.switch_sight();
                self.is_playing = was_playing;
            }
            (Key::Char('g'), _) => self.overlay = Some(Overlay::GoTo(String::new())),
            (Key::Char('?'), _) => self.overlay = Some(Overlay::Help),
            (Key::Char('f'), _) => self.jump("fault", self.timeline.faults.clone()),
            (Key::Char('b'), _) => self.jump(
                "bookmark",
                self.timeline.recording.bookmarks().iter().map(|it| (it.turn, None)).collect(),
            ),
            (Key::Char('i') | Key::Enter, _) => self.inspect(),
            (Key::Tab, _) => self.select_next(),
            (Key::Arrow(Dir::NorthWest), _) => self.timeline.go_to(0),
            (Key::Arrow(Dir::SouthWest), _) => self.timeline.go_to(u32::MAX),
            (_, Some((Dir::East, leaps))) => {
                self.timeline.go_to(turn + if leaps { LEAP } else { 1 })
            }
            (_, Some((Dir::West, leaps))) => {
                self.timeline.go_to(turn.saturating_sub(if leaps { LEAP } else { 1 }))
            }
            _ => self.is_playing = was_playing,
        }
        None
    }

    fn switch_sight(&mut self) {
        if self.sight == Sight::Everything && self.selected.is_none() {
            self.select_next();
        }
        self.sight = match self.sight {
            Sight::Player => Sight::Everything,
            Sight::Everything if self.selected.is_some() => Sight::Monster,
            _ => Sight::Player,
        };
    }

    /// Goes to the next of `stops`, or round to the first, and selects whom it is about.
    fn jump(&mut self, what: &str, stops: Vec<(u32, Option<ActorId>)>) {
        match stops.iter().find(|&&(turn, _)| turn > self.turn()).or(stops.first()) {
            Some(&(turn, actor)) => {
                self.timeline.go_to(turn);
                self.selected = actor.or(self.selected);
            }
            None => self.notice = format!("This recording has no {what}."),
        }
    }

    /// Selects the next monster on the level, from the player outwards.
    fn select_next(&mut self) {
        let monsters = Knowledge::through(self.timeline.world(), None).actors();
        let at = monsters.iter().position(|actor| Some(actor.id) == self.selected);
        self.selected =
            monsters.get(at.map_or(0, |at| (at + 1) % monsters.len())).map(|actor| actor.id);
    }

    fn inspect(&mut self) {
        if self.selected.is_none() {
            self.select_next();
        }
        let inspection =
            self.timeline.inspect(self.selected.unwrap_or(ActorId::PLAYER), self.library);
        self.overlay = Some(Overlay::Inspection(inspection, 0));
    }
}
