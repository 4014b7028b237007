//! From starting a program to its map on a terminal, beside Debian's `crawl` and `angband`.

use crate::rig::Folder;
use crate::tty::Tty;
use crate::{IMMORTAL, Result, heading, median, timed};
use std::path::Path;

const ROUNDS: usize = 9;

/// What a game shows, and what is then typed.
type Talk = &'static [(&'static str, &'static str)];

struct Rival {
    name: &'static str,
    arguments: &'static str,
    birth: Talk,
    resuming: Talk,
    leaving: Talk,
}

const RIVALS: [Rival; 2] = [
    Rival {
        name: "crawl",
        arguments: "-dir . -name NAME -species Human -background Fighter",
        birth: &[("choice of weapons", "f"), ("Health:", "")],
        resuming: &[("Health:", "")],
        leaving: &[("", "\x13")],
    },
    Rival {
        name: "angband",
        arguments: "-mgcu -uNAME -duser=.",
        birth: &[("any key", " "), ("Female", "aaaa"), ("Total Cost", "\r\r\r"), ("LEVEL", "")],
        resuming: &[("any key", " "), ("LEVEL", "")],
        leaving: &[("", "\x18"), ("Press Return", "\r"), ("ESC to exit", "\x1b")],
    },
];

fn follow(mut tty: Tty, talk: Talk) -> Tty {
    talk.iter().for_each(|(shown, keys)| _ = tty.sees(shown).press(keys));
    tty
}

/// The milliseconds until the end of `talk`, after which it is left.
fn time(start: impl FnOnce() -> Tty, talk: Talk, leaving: Talk) -> f64 {
    let (mut tty, time) = timed(|| follow(start(), talk));
    // A game may drop what is typed as it opens.
    tty.rests(std::time::Duration::from_millis(300));
    follow(tty, leaving).ends();
    time
}

pub fn run() -> Result {
    heading(&["From launch to the screen", "ms"]);
    let first = |_| {
        let folder = Folder::with_own_cache();
        time(|| Tty::start(&folder, "--seed 1"), &[("lamplighter", "")], &[("", "\x03")])
    };
    println!("| The first launch ever, to a new game | {:.0} |", median((0..ROUNDS).map(first)));

    let folder = Folder::new();
    folder
        .with_mod("m", IMMORTAL)
        .json("run --mod m --seed 2 --bot tactician --turns 2400 --save a");
    assert_eq!(folder.json("run --mod m --bot random --turns 7600 --save a")["turn"], 10_000);
    let resumed = |_| {
        time(|| Tty::start(&folder, "--mod m --save a"), &[("Turn 10000", "")], &[("", "\x03")])
    };
    println!("| `lamp`, resumed at turn 10,000 | {:.0} |", median((0..ROUNDS).map(resumed)));

    let character = format!("shiver{}", std::process::id());
    for Rival { name, arguments, birth, resuming, leaving } in RIVALS {
        let (program, folder) = (Path::new("/usr/games").join(name), Folder::new());
        if !program.exists() {
            println!("| `{name}` | not installed |");
            continue;
        }
        let arguments = &arguments.replace("NAME", &character);
        let start = || Tty::start_program(&folder, &program, arguments);
        time(start, birth, leaving);
        let resumed = (0..ROUNDS).map(|_| time(start, resuming, leaving));
        println!("| `{name}`, resumed at its first turn | {:.0} |", median(resumed));
    }
    // Debian's `angband` keeps every save here, whatever it is told.
    _ = std::fs::remove_file(Path::new("/var/games/angband/save").join(character));
    Ok(())
}
