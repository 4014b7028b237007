//! The stack of screens over the map. Keys go to the top one, and Escape closes it.

use super::clock::Clock;
use super::flashes;
use super::frame::ScreenKind;
use super::hints::Hint;
use super::key_commands::KeyCommand;
use super::key_map::{KeyMap, Rebinding};
use super::keys::Key;
use super::screens::{self, EncounterScreen, Intent, Screen};
use super::session::{RunChoice, SessionRequest};
use crate::game::{Game, Played};
use crate::journal::Command;
use crate::player::{Goal, Knowledge, MultiTurnCommand, Recollection, question_before};
use crate::rules::evaluate_lua;
use crate::rules::explain;
use crate::world::{World, WorldEvent};
use shiver_sdk::{Action, Dir, Flash, Id, Pos, Text};
use std::fmt::Display;
use std::time::Duration;

/// For how many turns a hint stays.
const HINT_TURNS: u32 = 3;

/// What the stack's owner must do about a key.
#[derive(Debug, Clone, PartialEq)]
pub enum Response {
    /// Nothing but draw.
    Draw,
    Play(Command),
    Session(SessionRequest),
    Open(RunChoice),
    ShowTitle,
    ShowPastRuns,
    ShowMods,
    Exit,
}

/// The state of the interface. None of it is part of the run.
pub struct ScreenStack {
    pub keys: KeyMap,
    pub screens: Vec<Screen>,
    /// Messages from the interface, which are shown until the next key.
    pub notices: Vec<String>,
    pub hint: Option<Hint>,
    pub flashes: Vec<Flash>,
    /// The frame that the flashes have reached.
    pub flash_frame: usize,
    pub clock: Clock,
    /// The cell that the pointer has moved to since the last key.
    pub pointer: Option<Pos>,
    /// The level's cell at the top left of the map.
    pub camera: Option<Pos>,
    /// The turn after which the last key was pressed. What has been logged since is new.
    pub read_up_to: Option<u32>,
    /// While the debug overlay is on, the mods' logs and fuel in the last command.
    pub debug_overlay: Option<Vec<String>>,
    can_debug: bool,
    multi_turn: Option<MultiTurnCommand>,
    recollection: Recollection,
    /// Whether the last turn cost the player hit points.
    was_just_hurt: bool,
    last_key: Option<Key>,
    /// The status, the level and the goal that the player was last warned about.
    last_urgency: Option<(Id, Id, Goal)>,
}

impl ScreenStack {
    /// The debug console and overlay are available in a scenario, and while mods are being watched.
    pub fn new(game: &Game, is_watching: bool, rebindings: Vec<Rebinding>) -> Self {
        let can_debug = is_watching || game.script().is_some();
        let mut stack = Self {
            keys: KeyMap::new(game.world(), game.script().is_none(), can_debug, &rebindings),
            screens: Vec::new(),
            notices: Vec::new(),
            hint: None,
            flashes: Vec::new(),
            flash_frame: 0,
            clock: Clock::default(),
            pointer: None,
            camera: None,
            read_up_to: None,
            debug_overlay: None,
            can_debug,
            multi_turn: None,
            recollection: Recollection::default(),
            was_just_hurt: false,
            last_key: None,
            last_urgency: None,
        };
        stack.recollection.update(&Knowledge::of(game.world()));
        stack.show_pending_screen(game.world());
        stack
    }

    /// The screens for keys that come from a script. No session answers their requests.
    pub fn for_script(game: &Game) -> Self {
        let mut stack = Self::new(game, false, Vec::new());
        stack.keys.is_scripted = true;
        stack.show_pending_screen(game.world());
        stack
    }

    /// Starts over on a game that has other mods now, or is another game.
    pub fn refresh(&mut self, game: &Game, rebindings: &[Rebinding]) {
        let world = game.world();
        let is_whole_game = game.script().is_none();
        self.keys = KeyMap::new(world, is_whole_game, self.can_debug, rebindings);
        self.screens.clear();
        self.notices.clear();
        let is_new_run = world.turn == 0 && is_whole_game && self.last_key.is_none();
        self.show_pending_screen(world);
        if is_new_run && !world.game.scroll.is_empty() {
            self.screens.push(Screen::Intro { scroll: 0 });
        }
    }

    /// Shows an error over everything, until a key is pressed.
    pub fn show_error(&mut self, error: &impl Display) {
        let message = Text::clipped(&error.to_string()).to_string();
        self.screens.retain(|screen| !matches!(screen, Screen::Error { .. }));
        self.screens.push(Screen::Error { message, scroll: 0 });
    }

