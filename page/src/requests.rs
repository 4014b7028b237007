//! What the worker asks of the engine. Each request is some JSON and some bytes.

use crate::files::Files;
use crate::library::load_library;
use crate::saves::Saves;
use crate::session::{PageSession, download};
use crate::worker::{self, Notice};
use serde::Deserialize;
use shiver_engine::browser::{BrowserInput, Bundle, PageLink};
use shiver_engine::content::Settings;
use shiver_engine::diagnostic::{Diagnostic, Result};
use shiver_engine::journal::Recording;
use shiver_engine::scene::{App, Key, Preferences, RunChoice};
use shiver_sdk::Id;
use shiver_sdk::wire::decode;
use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    /// The bytes are a file that the browser has kept. These all come before `Start`.
    File {
        path: String,
        modified: u64,
    },
    /// The bytes are the bundle. With a `seed` from the page's address, a new run begins.
    Start {
        seed: Option<String>,
    },
    Input(BrowserInput),
    /// The time that the engine asked to wait has passed.
    Tick(()),
    /// The player wants a copy of the run's save.
    Download(()),
    /// The bytes are a save of this name that the player wants to go on with.
    Load(String),
}

/// A player's visit to the page.
struct Visit {
    app: App<'static>,
    link: PageLink,
    saves: Saves,
    games: Vec<Id>,
    theme: Option<Arc<str>>,
}

thread_local! {
    static FILES: Files = Files::default();
    static VISIT: RefCell<Option<Visit>> = const { RefCell::new(None) };
}

/// Makes room for the worker to write `len` bytes of a request.
#[unsafe(no_mangle)]
extern "C" fn allocate(len: usize) -> *mut u8 {
    Box::into_raw(vec![0_u8; len].into_boxed_slice()).cast()
}

/// Answers a request. Returns how many milliseconds may pass before a tick is due, or -1 for any number.
///
/// # Safety
/// Each of the two must come from `allocate`, with the same length, and is not to be used again.
#[unsafe(no_mangle)]
unsafe extern "C" fn handle(
    json: *mut u8,
    json_len: usize,
    bytes: *mut u8,
    bytes_len: usize,
) -> f64 {
    // SAFETY: the caller promises that these are the boxes that `allocate` made.
    let take = |ptr, len| {
        unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(ptr, len)) }.into_vec()
    };
    let (json, bytes) = (take(json, json_len), take(bytes, bytes_len));
    VISIT.with_borrow_mut(|visit| {
        // What is no request, such as a key that has no name here, changes nothing.
        if let Ok(request) = serde_json::from_slice(&json)
            && let Err(error) = answer(visit, request, bytes)
        {
            worker::notify(&Notice::Failed(error.to_string()), &[]);
            return -1.0;
        }
        let wait = visit.as_ref().and_then(|visit| visit.app.time_until_tick());
        wait.map_or(-1.0, |wait| wait.as_secs_f64() * 1000.0)
    })
}

fn answer(slot: &mut Option<Visit>, request: Request, bytes: Vec<u8>) -> Result<()> {
    match (request, &mut *slot) {
        (Request::File { path, modified }, _) => {
            FILES.with(|files| files.add(path, bytes, Duration::from_millis(modified)));
        }
        (Request::Start { seed }, _) => *slot = Some(Visit::start(&bytes, seed.as_deref())?),
        (_, None) => {}
        (Request::Input(input), Some(visit)) => visit.link.receive(&mut visit.app, &input)?,
        (Request::Tick(()), Some(visit)) => visit.app.tick()?,
        (Request::Download(()), Some(visit)) => say_if_refused(visit.download_save()),
        (Request::Load(name), Some(visit)) => say_if_refused(visit.load_save(&name, bytes)),
    }
    if let Some(visit) = slot {
        visit.draw()?;
    }
    Ok(())
}

