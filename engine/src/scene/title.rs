//! The title screen: every game, and the past runs.

use super::SavedRun;
use super::paint::{Places, key_hints, panels};
use super::screens::{Entry, Intent, Menu, Screen};
use super::{Key, Line, PlayableGame, Role, RunChoice, Scene, Session, Style};
use crate::world::Outcome;
use shiver_sdk::{Rect, Text};

pub struct Title {
    games: Vec<PlayableGame>,
    first: Menu,
    /// The menus that lie over the first.
    over: Vec<Menu>,
    pub trouble: String,
}

/// How the title screen is left.
pub enum Chosen {
    Run(RunChoice),
    Back,
    Exit,
}

impl Title {
    pub fn new(session: &dyn Session) -> Self {
        let games = session.games();
        let mut entries: Vec<Entry> =
            games.iter().zip(1..).map(|(game, n)| offer(game, n)).collect();
        entries.push(Entry::new('p', "Past runs", Intent::PastRuns));
        entries.push(Entry::new('x', "Exit", Intent::Exit));
        let latest = games
            .iter()
            .enumerate()
            .filter_map(|(n, it)| Some((it.current.as_ref()?.last_played, n)))
            .max();
        let first = Menu { selected: latest.map_or(0, |(_, n)| n), entries, ..Menu::default() };
        Self { games, first, over: Vec::new(), trouble: String::new() }
    }

    pub fn show_past_runs(&mut self, session: &dyn Session) {
        let runs = session.past_runs().into_iter().map(|run| (summary(&run), details(&run)));
        self.follow(Menu::lettered("Past runs", "No run has been played yet.", runs), session);
    }

    pub fn press(&mut self, key: Key, session: &dyn Session) -> Option<Chosen> {
        self.trouble.clear();
        if key == Key::Escape {
            return self.over.pop().is_none().then_some(Chosen::Back);
        }
        let intent = self.over.last_mut().unwrap_or(&mut self.first).press(key);
        self.follow(intent, session)
    }

    fn follow(&mut self, intent: Intent, session: &dyn Session) -> Option<Chosen> {
        match intent {
            Intent::Open(wanted) => return Some(Chosen::Run(wanted)),
            Intent::Exit => return Some(Chosen::Exit),
            Intent::PastRuns => self.show_past_runs(session),
            Intent::Push(Screen::Menu(menu)) => self.over.push(menu),
            Intent::Tell(word) => self.trouble = word,
            _ => {}
        }
        None
    }

    pub fn scene(&self, places: &Places) -> Scene {
        let (window, game) = (places.body, self.games.get(self.first.selected));
        let width = window.width.min(64);
        let (menu, selected) = panels::menu_lines(&self.first, width as usize);
        let mut words = Line::wrapped(
            game.map_or("", |it| &it.def.about.description),
            width as usize,
            Style::FAINT,
        );
        if !self.trouble.is_empty() {
            words = Line::wrapped(&Text::clipped(&self.trouble), width as usize, Style::BAD);
        }
        words.resize(words.len().max(2), Line::default());
        let rows = (window.height as usize).saturating_sub(words.len() + 3).max(1);
        let menu: Vec<Line> =
            menu.into_iter().skip((selected + 1).saturating_sub(rows)).take(rows).collect();
        // Every cover gets the same room, so that the list stays put.
        let tallest = self.games.iter().map(|it| it.def.cover.lines().count()).max().unwrap_or(0);
        let room = tallest.min(rows - menu.len());
        let cover = game.or(self.games.first()).map_or("", |it| &it.def.cover);
        let mut lines: Vec<Line> = cover.lines().map(|row| Line::new(row, Style::STORY)).collect();
        lines.resize(room, Line::default());
        lines.push(Line::new("S H I V E R", Style::STRONG));
        lines.extend([vec![Line::default()], menu, vec![Line::default()], words].concat());
        let top = (window.height - room as i32 - self.first.entries.len() as i32 - 5).max(0) / 2;
        let area = Rect::new((window.width - width) / 2, top, width, window.height - top);
        let hints = key_hints(&[("arrows", "select"), ("Enter", "choose"), ("Esc", "back")]);
        let panel = self.over.last().map(|menu| panels::menu(menu, window));
        let texts = vec![(Role::Page, area, lines), (Role::Hints, places.hints, vec![hints])];
        Scene { texts, panel, ..Scene::default() }
    }
}

fn offer(game: &PlayableGame, number: u32) -> Entry {
    let name = &game.def.about.name;
    let (label, wanted) = match &game.current {
        Some(run) => {
            (format!("{name}: go on from turn {}", run.turn), RunChoice::Saved(run.path.clone()))
        }
        None => (name.to_string(), RunChoice::New { game: game.id.clone(), seed: None }),
    };
    Entry { key: char::from_digit(number, 10).map(Key::Char), label, intent: Intent::Open(wanted) }
}

fn summary(run: &SavedRun) -> String {
    let outcome = match run.outcome {
        Outcome::Won => "won",
        Outcome::Dead => "lost",
        Outcome::Playing => "unfinished",
    };
    format!("{}: {outcome}, {}, turn {}, {} exp", run.game_name, run.level, run.turn, run.exp)
}

fn details(run: &SavedRun) -> Intent {
    let again = Entry::new(
        's',
        "try this seed again",
        Intent::Open(RunChoice::New { game: run.game.clone(), seed: Some(run.seed) }),
    );
    let on = (run.outcome == Outcome::Playing).then(|| {
        Entry::new('g', "go on with it", Intent::Open(RunChoice::Saved(run.path.clone())))
    });
    let words = format!(
        "{}\nSeed {}. To watch it:\nshiver replay {}",
        run.last_words,
        run.seed,
        run.path.display()
    );
    Menu::open(
        &run.game_name,
        Text::clipped(words.trim()).to_string(),
        on.into_iter().chain([again]).collect(),
    )
}
