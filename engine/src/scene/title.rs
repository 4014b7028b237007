//! The title screen, which lists every game, the past runs, and what is wrong with the mods.

use super::frame::{Region, Scene, StyleRole};
use super::keys::Key;
use super::layout::ScreenLayout;
use super::paint::key_line::{KeyLine, menu_keys, warnings_keys};
use super::paint::menu::{self, MenuLines};
use super::paint::panel_box::TextRoom;
use super::paint::panels::warnings_panel;
use super::screens::{Menu, MenuEntry, lines_down};
use super::session::{PlayableGame, RunChoice, SavedRun, Session, seed_of_the_day};
use super::text::{Line, Style};
use super::warnings::warning_text;
use crate::world::Outcome;
use shiver_sdk::{Rect, Text};

const MAX_WIDTH: i32 = 64;
/// The rows of the program's name and of the blank lines above and below the menu.
const FIXED_ROWS: usize = 3;
const MIN_FOOTER_ROWS: usize = 2;
const WARNINGS_KEY: char = '!';

pub struct TitleScreen {
    games: Vec<PlayableGame>,
    /// Its first entries are those of `games`, in the same order.
    main_menu: Menu<TitleChoice>,
    /// The menus that are open over the main one. The last is on top.
    submenus: Vec<Menu<TitleChoice>>,
    /// This is shown in place of the game's description until the next key.
    pub error: String,
    warnings: Vec<String>,
    /// While the warnings are open in a panel, how far it is scrolled.
    warnings_scroll: Option<usize>,
}

/// What an entry of one of the title screen's menus does.
#[derive(Clone)]
enum TitleChoice {
    Open(RunChoice),
    ShowPastRuns,
    ShowWarnings,
    ShowMenu(Menu<TitleChoice>),
    Exit,
}

/// How the title screen is left.
pub enum TitleOutcome {
    Open(RunChoice),
    /// Go back to the run that it hides, if there is one.
    Back,
    Exit,
}

impl TitleScreen {
    pub fn new(session: &dyn Session) -> Self {
        let games = session.games();
        let mut entries: Vec<_> =
            games.iter().zip(1..).map(|(game, number)| game_entry(game, number)).collect();
        if !games.is_empty() {
            let menu = TitleChoice::ShowMenu(daily_menu(&games, seed_of_the_day(session.date())));
            entries.push(MenuEntry::with_key('d', "The day's seed", menu));
        }
        entries.push(MenuEntry::with_key('p', "Past runs", TitleChoice::ShowPastRuns));
        let warnings: Vec<String> = session.warnings().iter().map(warning_text).collect();
        if !warnings.is_empty() {
            let label = format!("Warnings ({})", warnings.len());
            entries.push(MenuEntry::with_key(WARNINGS_KEY, &label, TitleChoice::ShowWarnings));
        }
        entries.push(MenuEntry::with_key('x', "Exit", TitleChoice::Exit));

        let mut main_menu = Menu::new("", String::new(), entries);
        main_menu.selected = last_played_game(&games).unwrap_or(0);
        Self {
            games,
            main_menu,
            submenus: Vec::new(),
            error: String::new(),
            warnings,
            warnings_scroll: None,
        }
    }

    pub fn show_past_runs(&mut self, session: &dyn Session) {
        let entries: Vec<_> = session.past_runs().iter().map(past_run_entry).collect();
        if entries.is_empty() {
            self.error = "No run has been played yet.".into();
        } else {
            self.submenus.push(Menu::lettered("Past runs", entries));
        }
    }

