//! Times how soon an edit is live under `--watch`, beside what a restart and cargo take.

use crate::measure::{Result, median, milliseconds, print_heading};
use shiver::unstable::disk::Disk;
use shiver::unstable::game::{Game, Request};
use shiver::unstable::loader::load_library;
use shiver::unstable::workbench::{Template, build, create_mod, watch};
use std::time::{Instant, SystemTime};

const ROUNDS: usize = 7;
/// The file that cargo writes when it has built the mod `it`.
const CARGO_OUTPUT: &str = "target/wasm32-unknown-unknown/release/shiver_mod_it.wasm";

pub fn run() -> Result {
    let home = tempfile::tempdir()?;
    let folder = home.path().join("it");
    let cache = home.path().join("cache");
    let save = home.path().join("save");
    create_mod(&folder, Template::Monster)?;
    build(&folder, false)?;

    let mods = [folder.clone(), home.path().join("scripted")];
    create_mod(&mods[1], Template::Lua)?;

    let load_mods = || load_library(&mods, Some(&cache));
    let open_save =
        || Request { save: Some(&save), ..Request::default() }.open(&load_mods()?, &Disk);
    let mut game = open_save()?;
    let (sender, changes) = std::sync::mpsc::channel();
    watch(&mods, move |built| sender.send(built).is_ok())?;

    // Saves a file of the mod, waits until the game has the change, and returns when it was saved.
    let edit = |game: &mut Game, file: &str, addition: &str| -> Result<SystemTime> {
        let path = folder.join(file);
        let mut text = std::fs::read_to_string(&path)?.replace("\"stalking", "\"stalking!");
        text.push_str(addition);
        let old_save_length = std::fs::metadata(&save)?.len();

        let saved_at = SystemTime::now();
        std::fs::write(&path, text)?;
        changes.recv()??;
        game.swap_mods(&load_mods()?, &Default::default())?;
        let save_length = std::fs::metadata(&save)?.len();
        assert!(save_length > old_save_length, "the edit is live, and recorded");
        Ok(saved_at)
    };

    let mut data_to_live = Vec::new();
    for round in 0..ROUNDS {
        let new_item = format!("\n[item.thing{round}]\nglyph = '*'\n");
        let saved_at = edit(&mut game, "mod.toml", &new_item)?;
        data_to_live.push(milliseconds(saved_at.elapsed()?));
    }

    let mut script_to_live = Vec::new();
    for _ in 0..ROUNDS {
        let saved_at = edit(&mut game, "../scripted/scripts/main.lua", "")?;
        script_to_live.push(milliseconds(saved_at.elapsed()?));
    }

    let mut code_to_built = Vec::new();
    let mut built_to_live = Vec::new();
    for _ in 0..ROUNDS {
        let saved_at = edit(&mut game, "code/src/lib.rs", "")?;
        let built_at = folder.join(CARGO_OUTPUT).metadata()?.modified()?;
        code_to_built.push(milliseconds(built_at.duration_since(saved_at)?));
        built_to_live.push(milliseconds(built_at.elapsed()?));
    }

    drop(game);
    let mut restarts = Vec::new();
    for _ in 0..ROUNDS {
        let start = Instant::now();
        open_save()?;
        restarts.push(milliseconds(start.elapsed()));
    }

    print_heading(&["From an edit to the game", "ms"]);
    println!("| Opening the save afresh, with no edit | {:.0} |", median(&restarts));
    println!("| From saving data to its being live | {:.0} |", median(&data_to_live));
    println!("| From saving Lua to its being live | {:.0} |", median(&script_to_live));
    println!("| From saving Rust to cargo finishing | {:.0} |", median(&code_to_built));
    println!("| From then to its being live | {:.0} |", median(&built_to_live));
    Ok(())
}
