//! A player's whole visit: the title screen, and one run after another. A front end feeds it keys and
//! the passing of time, and draws its scenes.

use super::paint::Places;
use super::title::{Chosen, Title};
use super::{Key, Response, RunChoice, Scene, Session, SessionRequest, Stack, hints};
use crate::content::Death;
use crate::diagnostic::{Diagnostic, Result};
use crate::game::Game;
use crate::player::Knowledge;
use crate::world::Outcome;
use shiver_sdk::Rect;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

/// How long one frame of a missile or a blast lasts.
const FRAME: Duration = Duration::from_millis(28);

pub struct App<'a> {
    session: &'a mut dyn Session,
    run: Option<(Game, Stack)>,
    /// It hides the run while it is shown.
    title: Option<Title>,
    learnt: BTreeSet<String>,
    /// When the game's clock last ticked, or was started.
    ticked: Duration,
    pub is_over: bool,
}

impl<'a> App<'a> {
    /// At `game`, or with none at the title screen.
    pub fn new(session: &'a mut dyn Session, game: Option<Game>) -> Self {
        let (learnt, title) = (session.shown_hints(), game.is_none().then(|| Title::new(session)));
        let ticked = session.now();
        let mut app = Self { session, run: None, title, learnt, ticked, is_over: false };
        game.into_iter().for_each(|game| app.begin(game, String::new()));
        app
    }

    /// The run that was played last.
    pub fn into_game(self) -> Option<Game> {
        self.run.map(|(game, _)| game)
    }

    pub fn wants_mouse(&self) -> bool {
        self.session.preferences().mouse
    }

    pub fn themes(&self) -> &[Arc<str>] {
        self.session.themes()
    }

    /// The frame for a window of this size.
    pub fn scene(&mut self, width: u16, height: u16) -> Scene {
        self.scene_in(Places::of(width, height))
    }

    /// The same where a cell is not the size of a letter, and the map has room for so many `tiles`.
    pub fn tiled_scene(&mut self, width: u16, height: u16, tiles: (u8, u8)) -> Scene {
        let map = Rect::new(0, 0, tiles.0.max(1).into(), tiles.1.max(1).into());
        self.scene_in(Places::of(width, height).map(|places| Places { map, ..places }))
    }

    fn scene_in(&mut self, places: Result<Places, Box<Scene>>) -> Scene {
        match (places, &self.title, &mut self.run) {
            (Err(plea), ..) => *plea,
            (Ok(places), Some(title), _) => title.scene(&places),
            (Ok(places), None, Some((game, stack))) => super::paint::scene(stack, game, &places),
            (Ok(_), None, None) => Scene::default(),
        }
    }

    /// How long until [`tick`](Self::tick) is due, if anything will happen with no key.
    pub fn pace(&self) -> Option<Duration> {
        let (game, stack) = self.run.as_ref().filter(|_| self.title.is_none())?;
        let clock = stack
            .tick_time(game)
            .map(|time| time.saturating_sub(self.session.now().saturating_sub(self.ticked)));
        [clock, stack.is_animating().then_some(FRAME)].into_iter().flatten().min()
    }

    pub fn tick(&mut self) -> Result<()> {
        let Some((game, stack)) = self.run.as_mut().filter(|_| self.title.is_none()) else {
            return Ok(());
        };
        stack.animate();
        if stack
            .tick_time(game)
            .is_none_or(|time| self.session.now().saturating_sub(self.ticked) < time)
        {
            return Ok(());
        }
        self.ticked = self.session.now();
        let response = stack.tick(game);
        self.follow(response)
    }

    pub fn press(&mut self, key: Key) -> Result<()> {
        if let Some(title) = &mut self.title {
            match title.press(key, self.session) {
                Some(Chosen::Run(wanted)) => self.open(&wanted, String::new()),
                Some(Chosen::Back) if self.run.is_some() => self.title = None,
                Some(Chosen::Exit) => self.is_over = true,
                _ => {}
            }
            return Ok(());
        }
        let Some((game, stack)) = &mut self.run else { return Ok(()) };
        let tick_time = stack.tick_time(game);
        let response = stack.press(key, game);
        if stack.tick_time(game) != tick_time {
            self.ticked = self.session.now();
        }
        self.follow(response)
    }