    pub fn press(&mut self, key: Key, session: &dyn Session) -> Option<TitleOutcome> {
        self.error.clear();
        if let Some(scroll) = self.warnings_scroll {
            self.warnings_scroll = lines_down(key).map(|lines| scroll.saturating_add_signed(lines));
            return None;
        }
        if key == Key::Escape {
            return match self.submenus.pop() {
                Some(_) => None,
                None => Some(TitleOutcome::Back),
            };
        }

        let top_menu = self.submenus.last_mut().unwrap_or(&mut self.main_menu);
        match top_menu.press(key)?.clone() {
            TitleChoice::Open(run) => return Some(TitleOutcome::Open(run)),
            TitleChoice::Exit => return Some(TitleOutcome::Exit),
            TitleChoice::ShowPastRuns => self.show_past_runs(session),
            TitleChoice::ShowWarnings => self.warnings_scroll = Some(0),
            TitleChoice::ShowMenu(submenu) => self.submenus.push(submenu),
        }
        None
    }

    pub fn scene(&mut self, layout: &ScreenLayout) -> Scene {
        let window = layout.body;
        let width = window.width.min(MAX_WIDTH);
        let text_width =
            if layout.is_for_touch() { TextRoom::in_window(window).width } else { width as usize };
        // A finger cannot select a game without starting it, so each has its description under it.
        for (entry, game) in self.main_menu.entries.iter_mut().zip(&self.games) {
            let description = if layout.is_for_touch() { &*game.def.about.description } else { "" };
            entry.details = description.into();
        }

        // The footer gets its rows first, then the menu and the warnings. The cover has what is left.
        let footer = self.footer_lines(text_width, layout);
        let free_rows = (window.height as usize).saturating_sub(footer.len() + FIXED_ROWS).max(1);
        let menu_lines = self.main_menu_lines(text_width, free_rows);
        let warning_lines = self.warning_lines(text_width, free_rows - menu_lines.len());
        let mut lines = self.cover_lines(free_rows - menu_lines.len() - warning_lines.len());

        // The footer's real height is left out, so that a long one does not move the menu.
        let usual_rows = lines.len()
            + warning_lines.len()
            + self.main_menu.entries.len()
            + FIXED_ROWS
            + MIN_FOOTER_ROWS;
        let top = (window.height - usual_rows as i32).max(0) / 2;
        let rect = Rect::new((window.width - width) / 2, top, width, window.height - top);

        lines.push(Line::new("S H I V E R", Style::STRONG));
        lines.push(Line::default());
        lines.extend(menu_lines);
        lines.push(Line::default());
        lines.extend(warning_lines);
        lines.extend(footer);

        let mut panel = self.submenus.last().map(|submenu| menu::panel(submenu, window));
        let mut keys = menu_keys(KeyLine::new(layout.front_end));
        if let Some(scroll) = &mut self.warnings_scroll {
            panel = Some(warnings_panel(&self.warnings, scroll, window));
            keys = warnings_keys(KeyLine::new(layout.front_end));
        }
        Scene {
            texts: vec![
                Region { role: StyleRole::Page, rect, lines },
                Region {
                    role: StyleRole::KeyLine,
                    rect: layout.key_line,
                    lines: vec![keys.finish()],
                },
            ],
            panel,
            ..Scene::default()
        }
    }

    fn selected_game(&self) -> Option<&PlayableGame> {
        self.games.get(self.main_menu.selected)
    }

    /// The selected game's cover. Every cover gets the same number of rows, so that the menu stays
    /// where it is.
    fn cover_lines(&self, max_rows: usize) -> Vec<Line> {
        let Some(game) = self.selected_game().or(self.games.first()) else { return Vec::new() };
        let tallest =
            self.games.iter().map(|game| game.def.cover.lines().count()).max().unwrap_or(0);
        let mut lines: Vec<Line> =
            game.def.cover.lines().map(|row| Line::new(row, Style::STORY)).collect();
        lines.resize(tallest.min(max_rows), Line::default());
        lines
    }

    fn main_menu_lines(&self, width: usize, max_rows: usize) -> Vec<Line> {
        let text = MenuLines::new(&self.main_menu, width);
        let first_line = text.first_shown(max_rows);
        text.lines.into_iter().skip(first_line).take(max_rows).collect()
    }

