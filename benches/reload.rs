//! Times how soon an edit is live under `--watch`, beside what a restart and cargo take.

use crate::{Result, heading, median};
use shiver::unstable::disk::Disk;
use shiver::unstable::game::Request;
use shiver::unstable::loader::load_library;
use shiver::unstable::workbench::{Template, build, new, watch};
use std::time::{Instant, SystemTime};

const EDITS: usize = 7;

pub fn run() -> Result {
    let home = tempfile::tempdir()?;
    let (folder, cache, save) =
        (home.path().join("it"), home.path().join("cache"), home.path().join("save"));
    new(&folder, Template::Monster)?;
    build(&folder, false)?;
    let load = || load_library(std::slice::from_ref(&folder), Some(&cache));
    let open = || Request { save: Some(&save), ..Request::default() }.open(&load()?, &Disk);
    let (mut game, (sender, changes)) = (open()?, std::sync::mpsc::channel());
    watch(std::slice::from_ref(&folder), move |built| sender.send(built).is_ok())?;

    let (mut data, mut cargo, mut code, mut restart) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for n in 0..2 * EDITS {
        let (file, edit) = match n < EDITS {
            true => ("mod.toml", format!("\n[item.thing{n}]\nglyph = '*'\n")),
            false => ("code/src/lib.rs", String::new()),
        };
        let text = std::fs::read_to_string(folder.join(file))?.replace("\"stalking", "\"stalking!")
            + &edit;
        let (before, saved) = (std::fs::metadata(&save)?.len(), SystemTime::now());
        std::fs::write(folder.join(file), text)?;
        changes.recv()??;
        game.swap_mods(&load()?, &Default::default())?;
        assert!(std::fs::metadata(&save)?.len() > before, "the edit is live, and recorded");
        if n < EDITS {
            data.push(saved.elapsed()?.as_secs_f64() * 1e3);
        } else {
            let built = folder
                .join("target/wasm32-unknown-unknown/release/shiver_mod_it.wasm")
                .metadata()?
                .modified()?;
            cargo.push(built.duration_since(saved)?.as_secs_f64() * 1e3);
            code.push(built.elapsed()?.as_secs_f64() * 1e3);
        }
    }
    drop(game);
    for _ in 0..EDITS {
        let start = Instant::now();
        open()?;
        restart.push(start.elapsed().as_secs_f64() * 1e3);
    }
    heading(&["From an edit to the game", "ms"]);
    println!("| Opening the save afresh, with no edit | {:.0} |", median(restart));
    println!("| From saving data to its being live | {:.0} |", median(data));
    println!("| From saving Rust to cargo finishing | {:.0} |", median(cargo));
    println!("| From then to its being live | {:.0} |", median(code));
    Ok(())
}
