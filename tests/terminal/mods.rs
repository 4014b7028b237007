//! What the screens say of mods, and of the keys and settings of mods that have gone or changed.

use super::tty::Tty;
use crate::rig::{Folder, Stage, assert_has};

const SNACK: &str = "ability.eat = {}\ncommand.eat = { name = 'have a snack', ability = 'eat' }
    setting.size = { default = 2, max = 3 }";
const PAGE_DOWN: &str = "\x1b[6~";

fn put<'a>(folder: &'a Folder, id: &str, data: &str) -> &'a Folder {
    let manifest = format!("id = '{id}'\nversion = '1.0.0'\n{data}");
    folder.write(&format!("home/mods/{id}/mod.toml"), manifest)
}

/// All that the program says on standard error as it starts and stops.
fn said_at_start(folder: &Folder, line: &str) -> String {
    let mut served = crate::web::served::Served::start(folder, line);
    served.tab();
    served.interrupt()
}

#[test]
fn the_title_screen_and_a_resumed_run_say_which_mod_is_left_out_and_why() {
    let folder = Folder::new();
    put(&folder, "rats", "needs.cheese = '*'");
    let mut tty = Tty::start(&folder, "");
    tty.sees("Past runs").sees("`rats` 1.0.0 is left out: `rats` needs `cheese`");
    tty.press("1").sees("lamplighter").press(".").sees("Turn 1").press("xx").succeeds();

    let mut tty = Tty::start(&folder, "");
    tty.sees("Turn 1").sees("`rats` 1.0.0 is left out").press(".").sees("Turn 2");
    tty.press("M").sees("[x] rats 1.0.0: left out").sees("which is not installed");
    assert_has(&said_at_start(&folder, "--game classic"), &["`rats` 1.0.0 is left out"]);
}

#[test]
fn a_mod_that_loads_but_keeps_a_game_from_starting_is_left_out() {
    let script = "local broken = shiver.generator('broken')
        function broken:on_generate_level(plan) error('no floor today') end";
    let spoilers = [
        ("patch.level.'lamp:island'.generator = 'broken'", "`lamp:island` cannot be made"),
        ("patch.level.'lamp:island' = { width = 3, height = 3 }", "`lamp:island` cannot be made"),
    ];
    for (patch, reason) in spoilers {
        let folder = Folder::new();
        put(&folder, "spoiler", patch).write("home/mods/spoiler/scripts/main.lua", script);
        put(&folder, "follower", "needs.spoiler = '*'");
        put(&folder, "sound", SNACK);

        let mut tty = Tty::start(&folder, "");
        tty.sees("Past runs").press("1").sees("`spoiler` 1.0.0 is left out").sees(reason);
        tty.press(" .").sees("Turn 1").press("M").sees("[x] follower 1.0.0: left out");
        assert!(!tty.sees("[x] sound 1.0.0").screen().contains("sound 1.0.0: left out"));

        let mut tty = Tty::start(&folder, "--new --seed 1");
        tty.sees("`spoiler` 1.0.0 is left out").press(" .").sees("Turn 1");
        // It does no harm to another game.
        let mut tty = Tty::start(&folder, "--game classic");
        assert!(!tty.sees("Turn 0").screen().contains("left out"));
    }
}

#[test]
fn a_mod_that_keeps_a_saved_run_from_going_on_is_left_out() {
    let folder = Folder::new();
    Tty::start(&folder, "--game classic").sees("Turn 0").press(".xx").succeeds();
    // This takes the place of the bundled mod, and has no game.
    put(&folder, "classic", "");
    let save = "--save home/saves/classic.classic/0001.journal";
    Tty::start(&folder, save).sees("`classic` 1.0.0 is left out").press(" .").sees("Turn 2");
}

#[test]
fn an_installed_game_that_cannot_start_says_why() {
    let folder = Folder::new();
    put(
        &folder,
        "own",
        "default_game = 'own'\ngame.own = { extends = 'core:basic', levels = ['pit'] }
        level.pit = { generator = 'lamp:island', width = 3, height = 3, fill = 'core:wall' }",
    );
    for line in ["--game own", "--seed 1"] {
        Tty::start(&folder, line).sees("the game `own:own` cannot start").fails();
    }
}

#[test]
fn any_number_of_warnings_can_be_read() {
    let folder = Folder::new();
    for number in 10..25 {
        put(&folder, &format!("m{number}"), &format!("needs.gone{number} = '*'"));
    }
    let mut tty = Tty::start(&folder, "");
    tty.sees("Exit").sees("Press ! to read all").press("!").sees("Warnings, 1 to 21");
    tty.press(&PAGE_DOWN.repeat(5)).sees("gone24").press("\rx").succeeds();

    let mut tty = Tty::start(&folder, "--game classic");
    tty.sees("Warnings, 1 to 21").press("\x1b[B").sees("Warnings, 2 to 22");
    tty.press(&PAGE_DOWN.repeat(5)).sees("gone24");
    tty.press(".").sees("Turn 1").press("M").press("\x1b[A").sees("Warnings (15)");
    tty.press("\r").sees("Warnings, 1 to 21");
}

