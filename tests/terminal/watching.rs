//! `--watch`, the debug console and overlay, and the screen of mods.

use super::tty::Tty;
use super::{CRYPT, in_the_crypt};
use crate::rig::Folder;

#[test]
fn an_edit_is_live_at_once_and_a_broken_one_leaves_the_old_mod_running() {
    let folder = Folder::new();
    let rename = |name: &str| format!("patch.monster.'core:skeleton'.name = '{name}'");
    folder.write("s.toml", CRYPT).with_mod("m", &rename("rattler"));
    let mut tty = Tty::start(&folder, "--watch --mod m --scenario s.toml --save a.journal");
    tty.sees("Turn 0").press("ddd").sees("s rattler");
    folder.with_mod("m", "patch.monster.'core:skeleton'.nme = 1");
    tty.sees("did you mean `name`?").press(" d").sees("Turn 4").sees("s rattler");
    folder.write("m/mod.wasm", b"\0asm\x01\0\0\0\x01\x7f").with_mod("m", &rename("clacker"));
    tty.sees("not valid WebAssembly").press(" ");
    std::fs::remove_file(folder.path("m/mod.wasm")).unwrap();
    folder.write("m/data/more.toml", "patch.monster.'core:skeleton'.brain = 'core:idle'");
    tty.sees("s clacker")
        .sees("#....@.....s.")
        .press("\\")
        .sees("Turn 4 was played again")
        .sees("#....@......s");
    tty.press("xx").succeeds();
    let x = |save: &str| folder.json(&format!("replay {save}"))["actors"][0]["x"].clone();
    assert_eq!([x("a.journal"), x("a-redo.journal")], [11, 12], "the first recording is kept");
}

#[test]
fn the_consoles_commands_are_recorded_and_the_overlay_shows_all() {
    let folder = Folder::new();
    let mut tty = in_the_crypt(&folder);
    tty.press("`spwn hound\r")
        .sees("did you mean `spawn`?")
        .press("`spawn hound 4 1\r")
        .sees("h hound");
    tty.press("`teleport 2 1\r`give cutlass\r`set gold 7\r`reveal\r`start beggar\r")
        .sees("Give a coin")
        .press("2");
    tty.press("~.").sees("fuel: core:skeleton").sees("keeping watch").press("xx").succeeds();
    let replayed = folder.json("replay a --verify");
    assert_eq!(
        [&replayed["turn"], &replayed["player"]["x"], &replayed["player"]["gold"]],
        [1, 2, 7]
    );
    assert_eq!(
        folder.json("run --keys `reveal")["turn"],
        folder.json("run --keys reveal")["turn"],
        "not in a whole game"
    );
}

#[test]
fn the_screen_of_mods_switches_them_and_changes_their_settings() {
    let folder = Folder::new();
    let data = "setting.loud.default = false\nsetting.pace = { default = 5, max = 9 }\nstat.mana.max = 9\nmeter.mana.stat = 'mana'";
    folder.with_mod("magic", data).json("mod install magic");
    folder.write("home/settings.toml", "# Mine.\n[settings]\n'magic:pace' = 4 # Slow.\n");
    let mut tty = Tty::start(&folder, "--game classic");
    tty.sees("Mana")
        .press("M")
        .sees("magic:pace = 4")
        .press("c10\r")
        .sees("out of range")
        .press("Mc7\r")
        .sees("is changed");
    tty.press("Mb").press("M").sees("magic:loud = true").press("a").sees("`magic` is off");
    assert!(!tty.screen().contains("Mana") && folder.json("mod list")[6]["enabled"] == false);
    tty.press("Ma").sees("`magic` is on").sees("Mana");
    let settings = String::from_utf8(folder.read("home/settings.toml")).unwrap();
    assert_eq!(settings, "# Mine.\n[settings]\n\"magic:loud\" = true\n'magic:pace' = 7 # Slow.\n");
}