    /// Takes in that a watched mod has changed, or has failed to build.
    pub fn reload(&mut self, built: Result<(), Diagnostic>) {
        let Some((game, _)) = &mut self.run else { return };
        let reloaded = built.map_err(Into::into).and_then(|()| self.session.reload(game));
        self.take_in(
            reloaded.map(|()| "Reloaded. Press {redo} to play the last turn again.".into()),
        );
    }

    fn follow(&mut self, mut response: Response) -> Result<()> {
        let Some((game, stack)) = &mut self.run else { return Ok(()) };
        let has_played = matches!(response, Response::Play(_));
        while let Response::Play(command) = response {
            let played = game.execute(command.clone())?;
            stack.played(game, &command, &played);
            let restarts =
                game.world().outcome == Outcome::Dead && game.world().game.death == Death::Restart;
            response = if restarts {
                Response::Open(RunChoice::New { game: game.world().game_id.clone(), seed: None })
            } else {
                stack.go_on(game)
            };
        }
        match response {
            Response::Exit => self.is_over = true,
            Response::Session(request) => {
                let done = carry_out(request, self.session, game);
                self.take_in(done);
            }
            Response::Open(wanted) => {
                let (words, exp) = (&game.world().last_words, game.summary().player.exp);
                let word = has_played
                    .then(|| format!("{words} That run gained {exp} exp; this is a new one."));
                self.open(&wanted, word.unwrap_or_default());
            }
            Response::Title => self.title = Some(Title::new(self.session)),
            Response::PastRuns => {
                self.title.insert(Title::new(self.session)).show_past_runs(self.session)
            }
            _ if has_played => self.offer_hint(),
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, wanted: &RunChoice, word: String) {
        let current = self.run.as_ref().and_then(|(game, _)| game.save_path());
        if matches!(wanted, RunChoice::Saved(path) if current == Some(path)) {
            self.title = None;
            return;
        }
        match (self.session.open(wanted), &mut self.title) {
            (Ok(game), _) => self.begin(game, word),
            (Err(error), Some(title)) => title.trouble = error.to_string(),
            (Err(error), None) => self.take_in(Err(error)),
        }
    }

    fn begin(&mut self, game: Game, word: String) {
        let stack = Stack::new(
            &game,
            self.session.is_watching(),
            self.session.preferences().rebinding.clone(),
        );
        (self.run, self.title, self.ticked) = (Some((game, stack)), None, self.session.now());
        self.take_in(Ok(word));
        self.offer_hint();
    }

    /// Shows what came of something that may have changed the game or its mods.
    fn take_in(&mut self, done: Result<String>) {
        let Some((game, stack)) = &mut self.run else { return };
        match done {
            Err(error) => stack.show_trouble(&error),
            Ok(word) => {
                stack.refresh(game);
                stack.installed = self.session.installed_mods();
                let warnings =
                    game.warnings().iter().chain(&stack.keys.clashes).map(Diagnostic::brief);
                let lines: Vec<String> = warnings.chain([stack.keys.spell(&word)]).collect();
                lines.into_iter().for_each(|line| stack.notify(line));
            }
        }
    }

    fn offer_hint(&mut self) {
        let Some((game, stack)) = &mut self.run else { return };
        let (world, is_wanted) =
            (game.world(), self.session.preferences().hints && game.script().is_none());
        if is_wanted && stack.hint.is_none() && world.game.brain.is_none() && !world.is_over() {
            stack.hint = hints::next(&Knowledge::of(world), &stack.keys, &mut self.learnt)
                .map(|text| (text, world.turn));
            stack.hint.iter().for_each(|_| self.session.save_shown_hints(&self.learnt));
        }
    }
}

/// Has the session do what a screen asked for, and returns a message for the player.
fn carry_out(
    request: SessionRequest,
    session: &mut dyn Session,
    game: &mut Game,
) -> Result<String> {
    match request {
        SessionRequest::WriteBugReport { note } => {
            let path = session.write_bug_report(game, &note)?;
            Ok(format!("The file to send is {}", path.display()))
        }
        SessionRequest::RedoLastTurn => {
            session.redo_last_turn(game)?;
            Ok(format!("Turn {} was played again, in a new file.", game.world().turn))
        }
        SessionRequest::SetModEnabled { id, enabled } => {
            session.set_mod_enabled(game, &id, enabled)?;
            Ok(format!("`{id}` is {}.", if enabled { "on" } else { "off" }))
        }
        SessionRequest::ChangeSetting { id, value } => {
            session.change_setting(game, &id, value)?;
            Ok(format!("`{id}` is changed."))
        }
    }
}
