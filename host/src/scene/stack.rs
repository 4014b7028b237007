//! The stack of screens: keys go to the top one, and Escape pops it.

use super::keys::{Command, Key, KeyMap};
use super::screens::{Intent, Screen, obey};
use super::{Scene, paint};
use crate::game::{Game, Inside, Played};
use crate::player::Errand;
use crate::rules::explain;
use shiver_sdk::{Action, Flash, Pos};

/// What a front end is to do.
#[derive(Debug, Clone, PartialEq)]
pub enum Response {
    /// Nothing but draw.
    Draw,
    Act(Action),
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
    errand: Option<Errand>,
}

impl Stack {
    pub fn new(game: &Game) -> Self {
        let (keys, (screens, notices, flashes)) =
            (KeyMap::new(&game.world().defs), Default::default());
        let mut stack =
            Self { keys, screens, notices, flashes, camera: None, read_up_to: None, errand: None };
        stack.show_the_end(game);
        stack
    }

    pub fn keys(&self) -> &KeyMap {
        &self.keys
    }

    /// Shows `text` under the log until the next key.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.notices.extend(Some(text.into()).filter(|text| !text.is_empty()));
    }

    pub fn press(&mut self, key: Key, game: &Game) -> Response {
        self.notices.clear();
        self.flashes.clear();
        let intent = match (self.screens.last_mut(), key) {
            (Some(_), Key::Escape) => Intent::Pop,
            (Some(screen), key) => screen.press(key, game),
            (None, key) => self.keys.command(key).map_or(Intent::Nothing, Intent::Obey),
        };
        self.follow(intent, game)
    }

    fn follow(&mut self, intent: Intent, game: &Game) -> Response {
        let world = game.world();
        if matches!(intent, Intent::Obey(_) | Intent::Act(_) | Intent::Start(_) | Intent::Tell(_)) {
            self.screens.clear();
        }
        match intent {
            Intent::Nothing => {}
            Intent::Pop => _ = self.screens.pop(),
            Intent::Push(screen) => self.screens.push(screen),
            Intent::Tell(text) => self.notify(text),
            Intent::Obey(Command::Exit) if world.is_over() => return Response::Exit,
            Intent::Obey(command) => return self.follow(obey(command, world, &self.keys), game),
            Intent::Act(_) | Intent::Start(_) if world.is_over() => self.show_the_end(game),
            Intent::Act(action) => {
                self.read_up_to = Some(world.turn);
                return Response::Act(action);
            }
            Intent::Start(goal) => {
                (self.errand, self.read_up_to) = (Some(Errand::new(goal, world)), Some(world.turn));
                return self.go_on(game);
            }
            Intent::NewRun => return Response::NewRun,
            Intent::Exit => return Response::Exit,
        }
        Response::Draw
    }

    /// Takes in what came of an action.
    pub fn played(&mut self, game: &Game, action: &Action, played: &Played) {
        self.flashes.clone_from(&played.flashes);
        if let Some(refusal) = &played.refusal {
            self.errand = None;
            self.notify(explain(game.world(), action, refusal));
        }
        self.show_the_end(game);
    }

    /// The next step of a command that takes many turns, if one is under way.
    pub fn go_on(&mut self, game: &Game) -> Response {
        match self.errand.as_mut().map(|errand| errand.next(game.world())) {
            Some(Ok(action)) => return Response::Act(action),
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
        paint::scene(self, game, width.into(), height.into())
    }

    fn show_the_end(&mut self, game: &Game) {
        if game.world().is_over() {
            (self.screens, self.errand) = (vec![Screen::End], None);
        }
    }
}
