//! The stack of screens: keys go to the top one, and Escape pops it.

use super::Scene;
use super::keys::{Command, Key, KeyMap};
use super::paint::{self, Places};
use super::screens::{Choosing, Chore, Intent, Screen, mods, obey};
use crate::game::{Game, Inside, Played};
use crate::journal;
use crate::player::Errand;
use crate::rules::explain;
use shiver_sdk::{Action, Dir, Flash, Pos};

/// What a front end is to do.
#[derive(Debug, Clone, PartialEq)]
pub enum Response {
    /// Nothing but draw.
    Draw,
    Play(journal::Command),
    Chore(Chore),
    NewRun,
    Exit,
}

/// The state of the interface. None of it is part of the run.
pub struct Stack {
    pub(super) keys: KeyMap,
    pub(super) screens: Vec<Screen>,
    /// Words from the interface, shown until the next key.
    pub(super) notices: Vec<String>,
    pub(super) flashes: Vec<Flash>,
    /// The level's cell at the top left of the map.
    pub(super) camera: Option<Pos>,
    /// The turn after which the last key was pressed. What has been logged since is new.
    pub(super) read_up_to: Option<u32>,
    /// While the debug overlay is on, the mods' logs and fuel in the last command.
    pub(super) overlay: Option<Vec<String>>,
    /// The installed mods, each with whether it is enabled.
    pub installed: Vec<(String, bool)>,
    can_debug: bool,
    errand: Option<Errand>,
    last_key: Option<Key>,
}

impl Stack {
    /// The debug console and overlay are there in a scenario, and for whoever `is_watching`.
    pub fn new(game: &Game, is_watching: bool) -> Self {
        let can_debug = is_watching || game.script().is_some();
        let keys = KeyMap::new(&game.world().defs, can_debug);
        let (screens, notices, flashes, camera, read_up_to, overlay, installed, errand, last_key) =
            Default::default();
        let mut stack = Self {
            keys,
            screens,
            notices,
            flashes,
            camera,
            read_up_to,
            overlay,
            installed,
            can_debug,
            errand,
            last_key,
        };
        stack.show_what_waits(game);
        stack
    }

    /// Starts over on a game that has other mods now, or is another game.
    pub fn refresh(&mut self, game: &Game) {
        (self.keys, self.screens, self.notices) =
            (KeyMap::new(&game.world().defs, self.can_debug), Vec::new(), Vec::new());
        self.show_what_waits(game);
    }

    /// Shows an error over everything, until a key is pressed.
    pub fn show_trouble(&mut self, trouble: &impl std::fmt::Display) {
        self.screens.retain(|screen| !matches!(screen, Screen::Trouble(..)));
        self.screens
            .push(Screen::Trouble(shiver_sdk::Text::clipped(&trouble.to_string()).to_string(), 0));
    }

    pub fn keys(&self) -> &KeyMap {
        &self.keys
    }

    /// Shows `text` under the log until the next key.
    pub fn notify(&mut self, text: impl Into<String>) {
        let text = shiver_sdk::Text::clipped(&text.into());
        self.notices.extend((!text.is_empty()).then(|| text.to_string()));
    }

    pub fn press(&mut self, key: Key, game: &Game) -> Response {
        self.notices.clear();
        self.flashes.clear();
        self.last_key = Some(key);
        // What came of an encounter is not a prompt: a key that means something on the map does it.
        if let Some(Screen::Aftermath(_)) = self.screens.last()
            && (key != Key::Enter && self.keys.command(key).is_some())
            && !matches!(key, Key::Arrow(Dir::NorthEast | Dir::SouthEast))
        {
            self.screens.pop();
        }
        let intent = match (self.screens.last_mut(), key) {
            (Some(_), Key::Escape) => Intent::Pop,
            (Some(screen), key) => screen.press(key, game, &self.keys),
            (None, key) => self.keys.command(key).map_or(Intent::Nothing, Intent::Obey),
        };
        self.follow(intent, game)
    }

    fn follow(&mut self, intent: Intent, game: &Game) -> Response {
        let world = game.world();
        if matches!(
            intent,
            Intent::Obey(_)
                | Intent::Act(_)
                | Intent::Start(_)
                | Intent::Conjure(_)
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
            Intent::Obey(Command::Overlay) => self.overlay = self.overlay.is_none().then(Vec::new),
            Intent::Obey(Command::Mods) => {
                return self.follow(mods::menu(world, &self.installed), game);
            }
            Intent::Obey(command) => return self.follow(obey(command, world, &self.keys), game),
            Intent::Conjure(_) if world.is_over() => self.show_what_waits(game),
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
            Intent::Chore(chore) => {
                self.screens.retain(|screen| matches!(screen, Screen::Encounter(_) | Screen::End));
                return Response::Chore(chore);
            }
            Intent::NewRun => return Response::NewRun,
            Intent::Exit => return Response::Exit,
        }
        Response::Draw
    }

    /// Takes in what came of a command.
    pub fn played(&mut self, game: &Game, command: &journal::Command, played: &Played) {
        self.flashes.clone_from(&played.flashes);
        if let Some(lines) = &mut self.overlay {
            let fuel: Vec<String> =
                played.fuel.iter().map(|(spender, fuel)| format!("{spender} {fuel}")).collect();
            *lines = played.logs.iter().map(|(part, line)| format!("[{part}] {line}")).collect();
            lines.push(format!("fuel: {}", fuel.join(", ")));
        }
        let action =
            if let journal::Command::Act(action) = command { action } else { &Action::Unknown };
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

    /// Ends what is shown only for a moment. False if nothing was.
    pub fn clear_flashes(&mut self) -> bool {
        !std::mem::take(&mut self.flashes).is_empty()
    }

    /// The frame for a window of this size.
    pub fn scene(&mut self, game: &Game, width: u16, height: u16) -> Scene {
        Places::of(width, height)
            .map_or_else(|plea| *plea, |places| paint::scene(self, game, &places))
    }

    /// Shows the end of the run, an open encounter, or what came of one.
    fn show_what_waits(&mut self, game: &Game) {
        let (world, encounters) = (game.world(), &game.world().encounters);
        let screen = match (&encounters.open, &encounters.aftermath) {
            _ if world.is_over() => Screen::End,
            (Some(meeting), _) => Screen::Encounter(Choosing::new(meeting)),
            (None, Some(_)) => Screen::Aftermath(0),
            (None, None) => return,
        };
        (self.screens, self.errand) = (vec![screen], None);
    }
}
