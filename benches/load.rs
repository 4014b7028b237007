//! Times resuming a run with many mods or many definitions installed, beside the same with none.

use crate::measure::{Result, medians, print_heading, timed};
use crate::play::read_proc_number;
use crate::rig::{Folder, repository};
use crate::tty::Tty;
use std::cell::Cell;

const ROUNDS: usize = 9;
const CODE_MODS: usize = 100;
const DEFINITIONS: usize = 10_000;

pub fn run() -> Result {
    let folders = [Folder::new(), with_code_mods()?, with_definitions()];
    for folder in &folders {
        // This compiles the mods, and makes the save.
        Tty::start(folder, "--seed 1 --save a").sees("Turn 0").press(".xx").succeeds();
    }

    let megabytes = [const { Cell::new(0.0) }; 3];
    let resume = |index: usize| {
        let launch = timed(|| {
            let mut tty = Tty::start(&folders[index], "--save a");
            tty.sees("Turn 1");
            tty
        });
        let mut tty = launch.value;
        let kibibytes = read_proc_number(&tty, "status", "VmHWM:", 0);
        megabytes[index].set(kibibytes.map_or(f64::NAN, |peak| peak as f64 / 1024.0));
        tty.press("\x03").succeeds();
        launch.milliseconds
    };
    let times = medians(ROUNDS, [&|| resume(0), &|| resume(1), &|| resume(2)]);

    print_heading(&["Installed", "ms to resume", "MB"]);
    let titles = ["Nothing", "100 mods with code", "10,000 definitions"];
    for (index, title) in titles.iter().enumerate() {
        let time = times[index];
        let memory = megabytes[index].get();
        let time_ratio = time / times[0];
        let memory_ratio = memory / megabytes[0].get();
        println!("| {title} | {time:.0} ({time_ratio:.1}×) | {memory:.0} ({memory_ratio:.1}×) |");
    }
    Ok(())
}

/// Each mod has a monster that no level holds, and a module that differs from all the others.
fn with_code_mods() -> Result<Folder> {
    let folder = Folder::new();
    let module = std::fs::read(repository("tests/frozen/wolves/mod.wasm"))?;
    let mut ids = Vec::new();
    for number in 0..CODE_MODS {
        let id = format!("wolves{number}");
        let custom_section = [0, 2, 0, number as u8];
        folder.with_mod(&id, "monster.wolf = { glyph = 'w', hp = 5, brain = 'wolf' }");
        folder.write(&format!("{id}/mod.wasm"), [&module[..], &custom_section].concat());
        ids.push(id);
    }
    folder.json(&format!("mod install {}", ids.join(" ")));
    Ok(folder)
}

fn with_definitions() -> Folder {
    let folder = Folder::new();
    let mut data = String::new();
    for number in 0..DEFINITIONS {
        data += &format!("[monster.m{number}]\nglyph = 'm'\nhp = 5\nbrain = 'core:hunter'\n");
    }
    folder.with_mod("many", &data).json("mod install many");
    folder
}
