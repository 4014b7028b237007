//! Which run a restart goes on with.

use super::served::Served;
use crate::rig::{Folder, assert_has};
use serde_json::json;

/// Starts the server, presses `keys`, and stops it. Returns what it says of the run that was open.
fn visit(folder: &Folder, line: &str, keys: &str) -> String {
    let mut served = Served::start(folder, line);
    served.tab().send(json!({ "key": "Esc" })).press(keys);
    served.interrupt()
}

#[test]
fn a_restart_goes_on_with_the_run_that_was_played_last() {
    let folder = Folder::new();
    visit(&folder, "--game lamp --seed 1", "");
    visit(&folder, "--game classic --seed 2", ".");
    visit(&folder, "--game classic --seed 3 --new", "..");
    assert_has(&visit(&folder, "", ""), &["Turn 2 of seed 3"]);

    // The second of the past runs is opened, and no turn of it is played.
    assert_has(&visit(&folder, "", "Tpbg"), &["Turn 1 of seed 2"]);
    assert_has(&visit(&folder, "", ""), &["Turn 1 of seed 2"]);
    assert_has(&visit(&folder, "--game classic", "T1"), &["of seed 1 "]);
    assert_has(&visit(&folder, "", ""), &["of seed 1 "]);
    assert_has(&visit(&folder, "--game classic", ""), &["Turn 1 of seed 2"]);
}