    /// Shows `text` under the log until the next key.
    pub fn notify(&mut self, text: &str) {
        let text = Text::clipped(text);
        if !text.is_empty() {
            self.notices.push(text.to_string());
        }
    }

    pub fn press(&mut self, key: Key, game: &Game) -> Response {
        let world = game.world();
        if let Key::Hover(pos) = key {
            self.hover(pos, world);
            return Response::Draw;
        }
        let is_typing = matches!(self.screens.last(), Some(Screen::Prompt(_)));
        let is_as_typed = is_typing || self.keys.is_scripted || self.keys.binding_of(key).is_some();
        let key = if is_as_typed { key } else { key.in_latin() };
        self.notices.clear();
        self.flashes.clear();
        self.last_key = Some(key);
        self.pointer = None;
        while self.passes_through_story(key) {
            self.screens.pop();
        }
        let intent = match self.screens.last_mut() {
            Some(_) if key == Key::Escape => Intent::Pop,
            Some(screen) => screens::press_on_screen(screen, key, world, &self.keys),
            None => screens::press_on_map(key, world, &self.keys),
        };
        self.apply(intent, game)
    }

    /// Pasted text goes into a prompt, and is never played.
    pub fn paste(&mut self, text: &str) {
        if let Some(Screen::Prompt(prompt)) = self.screens.last_mut() {
            screens::paste_into(prompt, text);
        } else {
            self.notices.clear();
            self.notify("What you paste is not played.");
        }
    }

    /// Puts `text` in place of what has been typed, if a prompt is open.
    pub fn replace_typed(&mut self, text: &str) {
        if let Some(Screen::Prompt(prompt)) = self.screens.last_mut() {
            prompt.typed.clear();
            screens::paste_into(prompt, text);
        }
    }

    pub fn screen_kind(&self, world: &World) -> ScreenKind {
        let can_move = self.keys.steers && !world.is_over() && world.encounters.open.is_none();
        match self.screens.last() {
            Some(screen) => screen.kind(),
            None if can_move => ScreenKind::Map,
            None => ScreenKind::View,
        }
    }

    fn hover(&mut self, pos: Option<Pos>, world: &World) {
        if let Some(Screen::Cursor(cursor)) = self.screens.last_mut()
            && let Some(pos) = pos
        {
            cursor.point_at(pos, world);
        } else {
            self.pointer = pos.filter(|&pos| world.here.remembered_terrain(pos).is_some());
        }
    }

    /// Whether a story is on top, and `key` closes it and goes on to the map. Page Up, Page Down
    /// and the keys for the menu and for pausing are left to the story.
    fn passes_through_story(&self, key: Key) -> bool {
        // The arrows scroll the warnings, and no key may answer a question that those have hidden.
        let is_story = match &self.screens[..] {
            [.., Screen::Warnings { .. }] if matches!(key, Key::Arrow(_)) => false,
            [below @ .., Screen::Warnings { .. }] => below.iter().all(Screen::is_story),
            screens => screens.last().is_some_and(Screen::is_story),
        };
        let is_page_key = matches!(key, Key::Arrow(Dir::NorthEast | Dir::SouthEast));
        if !is_story || is_page_key {
            return false;
        }
        !matches!(self.keys.command(key), None | Some(KeyCommand::Menu | KeyCommand::Pause))
    }

    /// How long the game's clock waits between turns, while it runs.
    pub fn tick_time(&self, game: &Game) -> Option<Duration> {
        if game.world().encounters.open.is_some() {
            return None;
        }
        let tick_time = self.clock.tick_time(game.world())?;
        match self.screens.last() {
            None => Some(tick_time),
            Some(screen) => Some(tick_time * screen.ticks_until_closed()?),
        }
    }

    /// Lets a turn pass by the clock.
    pub fn tick(&mut self, game: &Game) -> Response {
        self.apply(Intent::ActUnasked(Action::Wait), game)
    }

