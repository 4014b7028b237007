//! Times what has to cope with many mods or many definitions, beside the same with few.

use crate::measure::{Result, medians, print_heading, timed};
use crate::play::read_proc_number;
use crate::rig::{Folder, repository};
use crate::runs::time_without_startup;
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
    time_listeners();
    time_checking();
    Ok(())
}

/// Times turns in which each of many mods is called once, beside as many calls to one mod.
fn time_listeners() {
    let turn_time = |mod_count: usize| {
        let folder = Folder::new();
        let module = std::fs::read(repository("mods/core/mod.wasm")).unwrap();
        let mut line = "sim s.toml --bot idle".to_owned();
        let mut legend = String::new();
        let mut map = "@#".to_owned();
        for (number, glyph) in ('Ā'..).take(CODE_MODS).enumerate() {
            let id = format!("m{}", number % mod_count);
            if number < mod_count {
                folder.with_mod(
                    &id,
                    "monster.it = { glyph = 'm', hp = 5, sight = 1, brain = 'idle' }",
                );
                folder.write(&format!("{id}/mod.wasm"), &module);
                line += &format!(" --mod {id}");
            }
            legend += &format!("legend.'{glyph}' = '{id}:it'\n");
            map.extend([glyph, '#']);
        }
        folder.write("s.toml", format!("map = '{map}'\n{legend}"));
        move || time_without_startup(&folder, &line, "--seeds 0..1 --turns 300") / 300.0
    };
    let [one, many] = medians(3, [&turn_time(1), &turn_time(CODE_MODS)]);
    print_heading(&["100 monsters think", "ms a turn"]);
    println!("| Of one mod | {one:.2} |\n| Each of its own mod | {many:.2} |");
}

fn time_checking() {
    let checking_time = |count: usize| {
        let folder = Folder::new();
        folder.with_mod("many", &monsters(count));
        move || timed(|| folder.shiver("mod check many")).milliseconds / 1e3
    };
    let [few, many] = medians(1, [&checking_time(1_000), &checking_time(4_000)]);
    print_heading(&["`mod check`", "Seconds"]);
    println!("| 1,000 monsters | {few:.1} |\n| 4,000 monsters | {many:.1} ({:.1}×) |", many / few);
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
    folder.with_mod("many", &monsters(DEFINITIONS)).json("mod install many");
    folder
}

fn monsters(count: usize) -> String {
    let mut data = String::new();
    for number in 0..count {
        data += &format!("[monster.m{number}]\nglyph = 'm'\nhp = 5\nbrain = 'core:hunter'\n");
    }
    data
}
