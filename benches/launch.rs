//! Times from starting a program to its map on a terminal, beside Debian's `crawl` and `angband`.

use crate::measure::{IMMORTAL_PLAYERS, Result, median, print_heading, timed};
use crate::rig::Folder;
use crate::tty::Tty;
use std::path::Path;
use std::time::Duration;

const ROUNDS: usize = 9;

/// One step of working a game through its terminal.
#[derive(Clone, Copy)]
enum TerminalStep {
    WaitFor(&'static str),
    Press(&'static str),
}

use TerminalStep::{Press, WaitFor};

/// Ctrl-C.
const QUIT_SHIVER: &[TerminalStep] = &[Press("\x03")];

/// Another roguelike, as Debian installs it.
struct BaselineGame {
    name: &'static str,
    /// In these, `NAME` stands for the character's name.
    arguments: &'static str,
    create_character: &'static [TerminalStep],
    resume: &'static [TerminalStep],
    save_and_quit: &'static [TerminalStep],
}

const BASELINE_GAMES: [BaselineGame; 2] = [
    BaselineGame {
        name: "crawl",
        arguments: "-dir . -name NAME -species Human -background Fighter",
        create_character: &[WaitFor("choice of weapons"), Press("f"), WaitFor("Health:")],
        resume: &[WaitFor("Health:")],
        save_and_quit: &[Press("\x13")],
    },
    BaselineGame {
        name: "angband",
        arguments: "-mgcu -uNAME -duser=.",
        create_character: &[
            WaitFor("any key"),
            Press(" "),
            WaitFor("Female"),
            Press("aaaa"),
            WaitFor("Total Cost"),
            Press("\r\r\r"),
            WaitFor("LEVEL"),
        ],
        resume: &[WaitFor("any key"), Press(" "), WaitFor("LEVEL")],
        save_and_quit: &[
            Press("\x18"),
            WaitFor("Press Return"),
            Press("\r"),
            WaitFor("ESC to exit"),
            Press("\x1b"),
        ],
    },
];

pub fn run() -> Result {
    print_heading(&["From launch to the screen", "ms"]);
    println!("| The first launch ever, to a new game | {:.0} |", time_first_launch());
    println!("| `lamp`, resumed at turn 10,000 | {:.0} |", time_resuming_lamp());

    let character = format!("shiver{}", std::process::id());
    for game in BASELINE_GAMES {
        let name = game.name;
        match time_resuming_baseline(&game, &character) {
            Some(time) => println!("| `{name}`, resumed at its first turn | {time:.0} |"),
            None => println!("| `{name}` | not installed |"),
        }
    }
    // Debian's `angband` keeps every save here, whatever it is told.
    _ = std::fs::remove_file(Path::new("/var/games/angband/save").join(character));
    Ok(())
}

/// Each round starts with an empty cache, and so compiles the bundled modules.
fn time_first_launch() -> f64 {
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        let folder = Folder::with_own_cache();
        let start = || Tty::start(&folder, "--seed 1");
        times.push(time_launch(start, &[WaitFor("lamplighter")], QUIT_SHIVER));
    }
    median(&times)
}

fn time_resuming_lamp() -> f64 {
    let folder = Folder::new();
    folder.with_mod("m", IMMORTAL_PLAYERS);
    folder.json("run --mod m --seed 2 --bot tactician --turns 2400 --save a");
    assert_eq!(folder.json("run --mod m --bot random --turns 7600 --save a")["turn"], 10_000);

    let start = || Tty::start(&folder, "--mod m --save a");
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        times.push(time_launch(start, &[WaitFor("Turn 10000")], QUIT_SHIVER));
    }
    median(&times)
}

/// It is `None` if the game is not installed.
fn time_resuming_baseline(game: &BaselineGame, character: &str) -> Option<f64> {
    let program = Path::new("/usr/games").join(game.name);
    if !program.exists() {
        return None;
    }
    let mut folder = Folder::new();
    folder.variables.push(("LANG", "C.UTF-8"));
    let arguments = game.arguments.replace("NAME", character);
    let start = || Tty::start_program(&folder, &program, &arguments);
    // This launch only makes the save.
    time_launch(start, game.create_character, game.save_and_quit);

    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        times.push(time_launch(start, game.resume, game.save_and_quit));
    }
    Some(median(&times))
}

/// The milliseconds from `start` to the end of `to_map`. The game is then ended with `to_quit`.
fn time_launch(
    start: impl FnOnce() -> Tty,
    to_map: &[TerminalStep],
    to_quit: &[TerminalStep],
) -> f64 {
    let launch = timed(|| {
        let mut tty = start();
        follow_steps(&mut tty, to_map);
        tty
    });

    let mut tty = launch.value;
    // A game may drop what is typed as it opens.
    tty.rests(Duration::from_millis(300));
    follow_steps(&mut tty, to_quit);
    tty.ends_with_success();
    launch.milliseconds
}

fn follow_steps(tty: &mut Tty, steps: &[TerminalStep]) {
    for step in steps {
        match *step {
            WaitFor(text) => tty.sees(text),
            Press(keys) => tty.press(keys),
        };
    }
}
