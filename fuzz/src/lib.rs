//! What each fuzzer does with an input. Any input may be refused, and none may cause a panic.
//!
//! Each public function returns `Some` if the input was good enough to get to its end. The tests
//! use that to show that a fuzzer reaches what it is meant to.

mod scripted_mods;

use scripted_mods::ScriptedMods;
use shiver::unstable::content::expr::{ExpressionError, ExpressionParser, FormulaInputs};
use shiver::unstable::content::{self, Code, Content, MAIN_SCRIPT, ModFiles, Scripts};
use shiver::unstable::diagnostic::{Error, Source};
use shiver::unstable::disk::{Disk, bundled_mods, read_mod};
use shiver::unstable::game::{Game, Library, Request};
use shiver::unstable::journal::Recording;
use shiver::unstable::lab::Scenario;
use shiver::unstable::loader::{library_from_files, load_library};
use shiver::unstable::profile::{Profile, ProfileSource};
use shiver::unstable::replay::map_text;
use shiver::unstable::replay::verify::Verifier;
use shiver::unstable::scene::paint_each_turn;
use shiver::{Action, Dir};
use shiver_sdk::Dice;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

/// A recording starts with this many bytes, which come before its first record.
const FILE_HEADER_LENGTH: usize = 12;
/// A record starts with a byte for its kind, and four for the length of its body.
const RECORD_HEADER_LENGTH: usize = 5;
const CHECKSUM_LENGTH: usize = 4;

const LUA_MANIFEST: &str =
    "id = 'lua'\nversion = '1.0.0'\nmonster.it = { glyph = 'm', hp = 9, brain = 'it' }";

thread_local! {
    static TEST_CONTENT: Content = {
        let manifest = concat!("id = 'test'\nversion = '1.0.0'\n", include_str!("data.toml"));
        content::load(beside_core(ModFiles::from_text("mod.toml", manifest))).unwrap()
    };
    static BUNDLED_LIBRARY: Library = load_library(&[], None).unwrap();
    static SCRATCH_FOLDER: tempfile::TempDir = tempfile::tempdir().unwrap();
}

/// Reads, draws, verifies and goes on with a recording, whose checksums are first put right.
pub fn journal(input: &[u8]) -> Option<()> {
    let path = write_scratch_file(&with_correct_checksums(input));
    let mut recording = accepted(Recording::open(&Disk, &path, None))?;
    let library = scripted_library(&[]);
    accepted(paint_each_turn(&mut recording, drop))?;
    accepted(Verifier::of(&library).verify(&mut recording))?;

    accepted(recording.seek(None))?;
    let mut game = accepted(Game::resume(&library, recording, None, &Default::default()))?;
    accepted(play_rounds(&mut game, 2))
}

/// Loads a pack, or a manifest: a change to the text in a pack only fails the archive's checksum.
pub fn pack(input: &[u8]) -> Option<()> {
    let is_archive = input.starts_with(b"PK");
    let files = if is_archive {
        accepted(read_mod(&write_scratch_file(input)))?
    } else {
        ModFiles::from_text("mod.toml", str::from_utf8(input).ok()?)
    };
    accepted(content::load(beside_core(files)))?;
    Some(())
}

/// Plays against a mod whose queries and replies are the input. The run must go on, and replay.
pub fn replies(input: &[u8]) -> Option<()> {
    play_and_replay(include_str!("scenario.toml"), &scripted_library(input))
}

/// Reads the input as each form of the expression language, and works out what it can.
pub fn expression(input: &[u8]) -> Option<()> {
    let text = str::from_utf8(input).ok()?;
    let scope = FormulaInputs { read: &|_| i32::MIN, dice: Dice::new(0) };
    let outcomes = [
        ExpressionParser::new(text).expression().map(|expression| _ = expression.value(&scope)),
        ExpressionParser::new(text).weight().map(|weight| _ = weight.value(&scope)),
        ExpressionParser::new(text).template().map(|template| _ = template.text(&scope)),
        ExpressionParser::new(text).effects().map(drop),
    ];
    for outcome in &outcomes {
        if let Err(ExpressionError { span, .. }) = outcome {
            assert!(text.get(span.clone()).is_some(), "{span:?} is no part of {text:?}");
        }
    }
    if outcomes.iter().any(Result::is_ok) { Some(()) } else { None }
}

/// Opens a scenario, with its map and expectations, and plays in it.
pub fn map(input: &[u8]) -> Option<()> {
    let text = str::from_utf8(input).ok()?;
    let mut game = accepted(open_scenario(text, &scripted_library(&[]), None))?;
    play_rounds(&mut game, 1).unwrap();
    Some(())
}

/// Plays against a monster whose mod has the input as its Lua. The run must go on, and replay.
pub fn script(input: &[u8]) -> Option<()> {
    let mut files = ModFiles::from_text("mod.toml", LUA_MANIFEST);
    let main = content::source_from_text(MAIN_SCRIPT, str::from_utf8(input).ok()?);
    files.code = Some(Code::Scripts(Scripts::from([(MAIN_SCRIPT.into(), main)]).into()));
    let library = accepted(library_from_files(beside_core(files), Some(&scratch_path("cache"))))?;
    play_and_replay("map = '@...m'\nlegend.m = 'lua:it'", &library)
}

