//! What each fuzzer does with an input. Any input may be refused, and none may cause a panic.

mod puppet;

use puppet::Puppet;
use shiver::unstable::content::expr::{Flaw, Parser, Scope};
use shiver::unstable::content::{self, Content, ModFiles};
use shiver::unstable::diagnostic::Error;
use shiver::unstable::diagnostic::Source;
use shiver::unstable::disk::{Disk, bundled_mods, read_mod};
use shiver::unstable::game::Game;
use shiver::unstable::game::{Library, Request};
use shiver::unstable::journal::Recording;
use shiver::unstable::lab::Scenario;
use shiver::unstable::replay::sketch;
use shiver::unstable::replay::verify::verify;
use shiver::unstable::scene::each_still;
use shiver::{Action, Dir};
use shiver_sdk::Dice;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

thread_local! {
    static CONTENT: Content = {
        let manifest = concat!("id = 'test'\nversion = '1.0.0'\n", include_str!("data.toml"));
        beside_core(ModFiles::from_text("mod.toml", manifest)).unwrap()
    };
    static FOLDER: tempfile::TempDir = tempfile::tempdir().unwrap();
}

fn beside_core(files: ModFiles) -> Result<Content, Error> {
    let mut mods = bundled_mods();
    mods.retain(|it| it.manifest.name.contains("core"));
    mods.iter_mut().for_each(|core| core.module = None);
    content::load([mods, vec![files]].concat())
}

fn library(input: &[u8]) -> Library {
    Library { content: CONTENT.with(Content::clone), mods: Rc::new(Puppet::new(input)) }
}

fn file(bytes: &[u8]) -> PathBuf {
    let path = FOLDER.with(|folder| folder.path().join("input"));
    std::fs::write(&path, bytes).unwrap();
    path
}

/// Putting an error into words reads the input again, and so is part of the test.
fn accepted<T>(result: Result<T, impl ToString>) -> Option<T> {
    result.map_err(|error| error.to_string()).ok()
}

fn open(text: &str, library: &Library, save: Option<&Path>) -> Result<Game, Error> {
    let source = Arc::new(Source { name: "scenario".into(), text: text.into() });
    let scenario = Scenario::parse(&source, &FOLDER.with(|folder| folder.path().join("none")))?;
    let game =
        Request { scenario: Some(&scenario), save, ..Request::default() }.open(library, &Disk)?;
    scenario.expectations(&game.world().defs).map(|_| game)
}

fn play(game: &mut Game, turns: usize) -> Result<(), Error> {
    for dir in Dir::ALL.into_iter().cycle().take(turns) {
        let open = game.world().encounters.open.iter().flat_map(|it| it.available()).last();
        match open.map(|option| option.id.clone()) {
            _ if game.world().is_over() => break,
            Some(option) => game.choose(&option)?,
            None => game.play(Action::Move(dir)).and_then(|_| match game.world().is_over() {
                true => Ok(Default::default()),
                false => game.play(Action::Wait),
            })?,
        };
    }
    drop((game.summary(), sketch(game.world())));
    Ok(())
}

/// Reads, draws, verifies and goes on with a recording, whose checksums are first put right.
pub fn journal(input: &[u8]) -> Option<()> {
    let (mut bytes, mut at) = (input.to_vec(), 12);
    let mut seal = |start: usize, length: usize| {
        let (covered, sum) = bytes.get_mut(start..start + length + 4)?.split_at_mut(length);
        sum.copy_from_slice(&crc32fast::hash(covered).to_le_bytes());
        Some(start + length + 4)
    };
    while let Some(&length) = input.get(at + 1..).and_then(<[u8]>::first_chunk) {
        let end = seal(at, 5).and_then(|body| seal(body, u32::from_le_bytes(length) as usize));
        at = end.unwrap_or(input.len());
    }
    let (mut recording, library) =
        (accepted(Recording::open(&Disk, &file(&bytes), None))?, library(&[]));
    accepted(each_still(&mut recording, drop))?;
    accepted(verify(&mut recording, None, &library, None))?;
    accepted(recording.seek(None))?;
    let mut game = accepted(Game::resume(&library, recording, None, &Default::default()))?;
    accepted(play(&mut game, 2))
}

/// Loads a pack, or a manifest: a change to the text in a pack only fails the archive's checksum.
pub fn pack(input: &[u8]) -> Option<()> {
    let files = match input.starts_with(b"PK") {
        true => accepted(read_mod(&file(input)))?,
        false => ModFiles::from_text("mod.toml", str::from_utf8(input).ok()?),
    };
    accepted(beside_core(files)).map(drop)
}

/// Plays against a mod whose queries and replies are the input. The run must go on, and replay.
pub fn replies(input: &[u8]) -> Option<()> {
    let save = file(&[]);
    let mut game = open(include_str!("scenario.toml"), &library(input), Some(&save)).unwrap();
    play(&mut game, 3).unwrap();
    assert_eq!(Recording::open(&Disk, &save, None).unwrap().world.digest(), game.world().digest());
    game.world().faults.is_empty().then_some(())
}

/// Reads the input as each form of the expression language, and works out what it can.
pub fn expression(input: &[u8]) -> Option<()> {
    let text = str::from_utf8(input).ok()?;
    let scope = Scope { read: &|_| i32::MIN, dice: Dice::new(0) };
    let outcomes = [
        Parser::new(text).expression().map(|it| _ = it.value(&scope)),
        Parser::new(text).weight().map(|it| _ = it.value(&scope)),
        Parser::new(text).template().map(|it| _ = it.text(&scope)),
        Parser::new(text).effects().map(drop),
    ];
    for Flaw(_, span) in outcomes.iter().filter_map(|outcome| outcome.as_ref().err()) {
        assert!(text.get(span.clone()).is_some(), "{span:?} is no part of {text:?}");
    }
    outcomes.into_iter().find_map(Result::ok)
}

/// Opens a scenario, with its map and expectations, and plays in it.
pub fn map(input: &[u8]) -> Option<()> {
    let mut game = accepted(open(str::from_utf8(input).ok()?, &library(&[]), None))?;
    play(&mut game, 1).unwrap();
    Some(())
}
