//! The stack of screens: keys go to the top one, and Escape pops it.

use super::bindings::{Command, KeyMap, Rebinding};
use super::clock::Clock;
use super::paint::flashes;
use super::screens::{Choosing, Intent, Screen, click, mods, obey};
use super::{Key, RunChoice, SessionRequest};
use crate::game::{Game, Played};
use crate::journal;
use crate::player::Errand;
use crate::rules::explain;
use shiver_sdk::{Action, Dir, Flash, Pos};
use std::time::Duration;

/// For how many turns a hint stays.
const HINT_TURNS: u32 = 3;
/// For how many ticks a game with a clock shows its scroll.
const SCROLL_TICKS: u32 = 5;

/// What is to be done about a key.
#[derive(Debug, Clone, PartialEq)]
pub enum Response {
    /// Nothing but draw.
    Draw,
    Play(journal::Command),
    Session(SessionRequest),
    Open(RunChoice),
    Title,
    PastRuns,
    Exit,
}

/// The state of the interface. None of it is part of the run.
pub struct Stack {
    pub(super) keys: KeyMap,
    pub(super) screens: Vec<Screen>,
    /// Words from the interface, shown until the next key.
    pub(super) notices: Vec<String>,
    /// Advice for a new player, and the turn when it was given.
    pub(super) hint: Option<(String, u32)>,
    pub(super) flashes: Vec<Flash>,
    /// How far the flashes have got.
    pub(super) frame: usize,
    pub(super) clock: Clock,
    /// The cell that the pointer has moved to since the last key.
    pub(super) pointer: Option<Pos>,
    /// The level's cell at the top left of the map.
    pub(super) camera: Option<Pos>,
    /// The turn after which the last key was pressed. What has been logged since is new.
    pub(super) read_up_to: Option<u32>,
    /// While the debug overlay is on, the mods' logs and fuel in the last command.
    pub(super) overlay: Option<Vec<String>>,
    /// The installed mods, each with whether it is enabled.
    pub installed: Vec<super::InstalledMod>,
    can_debug: bool,
    rebinding: Rebinding,
    errand: Option<Errand>,
    last_key: Option<Key>,
}

impl Stack {
    /// The debug console and overlay are there in a scenario, and for whoever `is_watching`.
    pub fn new(game: &Game, is_watching: bool, rebinding: Rebinding) -> Self {
        let can_debug = is_watching || game.script().is_some();
        let mut stack = Self {
            keys: KeyMap::new(game.world(), game.script().is_none(), can_debug, &rebinding),
            screens: Vec::new(),
            notices: Vec::new(),
            hint: None,
            flashes: Vec::new(),
            frame: 0,
            clock: Clock::default(),
            pointer: None,
            camera: None,
            read_up_to: None,
            overlay: None,
            installed: Vec::new(),
            can_debug,
            rebinding,
            errand: None,
            last_key: None,
        };
        stack.show_what_waits(game);
        stack
    }

    /// Starts over on a game that has other mods now, or is another game.
    pub fn refresh(&mut self, game: &Game) {
        self.keys =
            KeyMap::new(game.world(), game.script().is_none(), self.can_debug, &self.rebinding);
        (self.screens, self.notices) = (Vec::new(), Vec::new());
        let is_opening =
            game.world().turn == 0 && game.script().is_none() && self.last_key.is_none();
        self.screens.extend(
            (is_opening && !game.world().game.scroll.is_empty()).then_some(Screen::Scroll(0)),
        );
        self.show_what_waits(game);
    }

    /// Shows an error over everything, until a key is pressed.
    pub fn show_trouble(&mut self, trouble: &impl std::fmt::Display) {
        self.screens.retain(|screen| !matches!(screen, Screen::Trouble(..)));
        self.screens
            .push(Screen::Trouble(shiver_sdk::Text::clipped(&trouble.to_string()).to_string(), 0));
    }

    /// Shows `text` under the log until the next key.
    pub fn notify(&mut self, text: impl Into<String>) {
        let text = shiver_sdk::Text::clipped(&text.into());
        self.notices.extend((!text.is_empty()).then(|| text.to_string()));
    }

    pub fn press(&mut self, key: Key, game: &Game) -> Response {
        if let Key::Hover(pos) = key {
            match (self.screens.last_mut(), pos) {
                (Some(Screen::Cursor(cursor)), Some(pos)) => cursor.point_at(pos, game.world()),
                _ => {
                    self.pointer =
                        pos.filter(|&pos| game.world().here.remembered_terrain(pos).is_some())
                }
            }
            return Response::Draw;
        }
        self.notices.clear();
        self.flashes.clear();
        (self.last_key, self.pointer) = (Some(key), None);
        // A story is not a prompt: a key that means something on the map does it.
        if let Some(Screen::EncounterResult(_) | Screen::Scroll(_)) = self.screens.last()
            && self
                .keys
                .command(key)
                .is_some_and(|it| !matches!(it, Command::Menu | Command::Pause))
            && !matches!(key, Key::Arrow(Dir::NorthEast | Dir::SouthEast))
        {
            self.screens.pop();
        }
        let intent = match (self.screens.last_mut(), key) {
            (Some(_), Key::Escape) => Intent::Pop,
            (Some(screen), key) => screen.press(key, game, &self.keys),
            (None, Key::Click(pos)) => click(pos, game.world(), &self.keys),
            (None, key) => self.keys.command(key).map_or(Intent::Nothing, Intent::Obey),
        };
        self.follow(intent, game)
    }