    fn apply(&mut self, intent: Intent, game: &Game) -> Response {
        let world = game.world();
        if intent.returns_to_map() {
            self.screens.retain(|screen| matches!(screen, Screen::Encounter(_)));
        }
        let can_act = !world.is_over() && world.encounters.open.is_none();
        let is_waiting = matches!(intent, Intent::Act(Action::Wait));
        match intent {
            Intent::Nothing => {}
            Intent::Pop => {
                self.screens.pop();
            }
            Intent::Push(screen) => self.screens.push(screen),
            Intent::PushForReader(screen) if !self.keys.is_scripted => self.screens.push(screen),
            Intent::PushForReader(_) => {}
            Intent::Notify(text) => self.notify(&text),
            Intent::Command(command) => {
                return self.apply(screens::command_intent(command, world, &self.keys), game);
            }

            Intent::Fight => {
                return self.apply(screens::fight(world, &self.keys, &self.recollection), game);
            }

            Intent::Act(_)
            | Intent::ActUnasked(_)
            | Intent::StartErrand(_)
            | Intent::OpenEncounter(_)
                if !can_act =>
            {
                self.show_pending_screen(world);
                // Waiting is the usual way back to the encounter, and so needs no word.
                if !world.is_over() && !is_waiting {
                    self.notify("That takes a turn, and no turn can pass until you have chosen.");
                }
            }
            Intent::Conjure(_) | Intent::Abandon if world.is_over() => {
                self.show_pending_screen(world)
            }
            Intent::Act(action) => {
                if !self.ask_if_rash(&action, game) {
                    return self.apply(Intent::ActUnasked(action), game);
                }
            }
            Intent::OpenEncounter(encounter) => return Response::Play(Command::Open(encounter)),
            Intent::ActUnasked(action) => {
                self.read_up_to = Some(world.turn);
                return Response::Play(Command::Act(action));
            }
            Intent::StartErrand(goal) if self.ask_if_urgent(goal, world) => {}
            Intent::StartErrand(goal) => {
                self.multi_turn = Some(MultiTurnCommand::new(goal, world, &self.recollection));
                self.read_up_to = Some(world.turn);
                return self.continue_errand(game);
            }
            Intent::Choose(option) => return Response::Play(Command::Choose(option)),
            Intent::Answer(option, answer) => {
                return Response::Play(Command::Answer(option, answer));
            }
            Intent::Evaluate(expression) => {
                let text = evaluate_lua(world, game.mods(), &expression)
                    .unwrap_or_else(|why| Text::clipped(&why));
                self.screens.push(Screen::Text {
                    title: "Lua".into(),
                    text: format!("{expression}\n\n{text}"),
                    scroll: 0,
                });
            }
            Intent::Conjure(effect) => return Response::Play(Command::Conjure(effect.into())),
            Intent::Abandon => return Response::Play(Command::Abandon),

            Intent::TogglePause => self.clock.is_paused = !self.clock.is_paused,
            Intent::SpeedUp => self.clock.speed_up(),
            Intent::SlowDown => self.clock.slow_down(),
            Intent::ToggleDebugOverlay if self.debug_overlay.is_some() => self.debug_overlay = None,
            Intent::ToggleDebugOverlay => self.debug_overlay = Some(Vec::new()),
            Intent::ShowMods if !self.keys.is_scripted => return Response::ShowMods,
            Intent::ShowMods => return self.apply(screens::scripted_mods_menu(world), game),

            Intent::Session(request) => {
                self.screens
                    .retain(|screen| matches!(screen, Screen::Encounter(_) | Screen::End { .. }));
                return Response::Session(request);
            }
            Intent::Open(choice) => return Response::Open(choice),
            Intent::ShowTitle => return Response::ShowTitle,
            Intent::ShowPastRuns => return Response::ShowPastRuns,
            Intent::Exit => return Response::Exit,
        }
        Response::Draw
    }

    /// Opens a question if there is a reason to ask before `action`, and returns whether there is.
    fn ask_if_rash(&mut self, action: &Action, game: &Game) -> bool {
        let question = self.keys.steers.then(|| question_before(game, action, self.was_just_hurt));
        let Some(question) = question.flatten() else { return false };
        let yes_key = Key::yes_after(self.last_key);
        self.screens.push(Screen::Confirm {
            question: format!("{question} Press {yes_key} if so."),
            yes_key,
            on_yes: Box::new(Intent::ActUnasked(action.clone())),
        });
        true
    }

    /// Opens a question if `goal` may take very many turns and the player ought to hurry, and returns
    /// whether it did. It asks once for each reason.
    fn ask_if_urgent(&mut self, goal: Goal, world: &World) -> bool {
        let verb = match goal {
            Goal::Rest => "Rest",
            Goal::Search => "Explore",
            _ => return false,
        };
        let Some((status, reason)) = screens::urgent_status(world, &self.keys) else {
            return false;
        };
        let urgency = (status.clone(), world.here.id.clone(), goal);
        if self.last_urgency.replace(urgency.clone()) == Some(urgency) {
            return false;
        }
        let yes_key = Key::yes_after(self.last_key);
        self.screens.push(Screen::Confirm {
            question: format!("{reason} {verb} anyway? Press {yes_key} if so.").trim_start().into(),
            yes_key,
            on_yes: Box::new(Intent::StartErrand(goal)),
        });
        true
    }