fn say_if_refused(result: Result<(), Diagnostic>) {
    if let Err(problem) = result {
        worker::notify(&Notice::Refused(problem.message().into()), &[]);
    }
}

impl Visit {
    /// Goes on with the run that was opened last, or else starts at the title screen.
    fn start(bundle: &[u8], seed: Option<&str>) -> Result<Self> {
        std::panic::set_hook(Box::new(|panic| {
            worker::notify(&Notice::Failed(format!("Shiver has a bug: {panic}")), &[]);
        }));
        let bundle: Bundle = decode(bundle)
            .map_err(|why| Diagnostic::error(format!("this page is damaged: {why}")))?;
        let library = load_library(&bundle)?;
        let defs = &library.content.defs;
        let mut authors_settings = Settings::new();
        for (id, json) in &bundle.settings {
            authors_settings.extend(serde_json::from_str(json).map(|value| (id.clone(), value)));
        }
        let saves = Saves { files: FILES.with(Files::clone), defs: Arc::new(defs.clone()) };
        let theme = String::from_utf8_lossy(&bundle.theme.0);

        let session = PageSession {
            library,
            saves: saves.clone(),
            games: bundle.games.clone(),
            authors_settings,
            preferences: Preferences::default(),
        };
        // The session lasts as long as the page does.
        let app = App::new(Box::leak(Box::new(session)), None);
        let theme = (!theme.is_empty()).then(|| theme.into());
        let mut visit = Self { app, link: PageLink::default(), saves, games: bundle.games, theme };
        if let Some(choice) = visit.first_run(seed) {
            visit.app.open_run(&choice, "");
        }
        Ok(visit)
    }

    fn first_run(&self, seed: Option<&str>) -> Option<RunChoice> {
        if let Some(seed) = seed {
            if let Ok(seed) = seed.parse() {
                return Some(RunChoice::New { game: self.games[0].clone(), seed: Some(seed) });
            }
            let why = format!(
                "the address has `{seed}` for a seed, which is a number from 0 to 2^64 - 1"
            );
            say_if_refused(Err(Diagnostic::error(why)));
        }
        let path = self.saves.last_opened(&self.games)?;
        // A save that cannot be read is opened too, so that the player is told why.
        let is_over = Recording::is_finished(&self.saves.files, Path::new(&path)).unwrap_or(false);
        (!is_over).then(|| RunChoice::Saved(path.into()))
    }

    fn draw(&mut self) -> Result<()> {
        // A page cannot close itself, so the game stays ready to go on.
        if std::mem::take(&mut self.app.is_over) {
            worker::notify(&Notice::Exited(()), &[]);
            self.app.press(Key::Escape)?;
        }
        for json in self.link.messages(&mut self.app, self.theme.as_ref()) {
            worker::post_json(&json, &[]);
        }
        Ok(())
    }

    fn download_save(&self) -> Result<(), Diagnostic> {
        let no_run = || Diagnostic::error("no run is open, so start one or go on with one first");
        let game = self.app.game().ok_or_else(no_run)?;
        let path = game.save_path().ok_or_else(no_run)?.to_string_lossy();
        download(game, "journal", &self.saves.files.read(&path).ok_or_else(no_run)?);
        Ok(())
    }

    /// The save becomes a new run, so every run that the browser has stays as it is.
    fn load_save(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), Diagnostic> {
        let scratch = Files::default();
        scratch.add(name.into(), bytes.clone(), Duration::ZERO);
        let recording = Recording::open(&scratch, Path::new(name), None)?;
        let game = self.saves.game_called(&recording.world.game_id);
        if !self.games.contains(&game) {
            let title = &recording.world.game.about.name;
            return Err(Diagnostic::error(format!(
                "{name} is a run of {title}, which this page does not have"
            )));
        }
        let path = self.saves.next(&game);
        self.saves.files.write_from(&path, 0, &bytes);
        self.app.open_run(&RunChoice::Saved(path.into()), "");
        Ok(())
    }
}