    /// As much of the warnings as fits, and then a blank line or the way to read the rest.
    fn warning_lines(&self, width: usize, max_rows: usize) -> Vec<Line> {
        if self.warnings.is_empty() || max_rows == 0 {
            return Vec::new();
        }
        let mut lines = Vec::new();
        for text in self.warnings.iter().take(max_rows) {
            lines.extend(Line::wrapped(text, width, Style::BAD));
        }
        let mut last_line = Line::default();
        if lines.len() >= max_rows {
            lines.truncate(max_rows - 1);
            last_line =
                Line::new(format!("Press {WARNINGS_KEY} to read all the warnings."), Style::KEY);
        }
        lines.push(last_line);
        lines
    }

    /// The error, or else the selected game's description.
    fn footer_lines(&self, width: usize, layout: &ScreenLayout) -> Vec<Line> {
        let mut lines = if !self.error.is_empty() {
            Line::wrapped(&Text::clipped(&self.error), width, Style::BAD)
        } else if let Some(game) = self.selected_game().filter(|_| !layout.is_for_touch()) {
            Line::wrapped(&game.def.about.description, width, Style::FAINT)
        } else {
            Vec::new()
        };
        lines.resize(lines.len().max(MIN_FOOTER_ROWS), Line::default());
        lines
    }
}

/// The index of the game whose unfinished run was played last.
fn last_played_game(games: &[PlayableGame]) -> Option<usize> {
    let runs =
        games.iter().enumerate().filter_map(|(index, game)| Some((index, game.current.as_ref()?)));
    let (index, _) = runs.max_by_key(|(_, run)| run.last_played)?;
    Some(index)
}

/// Only the first nine games have a key, which is their `number`.
fn game_entry(game: &PlayableGame, number: u32) -> MenuEntry<TitleChoice> {
    let key = char::from_digit(number, 10).map(Key::Char);
    let name = &game.def.about.name;
    match &game.current {
        Some(run) => MenuEntry {
            key,
            label: format!("{name}: go on from turn {}", run.turn),
            details: String::new(),
            value: TitleChoice::Open(RunChoice::Saved(run.path.clone())),
        },
        None => MenuEntry {
            key,
            label: name.to_string(),
            details: String::new(),
            value: TitleChoice::Open(RunChoice::New { game: game.id.clone(), seed: None }),
        },
    }
}

fn daily_menu(games: &[PlayableGame], seed: u64) -> Menu<TitleChoice> {
    let mut entries = Vec::new();
    for game in games {
        let run = RunChoice::New { game: game.id.clone(), seed: Some(seed) };
        entries.push(MenuEntry::new(game.def.about.name.to_string(), TitleChoice::Open(run)));
    }
    let preface = format!("Today, everyone has the seed {seed}.");
    Menu { preface, ..Menu::lettered("The day's seed", entries) }
}

fn past_run_entry(run: &SavedRun) -> MenuEntry<TitleChoice> {
    let outcome = match run.outcome {
        Outcome::Won => "won",
        Outcome::Dead => "lost",
        Outcome::Playing => "unfinished",
    };
    let label = format!("{}: {outcome}, {}, turn {}", run.game_name, run.level, run.turn);
    // A game that has no use for experience leaves it at 0.
    let label = if run.exp > 0 { format!("{label}, {} exp", run.exp) } else { label };
    MenuEntry::new(label, TitleChoice::ShowMenu(past_run_menu(run)))
}

/// The menu of what can be done with one past run.
fn past_run_menu(run: &SavedRun) -> Menu<TitleChoice> {
    let mut entries = Vec::new();
    if run.outcome == Outcome::Playing {
        let resume = RunChoice::Saved(run.path.clone());
        entries.push(MenuEntry::with_key('g', "go on with it", TitleChoice::Open(resume)));
    }
    let retry = RunChoice::New { game: run.game.clone(), seed: Some(run.seed) };
    entries.push(MenuEntry::with_key('s', "try this seed again", TitleChoice::Open(retry)));

    let preface = format!(
        "{}\nSeed {}. To watch it:\nshiver replay {}",
        run.last_words,
        run.seed,
        run.path.display()
    );
    Menu::new(&run.game_name, Text::clipped(preface.trim()).to_string(), entries)
}
