//! Anyone's keyboard: pastes, the number pad, other alphabets and Control.

use super::in_the_crypt;
use super::tty::Tty;
use crate::rig::Folder;

fn pasted(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

#[test]
fn a_paste_goes_only_into_a_prompt() {
    let folder = Folder::new();
    let mut tty = in_the_crypt(&folder);
    assert!(tty.parser.screen().bracketed_paste());
    tty.press(&pasted("dddd\r...")).sees("is not played").sees("Turn 0");
    tty.press("!")
        .press(&pasted("two\rlines\r"))
        .sees("two lines_")
        .press("\x08\x7f")
        .sees("two lin_");
    assert!(!tty.signal("TERM").succeeds().parser.screen().bracketed_paste());
}

#[test]
fn the_middle_of_the_number_pad_waits() {
    let folder = Folder::new();
    in_the_crypt(&folder).press("\x1b[E").sees("Turn 1").press("\x1bOE5").sees("Turn 3");
}

#[test]
fn a_letter_of_another_alphabet_is_the_key_in_its_place_except_in_a_prompt() {
    let folder = Folder::new();
    let mut tty = in_the_crypt(&folder);
    tty.press("ввф")
        .sees("Turn 3")
        .sees("#.@")
        .press("ш")
        .sees("Inventory")
        .press("ф")
        .sees("drink");
    tty.press("в").sees("Turn 4").press("!вф").sees("вф_");
}

#[test]
fn a_key_with_control_can_be_bound_unless_the_terminal_needs_it() {
    let folder = Folder::new();
    folder.write("home/settings.toml", "keys = { look = 'Ctrl-L', wait = 'ctrl+w' }");
    let mut tty = Tty::start(&folder, "--game classic");
    tty.sees("Ctrl-L look").press("\x17").sees("Turn 1").press("\x0c").sees("go there");

    folder.write("home/settings.toml", "keys.look = 'Ctrl-M'");
    Tty::start(&folder, "").sees("takes `Ctrl-M` for Enter").fails();
}

#[test]
fn control_z_stops_the_program_that_started_it_too() {
    let folder = Folder::new();
    folder.write("start.sh", format!("{} --game classic\necho done", env!("CARGO_BIN_EXE_shiver")));
    let mut tty = Tty::start_program(&folder, "sh".as_ref(), "start.sh");
    tty.sees("Turn 0").press("\x1a").loses("Turn 0");
    let id = tty.id().to_string();
    let state =
        || std::process::Command::new("ps").args(["-o", "stat=", "-p", &id]).output().unwrap();
    let has_stopped = (0..2000).any(|_| state().stdout.starts_with(b"T"));
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -s CONT -- -{id}")])
        .status()
        .unwrap();
    assert!(has_stopped);
    tty.sees("Turn 0").press("xx").succeeds();
}
