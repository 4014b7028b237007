//! What `mod test` offers a mod's CI.

use super::outcomes::{change_ghoul, recorded_fight};
use crate::rig::{Folder, assert_has};
use serde_json::json;

/// The mod `crypt`, with a recorded fight and a scenario as its tests.
fn tested_crypt() -> Folder {
    let folder = recorded_fight("attack = 1");
    folder.write("crypt/tests/fight.journal", folder.read("fight.journal"));
    folder.write("crypt/tests/alive.toml", "map = '@'\nturns = 1\nexpect = [{ hp = 30 }]");
    folder
}

#[test]
fn a_changed_recording_fails_until_it_is_blessed() {
    let folder = tested_crypt();
    let golden = folder.read("crypt/tests/fight.journal");
    assert_eq!(folder.json("mod test crypt --bless")["passed"], 2);
    assert_eq!(folder.read("crypt/tests/fight.journal"), golden, "an unchanged one is left alone");

    change_ghoul(&folder, "attack = 20");
    let failing = folder.shiver("mod test crypt");
    assert_eq!(failing.status, 1);
    assert_has(&failing.stdout, &["the ghoul hit you for 20, was 1", "--bless"]);
    assert_eq!(folder.json("mod test crypt --only decisions")["passed"], 2);

    assert_eq!(folder.json("mod test crypt --bless")["tests"][1]["blessed"], true);
    assert_eq!(folder.json("mod test crypt")["passed"], 2);
    let played = folder.json("run room.toml --mod crypt --turns 10");
    assert_eq!(folder.json("replay crypt/tests/fight.journal")["digest"], played["digest"]);

    change_ghoul(&folder, "attack = 500");
    assert_has(
        &folder.shiver("mod test crypt --bless").stdout,
        &["with only", "of its 10 commands"],
    );
}

#[test]
fn a_whole_game_is_blessed_but_not_without_its_other_mods() {
    let folder = Folder::new();
    let hero =
        |hp: u32| folder.with_mod("hero", &format!("patch.monster.'classic:defender'.hp = {hp}"));
    hero(50).with_mod("other", "");
    let play = "run --game classic --seed 3 --bot random --turns 30 --mod hero --mod other";
    folder.json(&format!("{play} --save hero/tests/run.journal"));
    let golden = folder.read("hero/tests/run.journal");

    hero(60);
    let refused = folder.shiver("mod test hero --bless");
    assert_has(&refused.stdout, &["cannot be recorded again without `other`"]);
    assert_eq!((refused.status, folder.read("hero/tests/run.journal")), (1, golden));

    folder.json("mod test hero --bless --mod other");
    assert_eq!(folder.json("replay hero/tests/run.journal")["digest"], folder.json(play)["digest"]);
}

#[test]
fn a_filter_picks_tests_by_name_and_must_match_one() {
    let folder = tested_crypt();
    let report = folder.json("mod test crypt --filter fig");
    assert_eq!((&report["passed"], &report["filtered_out"]), (&json!(1), &json!(1)));
    assert_eq!(report["tests"][0]["name"], "fight.journal");
    folder.refuses("mod test crypt --filter wolf", &["no test has `wolf`"]);
}

#[test]
fn junit_holds_each_test_as_text_and_replaces_only_its_own_kind() {
    let folder = tested_crypt();
    let failing = "map = '@'\nturns = 1\nexpect = [{ message = '</failure>&' }]";
    folder.write("crypt/tests/odd.toml", failing);
    for _ in 0..2 {
        assert_eq!(folder.shiver("mod test crypt --junit out.xml").status, 1);
    }
    let xml = String::from_utf8(folder.read("out.xml")).unwrap();
    assert_has(
        &xml,
        &[r#"tests="3""#, r#"failures="1""#, r#"name="odd.toml""#, "&lt;/failure&gt;&amp;"],
    );
    assert_eq!(xml.matches("</failure>").count(), 1);

    for name in ["crypt/mod.toml", "fight.journal", "crypt"] {
        folder.refuses(&format!("mod test crypt --junit {name}"), &["is not a report"]);
    }
    assert_eq!(folder.json("mod test crypt --filter fight")["passed"], 1);
}

#[test]
fn it_closes_with_what_no_test_reached() {
    let folder = tested_crypt();
    change_ghoul(
        &folder,
        "[monster.ghast]
        extends = 'ghoul'
        [encounter.door]
        text = 'A door.'
        options = [
            { id = 'knock', text = 'Knock.', results = [{ text = 'Well?', next = 'voice' }] },
            { id = 'leave', text = 'Leave.' },
        ]
        steps.voice = { text = 'A voice.', options = [{ id = 'leave', text = 'Run.' }] }",
    );
    let knocking = "map = '@'\nencounter = 'crypt:door'\nchoices = ['knock', 'leave']";
    folder
        .write("crypt/tests/door.toml", format!("{knocking}\nexpect = [{{ message = 'Well?' }}]"));
    let expected = json!({
        "parts": [],
        "monsters": ["crypt:ghast"],
        "options": [{ "encounter": "crypt:door", "step": "start", "option": "leave" }],
    });
    assert_eq!(folder.json("mod test crypt")["not_reached"], expected);
    let closing = "No test reached:\n  monsters: crypt:ghast\n  options: crypt:door [start/leave]";
    assert!(folder.shiver("mod test crypt").stdout.trim_end().ends_with(closing));

    let parts = &folder.json("mod test repo:mods/lamp --filter hound")["not_reached"]["parts"];
    let parts = parts.as_array().unwrap();
    assert!(parts.contains(&json!("lamp:keeper")) && !parts.contains(&json!("lamp:hound")));
}

#[test]
fn what_checks_nothing_fails_or_says_so() {
    let folder = Folder::new();
    folder.with_mod("empty", "");
    assert_has(&folder.shiver("mod test empty").stderr, &["has no tests"]);

    folder.write("empty/tests/stroll.toml", "map = '@'\nturns = 1");
    assert_has(&folder.shiver("mod test empty").stdout, &["no expectation that could fail"]);

    folder.json("run --game classic --turns 3 --save empty/tests/other.journal");
    let unused = folder.shiver("mod test empty");
    assert_eq!(unused.status, 1);
    assert_has(&unused.stdout, &["nothing could be judged of `empty`"]);
}

#[test]
#[cfg(unix)]
fn a_link_to_a_recording_that_is_gone_fails() {
    let folder = tested_crypt();
    std::os::unix::fs::symlink("gone", folder.path("crypt/tests/linked.journal")).unwrap();
    assert_has(&folder.shiver("mod test crypt").stdout, &["test linked.journal ... FAILED"]);
}
