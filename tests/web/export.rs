//! `replay --html`: what the file holds, and what the command refuses.

use super::CRYPT;
use crate::rig::{Folder, Stage, assert_has};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use shiver::unstable::disk::Disk;
use shiver::unstable::journal::{Command, Recording};
use shiver::unstable::replay::verify::ChangedOutcome;
use shiver::unstable::web::{HtmlExport, VerifyResults};
use shiver_sdk::{ActorId, Effect};

/// The overview, and then the chunks.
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
    assert_eq!(all[0]["turns"], json!((0..=last).collect::<Vec<_>>()));
    assert_eq!(all[0]["start"], 4);
    assert_eq!(all[0]["marks"][0]["words"], "The skeleton #2 died.");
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
    let marks = all[0]["marks"].as_array().unwrap();
    let marks: Vec<_> = marks.iter().map(|mark| json!([mark["kind"], mark["at"]])).collect();
    assert_eq!(marks, [json!(["encounter", 0]), json!(["death", 1])]);
    let stills = &all[1]["stills"];
    let options = json!([{"text": "Drink.", "unavailable": null, "chosen": true}]);
    assert_eq!(
        stills[0]["encounter"],
        json!({"name": "Cup", "text": "A cup.", "options": options})
    );
    assert_eq!(stills[1]["results"][0]["choice"], "Drink.");
    assert_eq!(stills[1]["results"][0]["text"], "Poison.");
}

#[test]
fn it_opens_on_the_state_that_was_bookmarked_unless_a_turn_is_named() {
    let folder = Folder::new();
    let mut run = Stage::default().saving_to(&folder.path("a")).open(CRYPT);
    run.press(".");
    for gold in [11, 22, 33] {
        let effect = Effect::set_stat(ActorId::PLAYER, "gold".into(), gold);
        run.0.execute(Command::Conjure(effect.into())).unwrap();
        if gold == 22 {
            run.0.bookmark("Rich.").unwrap();
        }
    }
    run.press(".");

    folder.json("replay a --html a.html");
    let all = packets(&folder);
    assert_eq!((&all[0]["turns"], &all[0]["start"]), (&json!([0, 1, 1, 1, 1, 2]), &json!(3)));
    assert_has(&all[1]["stills"][3]["sidebar"].to_string(), &["22"]);
    assert_eq!(all[0]["marks"][1]["words"], "The debug console was used to set your gold to 22.");
    assert_eq!(
        all[0]["marks"][2],
        json!({"at": 3, "kind": "bookmark", "actor": null, "words": "Rich."})
    );
    folder.json("replay a --html a.html --turn 1");
    assert_eq!(packets(&folder)[0]["start"], 1);
}

#[test]
fn changed_outcomes_are_marked_in_order_and_so_are_the_words_that_differ() {
    let folder = with_a_fight();
    let outcome = |turn, was: &str, now: &str| ChangedOutcome {
        turn,
        causes: Vec::new(),
        actor: Some(ActorId(2)),
        was: was.into(),
        now: now.into(),
    };
    let outcomes = [
        outcome(3, "the ghoul #2 hit you for 1", "the ghoul #2 hit you for 100; you died"),
        outcome(2, "the émigré #2 missed you", "the émigré #21 hit you"),
        outcome(4, "", "you died"),
    ];
    let results = VerifyResults { changes: &[], outcomes: &outcomes, verdict: vec!["3.".into()] };
    let export = HtmlExport { themes: &[], start_turn: None, verify_results: Some(results) };
    let mut recording = Recording::open(&Disk, &folder.path("a"), None).unwrap();
    let overview = packets(folder.write("a.html", export.html(&mut recording).html)).remove(0);

    let marks = overview["marks"].as_array().unwrap().iter();
    let marks = marks.filter(|mark| mark["kind"] == "outcome" && mark["actor"] == 2);
    let marks: Vec<_> = marks.map(|mark| json!([mark["at"], mark["was"], mark["now"]])).collect();
    let hit = "the ghoul #2 hit you for ";
    let expected = [
        json!([2, ["the émigré ", "#2 missed", " you"], ["the émigré ", "#21 hit", " you"]]),
        json!([3, [hit, "1", ""], [hit, "100; you died", ""]]),
        json!([4, [""], ["", "you died", ""]]),
    ];
    assert_eq!(marks, expected);
    assert_eq!(overview["notes"], json!(["3."]));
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
    let joined = |pieces: &Value| -> String {
        pieces.as_array().unwrap().iter().map(|piece| piece.as_str().unwrap()).collect()
    };
    let marked: Vec<_> = marks
        .map(|mark| json!([mark["at"], mark["actor"], joined(&mark["was"]), joined(&mark["now"])]))
        .collect();
    let facts =
        |change: &Value| json!([change["turn"], change["actor"], change["was"], change["now"]]);
    let reported: Vec<_> = changed.as_array().unwrap().iter().map(facts).collect();
    assert!(reported.len() > 2);
    assert_eq!(marked, reported);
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
fn it_overwrites_no_file_but_a_page_of_its_own() {
    let folder = with_a_fight();
    folder.with_mod("m", "patch.monster.'core:skeleton'.brain = 'core:idle'");
    folder.json("replay a --html a.html");
    let page = folder.read("a.html");
    folder.write("mine.html", "<!doctype html>\n<title>Shiver</title>\n<p>My own notes.");
    folder.write("quoting.md", [b"This is what it wrote:\n", &page[..]].concat());
    folder.write("picture.png", b"\x89PNG\xff\0");

    for file in ["m/mod.toml", "s.toml", "mine.html", "quoting.md", "picture.png"] {
        let before = folder.read(file);
        for flags in ["", "--json", "--verify --mod m"] {
            let line = format!("replay a --html {file} {flags}");
            folder.refuses(&line, &[file, "it is not a page that Shiver wrote"]);
        }
        assert_eq!(folder.read(file), before);
    }

    // This is the first release's page, without its policy, styles and script.
    let first_release = "<!doctype html>\n<html lang=\"en\">\n<head>\n<title>Shiver</title>\n\
        </head>\n<body>\n<main id=\"replay\">\n</main>\n\
        <script id=\"packets\" type=\"text/plain\">q1YqTk1N</script>";
    for replaceable in [first_release, ""] {
        folder.write("old.html", replaceable).json("replay a --html old.html");
        assert_eq!(folder.read("old.html"), page);
    }
}

#[test]
fn a_link_is_never_replaced() {
    let folder = with_a_fight();
    std::os::unix::fs::symlink("a.html", folder.path("link")).unwrap();
    folder.refuses("replay a --html link", &["it is not a file"]);
    folder.json("replay a --html a.html");
    folder.json("replay a --html link --turn 2");
    assert!(folder.path("link").is_symlink());
    assert_eq!(packets(&folder)[0]["start"], 2);
}

#[test]
fn five_thousand_turns_fit_in_two_megabytes() {
    let folder = Folder::new();
    folder.with_mod("m", "patch.monster.'classic:defender' = { hp = 99999, max_hp = 99999 }");
    folder.json("run --game classic --mod m --bot random --turns 5000 --save a");
    assert_eq!(folder.json("replay a --html a.html")["turn"], 5000);
    assert!(folder.read("a.html").len() < 2_000_000);
}
