//! Every screen, as it is drawn at 80 × 24.

use super::tty::Tty;
use crate::rig::{Folder, assert_snapshot};

const FIGHT: &str = "game = 'lamp'\nmap = '''
###############
#......~~~....#
#.@B...~~~..h.#
#......,,,....+
###############'''
legend = { B = 'brute', h = { monster = 'hound', asleep = true }, '~' = 'shallows', ',' = 'grass' }
player = { items = ['cobble', 'cobble', 'axe'], alertness = 0 }";

/// Presses each step's keys, and keeps the screen on which its text appears.
fn album(tty: &mut Tty, steps: &[(&str, &str)]) -> String {
    let page = |&(keys, text): &(&str, &str)| {
        format!("## {keys:?}\n{}\n\n", tty.press(keys).settles_on(text).rows().join("\n"))
    };
    steps.iter().map(page).collect()
}

#[test]
fn the_opening_screens() {
    let folder = Folder::new();
    let title = album(&mut Tty::start(&folder, ""), &[("", "Past runs")]);
    let steps = [
        ("", "lamplighter"),
        ("\r", "o explore"),
        ("?", "Shift runs"),
        (" \r", "Commands"),
        ("T", "go on from turn 0"),
    ];
    let lamp = album(&mut Tty::start(&folder, "--seed 7"), &steps);
    let gauntlet = album(
        &mut Tty::start(&folder, "--game gauntlet --seed 1 --set tick=60000"),
        &[("", "HERO"), ("..", "Turn 2")],
    );
    assert_snapshot("tests/terminal/opening.txt", &(title + &lamp + &gauntlet));
}

#[test]
fn the_screens_of_a_fight() {
    let folder = Folder::new();
    let mut tty = Tty::start(folder.write("s.toml", FIGHT), "--scenario s.toml --save a");
    let steps = [
        ("", "Turn 0"),
        (".", "about to smash"),
        ("v", "Its attack"),
        ("vi", "Inventory"),
        ("e", "drop"),
        ("\x1b", "Inventory"),
        ("\x1b", "o explore"),
        ("tc", "aim"),
        ("v", "Throw what?"),
        ("\x1b", "o explore"),
        ("f", "Abilities"),
        ("b", "that way"),
        ("v", "Abilities"),
        ("\x1b", "o explore"),
        ("m", "Messages"),
        (" .............", "Waiting will almost surely kill you"),
        // By luck the blow is blocked, and the next is not.
        ("\r...", "The end"),
        ("m", "│ You were killed by a brute.  "),
        ("\x1b", "The end"),
    ];
    assert_snapshot("tests/terminal/fight.txt", &album(&mut tty, &steps));
}

#[test]
fn with_no_colour_one_who_stands_on_a_mark_is_still_marked() {
    let mut folder = Folder::new();
    folder.variables.push(("NO_COLOR", "1"));
    let mut tty = Tty::start(folder.write("s.toml", FIGHT), "--scenario s.toml");
    let screen = tty.sees("Turn 0").press(".").settles_on("about to smash").parser.screen();
    let cells =
        || (0..24).flat_map(|row| (0..80).filter_map(move |column| screen.cell(row, column)));
    assert!(cells().all(|cell| cell.fgcolor() == vt100::Color::Default));
    assert_eq!(
        cells().filter(|cell| cell.inverse()).map(|cell| cell.contents()).collect::<String>(),
        "@"
    );
}
