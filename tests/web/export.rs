//! `replay --html`: what the file holds, and what the command refuses.

use super::CRYPT;
use crate::rig::{Folder, assert_has};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

/// The programme, and then the reels.
fn packets(folder: &Folder) -> Vec<Value> {
    let html = String::from_utf8(folder.read("a.html")).unwrap();
    let text = html.split("type=\"text/plain\">").nth(1).unwrap().split('<').next().unwrap();
    let unpack = |line| {
        let bytes = BASE64_STANDARD.decode(line).unwrap();
        serde_json::from_reader(flate2::read::DeflateDecoder::new(&bytes[..])).unwrap()
    };
    text.lines().map(unpack).collect()
}

fn with_a_fight() -> Folder {
    let folder = Folder::new();
    folder.write("s.toml", CRYPT).json("run s.toml --bot brawler --turns 30 --save a");
    folder
}

#[test]
fn it_holds_every_turn_and_no_path_and_is_the_same_each_time() {
    let folder = with_a_fight();
    let summary = folder.json("replay a --html a.html --turn 4");
    assert_eq!(summary, folder.json("replay a --turn 4"));
    let first = folder.read("a.html");
    let all = packets(&folder);
    let last = folder.json("replay a")["turn"].as_u64().unwrap();
    assert_eq!((&all[0]["length"], &all[0]["start"]), (&json!(last + 1), &json!(4)));
    assert_eq!(all[0]["marks"][0]["words"], "Skeleton #2 died.");
    assert!(!json!(all).to_string().contains(folder.path("").to_str().unwrap()));
    folder.json("replay a --html a.html --turn 4");
    assert_eq!(folder.read("a.html"), first);
}

#[test]
fn an_encounter_is_told_up_to_a_death_in_it() {
    let folder = Folder::new();
    folder.with_mod(
        "m",
        "[encounter.cup]\ntext = 'A cup.'\n[[encounter.cup.options]]\nid = 'drink'\ntext = 'Drink.'
        results = [{ text = 'Poison.', effect = 'hp -= 999', lethal = true }]",
    );
    folder.write("s.toml", "mods = ['m']\nmap = '@'\nencounter = 'm:cup'\nchoices = ['drink']");
    assert_eq!(folder.json("run s.toml --turns 1 --save a")["outcome"], "dead");
    folder.json("replay a --html a.html");
    let all = packets(&folder);
    assert_eq!(
        (&all[0]["marks"][0]["kind"], &all[0]["marks"][0]["at"]),
        (&json!("death"), &json!(1))
    );
    assert_has(&all[1]["stills"].to_string(), &["A cup.", "» Drink.", "Poison."]);
}

#[test]
fn with_verify_it_has_the_changes_that_the_command_reports() {
    let folder = with_a_fight();
    folder.with_mod("m", "patch.monster.'core:skeleton'.brain = 'core:idle'");
    let output = folder.shiver("replay a --verify --mod m --html a.html --json");
    assert_eq!(output.status, 1);
    let changed = serde_json::from_str::<Value>(&output.stdout).unwrap()["changed"].take();
    let marks = packets(&folder)[0]["marks"].take();
    let marks = marks.as_array().unwrap().iter().filter(|mark| mark["kind"] == "change");
    let facts = |change: &Value, when: &str| {
        json!([change[when], change["actor"], change["was"], change["now"]])
    };
    let reported: Vec<_> =
        changed.as_array().unwrap().iter().map(|change| facts(change, "turn")).collect();
    assert!(reported.len() > 2);
    assert_eq!(marks.map(|mark| facts(mark, "at")).collect::<Vec<_>>(), reported);
}

#[test]
fn a_damaged_recording_is_exported_as_far_as_it_goes() {
    let folder = with_a_fight();
    let mut bytes = folder.read("a");
    let near_the_end = bytes.len() - 600;
    bytes[near_the_end] ^= 1;
    folder.write("a", bytes).refuses("replay a --html a.html", &["is damaged", "--turn"]);
    let output = folder.shiver("replay a --html a.html --turn 2");
    assert_has(&output.stderr, &["warning: a is damaged", "Wrote a.html"]);
    assert_eq!(packets(&folder)[0]["notes"], json!(["The recording cannot be read any further."]));
}

#[test]
fn it_never_overwrites_a_recording() {
    let folder = with_a_fight();
    let before = folder.read("a");
    folder.refuses("replay a --html a", &["cannot write to a: it is a recording"]);
    assert_eq!(folder.read("a"), before);
    folder.refuses("replay a --html home", &["cannot write to home: it is not a file"]);
    folder.refuses("replay home --verify --html a.html", &["takes one recording"]);
}

#[test]
fn five_thousand_turns_fit_in_two_megabytes() {
    let folder = Folder::new();
    folder.with_mod("m", "patch.monster.'classic:defender' = { hp = 99999, max_hp = 99999 }");
    folder.json("run --game classic --mod m --bot random --turns 5000 --save a");
    assert_eq!(folder.json("replay a --html a.html")["turn"], 5000);
    assert!(folder.read("a.html").len() < 2_000_000);
}
