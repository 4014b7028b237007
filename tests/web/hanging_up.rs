//! What the server does when its terminal closes.

use super::CRYPT;
use super::served::Served;
use crate::rig::{Folder, assert_has};
use std::process::Command;

/// Starts the server through `wrapper`, plays a turn, and hangs up.
fn hung_up_on(folder: &Folder, wrapper: &[&str]) -> Served {
    let mut command = Command::new(wrapper[0]);
    command.args(&wrapper[1..]).arg(env!("CARGO_BIN_EXE_shiver"));
    folder.write("s.toml", CRYPT);
    let served = Served::start_with(command, folder, "--scenario s.toml --save a");
    served.tab().press("d");
    served.signal("HUP");
    served
}

#[test]
fn it_saves_and_ends() {
    let folder = Folder::new();
    assert_has(&hung_up_on(&folder, &["env", "--default-signal=HUP"]).ends(), &["Turn 1 of seed"]);
}

#[test]
fn under_nohup_it_plays_on() {
    let folder = Folder::new();
    let mut served = hung_up_on(&folder, &["nohup"]);
    assert_eq!(served.tab().press("dd").frame["turn"], 3);
    served.signal("TERM");
    assert_has(&served.ends(), &["Turn 3 of seed"]);
}