    /// Shows what came of a command that the game has just played.
    pub fn after_command(&mut self, game: &Game, command: &Command, played: &Played) {
        let world = game.world();
        self.recollection.update(&Knowledge::of(world));
        if played.refusal.is_none() {
            self.was_just_hurt = !played.damage_taken.is_empty();
        }
        self.flashes = played.flashes.clone();
        self.flash_frame = 0;
        if let Some(lines) = &mut self.debug_overlay {
            *lines = debug_lines(played);
        }
        if self.can_debug
            && let Some(detail) = first_fault_detail(played)
        {
            self.notify(detail);
        }
        let action = if let Command::Act(action) = command { action } else { &Action::Unknown };
        if let Some(hint) = &self.hint
            && (world.turn >= hint.turn + HINT_TURNS || matches!(action, Action::Stairs(_)))
        {
            self.hint = None;
        }
        if let Some(refusal) = &played.refusal {
            self.multi_turn = None;
            self.notify(&explain(world, action, refusal));
        }
        if played.refusal.is_none() || world.encounters.open.is_some() {
            self.screens.clear();
            self.show_pending_screen(world);
            self.keep_selection(world, command);
        }
        // A digit that is held down to walk must not go on to choose.
        if let Some(Screen::Encounter(encounter)) = self.screens.last_mut()
            && matches!(command, Command::Act(_))
        {
            encounter.held_key = self.last_key;
        }
    }

    /// Where a shop in code offers again what was just chosen, a second Enter must not buy something else.
    fn keep_selection(&mut self, world: &World, command: &Command) {
        let (Command::Choose(chosen) | Command::Answer(chosen, _)) = command else { return };
        let Some(open) = world.encounters.open.as_ref().filter(|open| open.step.is_empty()) else {
            return;
        };
        let row = open.options.iter().position(|offer| offer.id == *chosen);
        if let (Some(row), Some(Screen::Encounter(screen))) = (row, self.screens.last_mut()) {
            screen.selected = row;
        }
    }

    /// The next step of a command that takes many turns, if one is under way.
    pub fn continue_errand(&mut self, game: &Game) -> Response {
        let Some(multi_turn) = &mut self.multi_turn else { return Response::Draw };
        match multi_turn.next(game.world(), &self.recollection) {
            Ok(action) if self.ask_if_rash(&action, game) => {
                self.multi_turn = None;
                Response::Draw
            }
            Ok(action) => Response::Play(Command::Act(action)),
            Err(reason) => {
                self.notify(&reason);
                self.multi_turn = None;
                Response::Draw
            }
        }
    }

    pub fn is_animating(&self) -> bool {
        self.flashes.iter().any(|flash| !flashes::lit_cells(flash, self.flash_frame).is_empty())
    }

    pub fn animate(&mut self) {
        if self.is_animating() {
            self.flash_frame += 1;
        }
    }

    /// Shows the end of the run, an open encounter, or the result of one, if there is any of those.
    fn show_pending_screen(&mut self, world: &World) {
        let screen = if world.is_over() {
            Screen::End { scroll: 0 }
        } else if let Some(encounter) = &world.encounters.open {
            Screen::Encounter(EncounterScreen::new(encounter))
        } else if world.encounters.last_result.is_some() {
            Screen::EncounterResult { scroll: 0 }
        } else {
            return;
        };
        self.screens = vec![screen];
        // A step with nothing to read goes straight to its first question.
        if let Some(open) = &world.encounters.open
            && open.text.is_empty()
            && world.encounters.last_result.is_none()
            && !world.is_over()
        {
            self.screens.extend(
                open.options
                    .first()
                    .and_then(|offer| screens::question_screen(offer, world, &self.keys)),
            );
        }
        self.multi_turn = None;
    }
}

/// The log says only that a hook failed, and a modder needs the place and the cause.
fn first_fault_detail(played: &Played) -> Option<&Text> {
    played.events.iter().find_map(|event| match event {
        WorldEvent::Faulted { fault, .. } => Some(&fault.detail),
        _ => None,
    })
}

/// What the debug overlay says of a command: the mods' logs, and then the fuel that they burnt.
fn debug_lines(played: &Played) -> Vec<String> {
    let mut lines: Vec<String> =
        played.logs.iter().map(|entry| format!("[{}] {}", entry.part, entry.text)).collect();
    let fuel: Vec<String> =
        played.fuel.iter().map(|(spender, fuel)| format!("{spender} {fuel}")).collect();
    lines.push(format!("fuel: {}", fuel.join(", ")));
    lines
}
