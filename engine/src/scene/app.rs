//! A player's whole visit: the title screen, and one run after another.

use super::frame::{Scene, ScreenKind};
use super::hints::{self, Hint};
use super::keys::Key;
use super::layout::{PageSize, ScreenLayout};
use super::paint;
use super::preferences::Preferences;
use super::requests::perform_request;
use super::screens::{Screen, mods_menu};
use super::session::{RunChoice, Session};
use super::slow_turns::KeyWork;
use super::stack::{Response, ScreenStack};
use super::title::{TitleOutcome, TitleScreen};
use super::warnings::Warnings;
use crate::content::OnDeath;
use crate::diagnostic::{Diagnostic, Result};
use crate::game::Game;
use crate::player::Knowledge;
use crate::world::Outcome;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

/// How long one frame of a missile or a blast lasts.
const FRAME_TIME: Duration = Duration::from_millis(28);

/// A front end feeds this keys and the passing of time, and draws its scenes.
pub struct App<'a> {
    session: &'a mut dyn Session,
    run: Option<ActiveRun>,
    /// While this is shown, it hides the run and the run's clock stands still.
    title: Option<TitleScreen>,
    shown_hints: BTreeSet<String>,
    warnings: Warnings,
    /// When the game's clock last ticked, or was started.
    last_tick: Duration,
    pub is_over: bool,
}

/// The run that is being played, with its screens.
struct ActiveRun {
    game: Game,
    stack: ScreenStack,
}

impl<'a> App<'a> {
    /// Starts in `game`, or at the title screen if there is none.
    pub fn new(session: &'a mut dyn Session, game: Option<Game>) -> Self {
        let shown_hints = session.shown_hints();
        let title = if game.is_none() { Some(TitleScreen::new(session)) } else { None };
        let last_tick = session.now();
        // The title screen shows the session's warnings, so a run need not show them again.
        let warnings =
            Warnings::already_read(&if title.is_some() { session.warnings() } else { Vec::new() });
        let mut app =
            Self { session, run: None, title, shown_hints, warnings, last_tick, is_over: false };
        if let Some(game) = game {
            app.start_run(game, "");
        }
        app
    }

    /// The run that was played last.
    pub fn game(&self) -> Option<&Game> {
        self.run.as_ref().map(|run| &run.game)
    }

    pub fn into_game(self) -> Option<Game> {
        self.run.map(|run| run.game)
    }

    pub fn preferences(&self) -> &Preferences {
        self.session.preferences()
    }

    /// The letters that do something with Control.
    pub fn control_letters(&self) -> String {
        self.run.as_ref().map(|run| run.stack.keys.control_letters()).unwrap_or_default()
    }

    pub fn themes(&self) -> &[Arc<str>] {
        self.session.themes()
    }

    /// The frame for a window of this size.
    pub fn scene(&mut self, width: u16, height: u16) -> Scene {
        match ScreenLayout::new(width, height) {
            Ok(layout) => self.paint(&layout),
            Err(too_small) => too_small.scene(),
        }
    }

    /// The frame for a page in a browser.
    pub fn page_scene(&mut self, size: PageSize) -> Scene {
        match ScreenLayout::of_page(size) {
            Ok(layout) => self.paint(&layout),
            Err(too_small) => too_small.scene(),
        }
    }

    /// The run, unless the title screen hides it.
    fn shown_run(&self) -> Option<&ActiveRun> {
        self.run.as_ref().filter(|_| self.title.is_none())
    }

    pub fn screen_kind(&self) -> ScreenKind {
        match self.shown_run() {
            Some(run) => run.stack.screen_kind(run.game.world()),
            None => ScreenKind::Title,
        }
    }

    /// The keys of the command that has this name in the settings file.
    pub fn keys_for(&self, command: &str) -> &[Key] {
        self.shown_run().map_or(&[], |run| run.stack.keys.keys_for(command))
    }