    /// How long the game's clock lets things stand as they are, while it runs.
    pub fn tick_time(&self, game: &Game) -> Option<Duration> {
        let tick =
            self.clock.tick(game.world()).filter(|_| game.world().encounters.open.is_none())?;
        match self.screens.last() {
            None => Some(tick),
            Some(Screen::Scroll(_)) => Some(tick * SCROLL_TICKS),
            Some(_) => None,
        }
    }

    /// Lets a turn pass by the clock.
    pub fn tick(&mut self, game: &Game) -> Response {
        self.follow(Intent::Act(Action::Wait), game)
    }

    fn follow(&mut self, intent: Intent, game: &Game) -> Response {
        let world = game.world();
        if matches!(
            intent,
            Intent::Obey(_)
                | Intent::Act(_)
                | Intent::Start(_)
                | Intent::Conjure(_)
                | Intent::Abandon
                | Intent::Tell(_)
        ) {
            self.screens.retain(|screen| matches!(screen, Screen::Encounter(_)));
        }
        match intent {
            Intent::Nothing => {}
            Intent::Pop => _ = self.screens.pop(),
            Intent::Push(screen) => self.screens.push(screen),
            Intent::Tell(text) => self.notify(text),
            Intent::Obey(Command::Exit) if world.is_over() => return Response::Exit,
            Intent::Obey(Command::Title) => return Response::Title,
            Intent::Obey(Command::Pause) => self.clock.is_paused ^= true,
            Intent::Obey(Command::Faster) => self.clock.speed_up(1),
            Intent::Obey(Command::Slower) => self.clock.speed_up(-1),
            Intent::Obey(Command::Overlay) => self.overlay = self.overlay.is_none().then(Vec::new),
            Intent::Obey(Command::Mods) => {
                return self.follow(mods::menu(world, &self.installed), game);
            }
            Intent::Obey(command) => return self.follow(obey(command, world, &self.keys), game),
            Intent::Conjure(_) | Intent::Abandon if world.is_over() => self.show_what_waits(game),
            Intent::Abandon => return Response::Play(journal::Command::Abandon),
            Intent::Act(_) | Intent::Start(_)
                if world.is_over() || world.encounters.open.is_some() =>
            {
                self.show_what_waits(game)
            }
            Intent::Choose(option) => return Response::Play(journal::Command::Choose(option)),
            Intent::Act(action) => {
                self.read_up_to = Some(world.turn);
                return Response::Play(journal::Command::Act(action));
            }
            Intent::Start(goal) => {
                (self.errand, self.read_up_to) = (Some(Errand::new(goal, world)), Some(world.turn));
                return self.go_on(game);
            }
            Intent::Conjure(effect) => {
                return Response::Play(journal::Command::Conjure(effect.into()));
            }
            Intent::Session(request) => {
                self.screens.retain(|screen| matches!(screen, Screen::Encounter(_) | Screen::End));
                return Response::Session(request);
            }
            Intent::Open(wanted) => return Response::Open(wanted),
            Intent::PastRuns => return Response::PastRuns,
            Intent::Exit => return Response::Exit,
        }
        Response::Draw
    }

    /// Takes in what came of a command.
    pub fn played(&mut self, game: &Game, command: &journal::Command, played: &Played) {
        (self.flashes, self.frame) = (played.flashes.clone(), 0);
        if let Some(lines) = &mut self.overlay {
            let fuel: Vec<String> =
                played.fuel.iter().map(|(spender, fuel)| format!("{spender} {fuel}")).collect();
            *lines = played
                .logs
                .iter()
                .map(|crate::rules::LogEntry { part, text: line }| format!("[{part}] {line}"))
                .collect();
            lines.push(format!("fuel: {}", fuel.join(", ")));
        }
        let action =
            if let journal::Command::Act(action) = command { action } else { &Action::Unknown };
        self.hint.take_if(|(_, given)| {
            game.world().turn >= *given + HINT_TURNS || matches!(action, Action::Stairs(_))
        });
        if let Some(refusal) = &played.refusal {
            self.errand = None;
            self.notify(explain(game.world(), action, refusal));
        }
        if played.refusal.is_none() || game.world().encounters.open.is_some() {
            self.screens.clear();
            self.show_what_waits(game);
        }
        // A digit that is held down to walk must not go on to choose.
        if let (Some(Screen::Encounter(screen)), journal::Command::Act(_)) =
            (self.screens.last_mut(), command)
        {
            screen.held = self.last_key;
        }
    }

    /// The next step of a command that takes many turns, if one is under way.
    pub fn go_on(&mut self, game: &Game) -> Response {
        match self.errand.as_mut().map(|errand| errand.next(game.world())) {
            Some(Ok(action)) => return Response::Play(journal::Command::Act(action)),
            Some(Err(why)) => self.notify(why),
            None => {}
        }
        self.errand = None;
        Response::Draw
    }

    pub fn is_animating(&self) -> bool {
        self.flashes.iter().any(|flash| !flashes::lit(flash, self.frame).is_empty())
    }

    pub fn animate(&mut self) {
        self.frame += usize::from(self.is_animating());
    }

    /// Shows the end of the run, an open encounter, or what came of one.
    fn show_what_waits(&mut self, game: &Game) {
        let (world, encounters) = (game.world(), &game.world().encounters);
        let screen = match (&encounters.open, &encounters.last_result) {
            _ if world.is_over() => Screen::End,
            (Some(meeting), _) => Screen::Encounter(Choosing::new(meeting)),
            (None, Some(_)) => Screen::EncounterResult(0),
            (None, None) => return,
        };
        (self.screens, self.errand) = (vec![screen], None);
    }
}