#[test]
fn a_named_mod_wins_over_the_installed_ones_unless_it_is_broken() {
    let folder = Folder::new();
    put(&folder, "dogs", "");
    put(&folder, "base", "");
    folder.with_mod("cats", "needs.base = '*'\nconflicts.dogs = '*'");
    let said = said_at_start(&folder, "--mod cats");
    assert_has(&said, &["`dogs` 1.0.0 is left out: `cats` conflicts with `dogs`"]);
    assert!(!said.contains("`base`"), "{said}");

    put(&folder, "base", "oops = 1");
    folder.refuses("serve --mod cats", &["`cats` needs `base`", "`base` 1.0.0 is left out"]);
    folder.with_mod("cats", "oops = 1").refuses("serve --mod cats", &["unknown field `oops`"]);
}

#[test]
fn a_cloned_mod_is_not_built_unasked() {
    let folder = Folder::new();
    put(&folder, "clone", "").write("home/mods/clone/code/monster.c", "");
    assert_has(&said_at_start(&folder, ""), &["never been built", "shiver mod build"]);
    assert!(!folder.path("home/mods/clone/mod.wasm").exists());
}

#[test]
fn a_key_waits_for_its_mod_to_be_switched_on_again() {
    let folder = Folder::new();
    put(&folder, "snack", SNACK).write("home/mods/snack.disabled", "");
    folder.write("home/settings.toml", "keys.eat = 'F'\nsettings.'snack:size' = 3");
    assert!(!said_at_start(&folder, "").contains("warning"));

    let mut tty = Tty::start(&folder, "--game classic");
    tty.sees("Turn 0").press("M").sees("[ ] snack 1.0.0: off").press("a").sees("`snack` is on");
    tty.press("?").sees("F  have a snack").press(" M").sees("snack:size = 3");
    tty.press("a").sees("`snack` is off").press("M").sees("[ ] snack 1.0.0: off");
    assert!(!tty.settles_on("gauntlet 0.").screen().contains(": missing"));
}

#[test]
fn keys_and_settings_that_fit_no_mod_are_reported_and_kept() {
    let folder = Folder::new();
    let settings = "[keys]\nexplor = 'F'\n'gone:sing' = 'G'\nlook = 'V'\neat = 'V'
        [settings]\n'snack:size' = 9\n'snack:colour' = 1\n'snak:size' = 1\ntick = 'fast'";
    put(&folder, "snack", SNACK).write("home/settings.toml", settings);
    let parts = [
        "did you mean `explore`?",
        "`gone:sing` in your settings has no effect",
        "`V` is already given to `look`",
        "9 is out of range",
        "unknown setting `snack:colour`",
        "unknown setting `snak:size`",
        "expected a whole number",
    ];
    assert_has(&said_at_start(&folder, "--game classic"), &parts);
    assert_eq!(folder.read("home/settings.toml"), settings.as_bytes());
}

#[test]
fn keys_and_settings_follow_a_renamed_mod() {
    let folder = Folder::new();
    put(&folder, "meal", &format!("was = ['snack']\n{SNACK}"));
    folder.write("home/settings.toml", "keys.'snack:eat' = 'F'\nsettings.'snack:size' = 3");
    let mut tty = Tty::start(&folder, "--game classic");
    tty.sees("Turn 0").press("?").sees("F  have a snack").press(" M").sees("meal:size = 3");
}

#[test]
fn a_setting_is_written_through_a_link_and_outlasts_its_flag() {
    let folder = Folder::new();
    put(&folder, "snack", SNACK).write("dotfiles/shiver.toml", "settings = { tick = 500 }");
    put(&folder, "z", "");
    std::os::unix::fs::symlink("../dotfiles/shiver.toml", folder.path("home/settings.toml"))
        .unwrap();
    let mut tty = Tty::start(&folder, "--game classic --set size=1");
    tty.sees("Turn 0").press("Mc3\r").sees("is changed").press("Mb").sees("`z` is off");
    tty.press("M").sees("snack:size = 3");
    assert!(folder.path("home/settings.toml").is_symlink());
    assert_eq!(
        folder.read("dotfiles/shiver.toml"),
        b"settings = { \"snack:size\" = 3, tick = 500 }"
    );
}

#[test]
fn the_screen_of_mods_describes_each_and_has_only_this_games_settings() {
    let folder = Folder::new();
    let about = "description = 'Small and many.'\nneeds.lamp = '*'\nauthors = ['Ada', 'Bo']
        license = 'MIT'\nhomepage = 'example.org'";
    put(&folder, "rats", about);
    let mut tty = Tty::start(&folder, "--game classic");
    tty.sees("Turn 0");
    put(&folder, "later", "");
    let screen = tty.press("M").settles_on("classic 0.").screen();
    let parts = [
        "[x] later 1.0.0: changed, and needs a restart",
        "[x] rats 1.0.0: on",
        "Small and many.",
        "Needs lamp *",
        "By Ada, Bo. Licence: MIT. example.org",
    ];
    assert_has(&screen, &parts);
    assert!(!screen.contains("tick"), "{screen}");
    Tty::start(&folder, "--game gauntlet").sees("HERO").press("M").sees("gauntlet:tick = 1500");
}

#[test]
fn a_script_still_finds_every_setting_under_its_letter() {
    // `a` opens the prompt of the gauntlet's setting, which takes the first two dots.
    let mut run = Stage::default().open("map = '@.'");
    assert_eq!(run.press("Ma..\n.").0.summary().turn, 1);
}