    /// What has been typed so far, if a prompt is open.
    pub fn typed(&self) -> Option<&str> {
        match self.shown_run()?.stack.screens.last()? {
            Screen::Prompt(prompt) => Some(&prompt.typed),
            _ => None,
        }
    }

    fn paint(&mut self, layout: &ScreenLayout) -> Scene {
        if let Some(title) = &mut self.title {
            return title.scene(layout);
        }
        match &mut self.run {
            Some(run) => {
                self.warnings.show_unread(&mut run.stack, layout);
                paint::run_scene(&mut run.stack, &run.game, layout)
            }
            None => Scene::default(),
        }
    }

    /// How long until [`tick`](Self::tick) is due, if anything will happen without a key.
    pub fn time_until_tick(&self) -> Option<Duration> {
        if self.title.is_some() {
            return None;
        }
        let ActiveRun { game, stack } = self.run.as_ref()?;
        let until_turn = stack.tick_time(game).map(|tick_time| {
            let elapsed = self.session.now().saturating_sub(self.last_tick);
            tick_time.saturating_sub(elapsed)
        });
        if stack.is_animating() {
            return Some(until_turn.unwrap_or(FRAME_TIME).min(FRAME_TIME));
        }
        until_turn
    }

    /// Shows the next frame of an animation, and lets a turn pass if the game's clock says so.
    pub fn tick(&mut self) -> Result<()> {
        if self.title.is_some() {
            return Ok(());
        }
        let Some(ActiveRun { game, stack }) = &mut self.run else { return Ok(()) };
        stack.animate();
        let Some(tick_time) = stack.tick_time(game) else { return Ok(()) };
        if self.session.now().saturating_sub(self.last_tick) < tick_time {
            return Ok(());
        }
        self.last_tick = self.session.now();
        let response = stack.tick(game);
        self.handle_response(response)
    }

    pub fn press(&mut self, key: Key) -> Result<()> {
        if let Some(title) = &mut self.title {
            match title.press(key.in_latin(), self.session) {
                Some(TitleOutcome::Open(choice)) => self.open_run(&choice, ""),
                Some(TitleOutcome::Back) if self.run.is_some() => self.title = None,
                Some(TitleOutcome::Exit) => self.is_over = true,
                Some(TitleOutcome::Back) | None => {}
            }
            return Ok(());
        }
        let Some(ActiveRun { game, stack }) = &mut self.run else { return Ok(()) };
        let old_tick_time = stack.tick_time(game);
        let response = stack.press(key, game);
        if stack.tick_time(game) != old_tick_time {
            self.last_tick = self.session.now();
        }
        self.handle_response(response)
    }

    pub fn paste(&mut self, text: &str) {
        if let Some(run) = self.run.as_mut().filter(|_| self.title.is_none()) {
            run.stack.paste(text);
        }
    }

    /// Puts `text` in place of what has been typed, if a prompt is open.
    pub fn replace_typed(&mut self, text: &str) {
        if let Some(run) = self.run.as_mut().filter(|_| self.title.is_none()) {
            run.stack.replace_typed(text);
        }
    }

    /// Reloads the mods after a watched one has changed, or shows why it has failed to build.
    pub fn reload(&mut self, built: Result<(), Diagnostic>) {
        let Some(run) = &mut self.run else { return };
        let reloaded = match built {
            Ok(()) => self.session.reload(&mut run.game),
            Err(problem) => Err(problem.into()),
        };
        match reloaded {
            Ok(()) => self.refresh_screens("Reloaded. Press {redo} to play the last turn again."),
            Err(error) => run.stack.show_error(&error),
        }
    }

