//! Anyone's terminal: a light background, ASCII, no colour, and no size.

use super::tty::Tty;
use crate::rig::Folder;

const FIGHT: &str = "map = '@.f.s≈'\nplayer.items = ['tonic']
    legend = { s = 'core:skeleton', f = { monster = 'core:skeleton', faction = 'player' }, '≈' = 'deep_water' }";

fn start(variables: &[(&'static str, &'static str)], settings: &str, flags: &str) -> (Folder, Tty) {
    let mut folder = Folder::new();
    folder.variables.extend(variables);
    folder.write("s.toml", FIGHT).write("home/settings.toml", settings);
    let mut tty = Tty::start(&folder, &format!("--scenario s.toml {flags}"));
    tty.settles_on("x exit");
    (folder, tty)
}

/// The lowest contrast of any character on the screen, in a terminal that is black on white.
fn lowest_contrast_on_white(tty: &Tty) -> f32 {
    let luminance = |color, default| match color {
        vt100::Color::Rgb(red, green, blue) => {
            let linear = |value: u8| (f32::from(value) / 255.0).powf(2.2);
            0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
        }
        _ => default,
    };
    let mut lowest = f32::MAX;
    for index in 0..80 * 24 {
        let cell = tty.parser.screen().cell(index / 80, index % 80).unwrap();
        if !cell.contents().trim().is_empty() {
            let contrast =
                (luminance(cell.bgcolor(), 1.0) + 0.05) / (luminance(cell.fgcolor(), 0.0) + 0.05);
            lowest = lowest.min(contrast);
        }
    }
    lowest
}

#[test]
fn everything_can_be_read_on_a_light_background_however_that_is_learnt() {
    let true_color = ("COLORTERM", "truecolor");
    let (_folder, by_variable) = start(&[true_color, ("COLORFGBG", "0;15")], "", "");
    let (_folder, by_setting) = start(&[true_color], "background = 'light'", "");
    let (_folder, mut by_answer) = start(&[true_color], "", "");
    assert!(lowest_contrast_on_white(&by_answer) < 1.5);
    by_answer.press("\x1b]11;rgb:ffff/ffff/ffff\x07").draws();
    for tty in [by_variable, by_setting, by_answer] {
        assert!(lowest_contrast_on_white(&tty) > 3.0, "{}", lowest_contrast_on_white(&tty));
    }
}

#[test]
fn in_ascii_the_map_the_bars_the_frames_and_the_text_all_are() {
    for (_folder, mut tty) in [
        start(&[("LC_ALL", "C")], "", ""),
        start(&[], "ascii = true", ""),
        start(&[], "", "--ascii"),
    ] {
        for (keys, text) in [("", "s}"), ("v", "2-8 damage"), ("v?", "----+")] {
            let screen = tty.press(keys).settles_on(text).screen();
            assert!(screen.is_ascii(), "{screen}");
        }
    }
    start(&[("LC_ALL", "C")], "ascii = false", "").1.sees("s≈");
}

#[test]
fn without_colour_a_friend_is_underlined_and_a_foe_is_not() {
    let (_folder, tty) = start(&[("NO_COLOR", "1")], "", "");
    let rows = tty.rows();
    let row = rows.iter().position(|row| row.contains("@.s.s")).unwrap();
    let column = rows[row].find('@').unwrap();
    let is_underlined = |offset| {
        tty.parser.screen().cell(row as u16, (column + offset) as u16).unwrap().underline()
    };
    assert_eq!([is_underlined(2), is_underlined(4)], [true, false]);
}

#[test]
fn a_terminal_that_reports_no_size_is_taken_for_80_by_24() {
    let (_folder, mut tty) = start(&[], "", "");
    tty.resize(30, 8).sees("too small").report_no_size().sees("x exit");
}

#[test]
fn an_emoji_with_a_variation_selector_leaves_its_neighbour_alone() {
    let folder = Folder::new();
    folder.with_mod("m", "patch.monster.'core:skeleton'.name = \"\\u2620\\ufe0fbones\"");
    Tty::start(folder.write("s.toml", FIGHT), "--scenario s.toml --mod m").sees("\u{2620}bones");
}

#[test]
fn the_days_seed_is_the_same_from_the_title_and_the_flag_and_its_account_is_written() {
    let folder = Folder::new();
    let mut tty = Tty::start(&folder, "");
    tty.sees("The day's seed")
        .press("d")
        .sees("everyone has the seed 20")
        .press("b")
        .sees("Turn 0");
    tty.press(".").sees("Turn 1").press("xx").succeeds();
    Tty::start(&folder, "--game classic --daily").sees("Turn 1").press("xx").succeeds();

    let mut tty = Tty::start(&folder, "--daily");
    tty.sees("lamplighter").press(".\r").click("abandon this run").press("y").sees("A account");
    tty.press("A").sees("The account of this run is in");
    let [account] = &crate::rig::files_in(&folder.path("home/reports"), "txt")[..] else {
        panic!()
    };
    let printed = folder.shiver("replay home/saves/lamp.lamp/0001.journal --account").stdout;
    assert_eq!(std::fs::read_to_string(account).unwrap(), printed);
}

#[test]
fn the_light_around_the_player_is_even_so_that_a_step_redraws_little() {
    let mut folder = Folder::new();
    folder.variables.push(("COLORTERM", "truecolor"));
    let level = "[level.hall]\nmap = '@.......'\nlight = '#ffc878'
        [patch.game.'lamp:lamp']\nlevels = ['hall']";
    folder.with_mod("m", level).write("home/settings.toml", "hints = false");
    let mut tty = Tty::start(&folder, "--mod m --seed 1");
    let rows = tty.sees("Enter begin").press("\r").settles_on("@....").rows();
    let row = rows.iter().position(|row| row.contains("@....")).unwrap();
    let column = rows[row].find('@').unwrap();
    let background =
        |offset| tty.parser.screen().cell(row as u16, (column + offset) as u16).unwrap().bgcolor();
    assert!(matches!(background(1), vt100::Color::Rgb(..)));
    assert_eq!(background(1), background(7));
}