/// Starts a run from a profile. The profile must also be the same once it is written and read again.
pub fn profile(input: &[u8]) -> Option<()> {
    let profile = accepted(Profile::parse(str::from_utf8(input).ok()?, "profile"))?;
    assert_eq!(Profile::parse(&profile.to_text(), "profile").unwrap(), profile);
    BUNDLED_LIBRARY.with(|library| {
        for game in ["lamp", "tallow"] {
            let profile = ProfileSource::Given(profile.clone());
            let request =
                Request { game: Some(game), seed: Some(1), profile, ..Request::default() };
            play_rounds(&mut request.open(library, &Disk).unwrap(), 1).unwrap();
        }
    });
    Some(())
}

/// Returns `None` if a mod had a fault.
fn play_and_replay(scenario: &str, library: &Library) -> Option<()> {
    let save = write_scratch_file(&[]);
    let mut game = open_scenario(scenario, library, Some(&save)).unwrap();
    play_rounds(&mut game, 3).unwrap();

    let recording = Recording::open(&Disk, &save, None).unwrap();
    assert_eq!(recording.world.digest(), game.world().digest());
    if game.world().faults.is_empty() { Some(()) } else { None }
}

/// The value, if the input was accepted. Putting an error into words reads the input again, and so
/// is part of the test.
fn accepted<T>(result: Result<T, impl ToString>) -> Option<T> {
    match result {
        Ok(value) => Some(value),
        Err(error) => {
            _ = error.to_string();
            None
        }
    }
}

/// A mod's files after those of `core`.
fn beside_core(files: ModFiles) -> Vec<ModFiles> {
    let mut mods = bundled_mods();
    mods.retain(|bundled| bundled.manifest.name.contains("core"));
    mods.push(files);
    mods
}

/// The content of `data.toml`, with code that says whatever `script` holds.
fn scripted_library(script: &[u8]) -> Library {
    Library {
        bundled: Rc::new([]),
        content: TEST_CONTENT.with(Content::clone),
        mods: Rc::new(ScriptedMods::new(script)),
    }
}

fn scratch_path(name: &str) -> PathBuf {
    SCRATCH_FOLDER.with(|folder| folder.path().join(name))
}

fn write_scratch_file(bytes: &[u8]) -> PathBuf {
    let path = scratch_path("input");
    std::fs::write(&path, bytes).unwrap();
    path
}

fn open_scenario(text: &str, library: &Library, save: Option<&Path>) -> Result<Game, Error> {
    let source = Arc::new(Source { name: "scenario".into(), text: text.into() });
    let scenario = Scenario::parse(&source, &scratch_path("none"))?;
    let request = Request { scenario: Some(&scenario), save, ..Request::default() };
    let game = request.open(library, &Disk)?;
    scenario.expectations(&game.world().defs)?;
    Ok(game)
}

/// In each round the player answers an open encounter, or else takes a step and then waits.
fn play_rounds(game: &mut Game, rounds: usize) -> Result<(), Error> {
    for dir in Dir::ALL.into_iter().cycle().take(rounds) {
        if game.world().is_over() {
            break;
        }
        let encounter = game.world().encounters.open.iter();
        let last_option = encounter.flat_map(|encounter| encounter.available()).last();
        if let Some(option_id) = last_option.map(|option| option.id.clone()) {
            game.choose(&option_id)?;
        } else {
            game.play(Action::Move(dir))?;
            if !game.world().is_over() {
                game.play(Action::Wait)?;
            }
        }
    }

    // Describing the game must not panic either.
    _ = game.summary();
    _ = map_text(game.world());
    Ok(())
}

/// A fuzzer would hardly ever guess a checksum, and so would never get past the first record.
fn with_correct_checksums(input: &[u8]) -> Vec<u8> {
    let mut bytes = input.to_vec();
    let mut record_start = FILE_HEADER_LENGTH;
    while let Some(next_start) = correct_record(&mut bytes, record_start) {
        record_start = next_start;
    }
    bytes
}

/// Corrects the checksums of a record's header and of its body, and returns where the record ends.
/// It is `None` if the bytes end first.
fn correct_record(bytes: &mut [u8], start: usize) -> Option<usize> {
    let length_bytes = bytes.get(start + 1..)?.first_chunk()?;
    let body_length = u32::from_le_bytes(*length_bytes) as usize;
    let body_start = write_checksum(bytes, start, RECORD_HEADER_LENGTH)?;
    write_checksum(bytes, body_start, body_length)
}

/// Writes the checksum of the `length` bytes at `start` just after them, and returns where it ends.
fn write_checksum(bytes: &mut [u8], start: usize, length: usize) -> Option<usize> {
    let end = start + length + CHECKSUM_LENGTH;
    let (covered, checksum) = bytes.get_mut(start..end)?.split_at_mut(length);
    checksum.copy_from_slice(&crc32fast::hash(covered).to_le_bytes());
    Some(end)
}