    fn handle_response(&mut self, mut response: Response) -> Result<()> {
        let Some(ActiveRun { game, stack }) = &mut self.run else { return Ok(()) };
        let has_played = matches!(response, Response::Play(_));
        let started = self.session.now();
        let mut work = KeyWork::default();
        while let Response::Play(command) = response {
            let played = game.execute(command.clone())?;
            work.add(&played);
            stack.after_command(game, &command, &played);
            self.warnings.add_gained(game);
            let world = game.world();
            response = if world.outcome == Outcome::Dead && world.game.death == OnDeath::Restart {
                Response::Open(RunChoice::New { game: world.game_id.clone(), seed: None })
            } else {
                stack.continue_errand(game)
            };
        }
        if let Some(complaint) = work.complaint(self.session.now().saturating_sub(started)) {
            stack.notify(&complaint);
        }
        match response {
            Response::Play(_) => unreachable!("the loop above plays every command"),
            Response::Draw if has_played => self.offer_hint(),
            Response::Draw => {}
            Response::Exit => self.is_over = true,
            Response::ShowMods => {
                let menu = mods_menu(game.world(), self.session, self.warnings.all());
                stack.screens.push(Screen::Menu(menu));
            }
            Response::Session(request) => match perform_request(request, self.session, game) {
                Ok(message) => self.refresh_screens(&message),
                Err(error) => stack.show_error(&error),
            },
            Response::Open(choice) => {
                let message = if has_played { restart_message(game) } else { String::new() };
                self.open_run(&choice, &message);
            }
            Response::ShowTitle => self.title = Some(TitleScreen::new(self.session)),
            Response::ShowPastRuns => {
                let mut title = TitleScreen::new(self.session);
                title.show_past_runs(self.session);
                self.title = Some(title);
            }
        }
        Ok(())
    }

    /// Opens `choice` in place of whatever is shown, or shows why it cannot be opened.
    pub fn open_run(&mut self, choice: &RunChoice, message: &str) {
        let current_path = self.run.as_ref().and_then(|run| run.game.save_path());
        if matches!(choice, RunChoice::Saved(path) if current_path == Some(path)) {
            self.title = None;
            return;
        }
        match self.session.open(choice) {
            Ok(game) => self.start_run(game, message),
            Err(error) => {
                if let Some(title) = &mut self.title {
                    title.error = error.to_string();
                } else if let Some(run) = &mut self.run {
                    run.stack.show_error(&error);
                }
            }
        }
    }

    fn start_run(&mut self, game: Game, message: &str) {
        let is_watching = self.session.is_watching();
        let rebindings = self.session.preferences().rebindings.clone();
        let stack = ScreenStack::new(&game, is_watching, rebindings);
        self.warnings.forget_run();
        self.run = Some(ActiveRun { game, stack });
        self.title = None;
        self.last_tick = self.session.now();
        self.refresh_screens(message);
        self.offer_hint();
    }

    /// Resets the screens after the game or its mods may have changed, and shows any warnings and
    /// then `message`.
    fn refresh_screens(&mut self, message: &str) {
        let Some(ActiveRun { game, stack }) = &mut self.run else { return };
        stack.refresh(game, &self.session.preferences().rebindings);
        self.warnings.update(&self.session.warnings(), game, &stack.keys.clashes);
        stack.notify(&stack.keys.fill_in_keys(message));
    }

    fn offer_hint(&mut self) {
        let Some(ActiveRun { game, stack }) = &mut self.run else { return };
        let world = game.world();
        let wants_hints = self.session.preferences().hints && game.script().is_none();
        if !wants_hints || stack.hint.is_some() || !stack.keys.steers || world.is_over() {
            return;
        }
        if let Some(text) = hints::next(&Knowledge::of(world), &stack.keys, &mut self.shown_hints) {
            stack.hint = Some(Hint { text, turn: world.turn });
            self.session.save_shown_hints(&self.shown_hints);
        }
    }
}

/// What the player is told when a death has ended `game` and a new run starts at once.
fn restart_message(game: &Game) -> String {
    let last_words = &game.world().last_words;
    let exp = game.summary().player.exp;
    format!("{last_words} That run gained {exp} exp; this is a new one.")
}
