//! `--verify` compares what came of each command, and never passes for want of anything to judge.

use crate::rig::{Folder, Stage, assert_has, files_in, repository};
use serde_json::{Value, json};
use shiver::unstable::disk::Disk;
use shiver::unstable::journal::Recording;
use shiver::unstable::lab::{RunPlan, Scenario};
use shiver::unstable::replay::verify::Verifier;

const GHOUL: &str = "[monster.ghoul]\nglyph = 'g'\nhp = 5\nbrain = 'core:hunter'";

/// A folder in which `fight.journal` has ten turns of the player waiting for a ghoul with `keys`.
pub fn recorded_fight(keys: &str) -> Folder {
    let folder = Folder::new();
    folder.with_mod("crypt", &format!("{GHOUL}\n{keys}"));
    folder.write("room.toml", "map = '@...g'\nlegend.g = 'crypt:ghoul'\nplayer.hp = 500");
    folder.json("run room.toml --mod crypt --turns 10 --save fight.journal");
    folder
}

pub fn change_ghoul(folder: &Folder, keys: &str) {
    folder.with_mod("crypt", &format!("{GHOUL}\n{keys}"));
}

#[track_caller]
fn verified(folder: &Folder, flags: &str) -> (i32, Value) {
    let output = folder.shiver(&format!("replay fight.journal --verify --json {flags}"));
    (output.status, serde_json::from_str(&output.stdout).expect(&output.stderr))
}

#[test]
fn a_changed_attack_is_told_once_in_the_games_words() {
    let folder = recorded_fight("attack = 1\nmiss = 0\ncrit = 0");
    assert_eq!(verified(&folder, "--mod crypt").0, 0);

    change_ghoul(&folder, "attack = 300\nmiss = 0\ncrit = 0");
    let (status, report) = verified(&folder, "--mod crypt");
    assert_eq!((status, &report["changed"]), (1, &json!([])));
    let expected = json!({
        "turn": 4,
        "actor": 1,
        "was": "the ghoul hit you for 1",
        "now": "the ghoul hit you for 300",
    });
    assert_eq!(report["outcomes"][0], expected);
    // Each turn starts from the recorded hit points, so the player never dies of the change.
    assert!(!report["outcomes"].to_string().contains("died"));

    let text = folder.shiver("replay fight.journal --verify --mod crypt").stdout;
    let first_change = "turn 4: the ghoul hit you for 300, was 1
  was: the ghoul hit you for 1
                             ^
  now: the ghoul hit you for 300
                             ^^^
  The same happens on turns 6, 7, 8, 9, 10.";
    assert_has(&text, &[first_change, "0 of 10 decisions changed, and "]);
    assert_eq!(text.matches("was:").count(), 1);

    assert_eq!(verified(&folder, "--mod crypt --only decisions").0, 0);
    let partial = folder.shiver("replay fight.journal --verify --mod crypt --only decisions");
    assert_has(&partial.stdout, &["only decisions were judged"]);
}

#[test]
fn a_new_behaviour_is_found_and_does_not_hide_another_change() {
    let folder = Folder::new();
    let troll = |keys: &str| {
        let data =
            "[monster.troll]\nglyph = 'T'\nhp = 100\nbrain = 'core:hunter'\n'core:mending' = 1";
        folder.with_mod("bridge", &format!("{data}\n{keys}"));
    };
    troll("");
    folder.write("room.toml", "map = '@T'\nlegend.T = 'bridge:troll'\nplayer.hp = 500");
    folder.json("run room.toml --mod bridge --keys dddddddd --save fight.journal");

    troll("behaviours = ['core:mend']\nattack = 9");
    let output = folder.shiver("replay fight.journal --verify --mod bridge");
    assert_eq!(output.status, 1);
    assert_has(&output.stdout, &["the troll #2 healed to", "the troll hit you for 9"]);
}

#[test]
fn a_change_to_how_a_scenario_opens_is_found_unless_the_scenario_overrode_it() {
    let folder = recorded_fight("");
    folder.with_mod("crypt", &GHOUL.replace("hp = 5", "hp = 6"));
    let outcome = &verified(&folder, "--mod crypt").1["outcomes"][0];
    assert_eq!(outcome["turn"], 0);
    assert_has(outcome["now"].as_str().unwrap(), &["the ghoul #2 appeared", "with 6 hp"]);

    let folder = Folder::new();
    change_ghoul(&folder, "");
    folder.write("room.toml", "map = '@g'\nlegend.g = { monster = 'crypt:ghoul', hp = 2 }");
    folder.json("run room.toml --mod crypt --turns 2 --save fight.journal");
    folder.with_mod("crypt", &GHOUL.replace("hp = 5", "hp = 6"));
    assert_eq!(verified(&folder, "--mod crypt").0, 0);
}

#[test]
fn wording_and_looks_are_no_change() {
    let folder = recorded_fight("");
    let renamed = GHOUL.replace("'g'", "'G'");
    folder.with_mod("crypt", &format!("{renamed}\nname = 'Grendel'\ncolor = 'red'"));
    assert_eq!(verified(&folder, "--mod crypt").0, 0);
}

#[test]
fn a_definition_that_has_gone_is_a_change() {
    let folder = recorded_fight("");
    folder.with_mod("crypt", &GHOUL.replace("ghoul", "ghast"));
    let (status, report) = verified(&folder, "--mod crypt");
    assert_eq!(status, 1);
    assert_eq!(report["outcomes"][0]["now"], "no mod defines the monster `crypt:ghoul`");

    folder.with_mod("crypt", &format!("{}\nwas = ['ghoul']", GHOUL.replace("ghoul", "ghast")));
    let text = folder.shiver("replay fight.journal --verify --mod crypt").stdout;
    assert_has(&text, &["is renamed to `crypt:ghast`"]);
}

#[test]
fn a_mod_that_was_not_given_or_not_used_is_no_pass() {
    let folder = recorded_fight("");
    folder.refuses("replay fight.journal --verify", &["`crypt`", "--mod"]);

    folder.with_mod("idle", "monster.unseen = { glyph = 'u', hp = 1, brain = 'core:idle' }");
    let line = "replay fight.journal --verify --mod crypt --mod idle";
    folder.refuses(line, &["nothing could be judged of `idle`"]);

    // A patch is enough, if a compared turn used what it patches.
    folder.with_mod("paint", "patch.monster.'core:player'.color = 'red'");
    assert_eq!(verified(&folder, "--mod crypt --mod paint").0, 0);
    let without_crypt = folder.shiver("replay fight.journal --verify --mod paint");
    assert_has(&without_crypt.stdout, &["not judged: the data of `crypt`"]);
}

#[test]
fn one_turn_says_that_it_is_one_turn() {
    let folder = recorded_fight("");
    change_ghoul(&folder, "reach = 2");
    assert_eq!(verified(&folder, "--mod crypt").0, 1);
    let output = folder.shiver("replay fight.journal --verify --turn 9 --mod crypt");
    assert_eq!(output.status, 0);
    assert_has(&output.stdout, &["only turn 9 was judged"]);
    assert_eq!(verified(&folder, "--mod crypt --turn 9").1["only_turn"], 9);
}

#[test]
fn two_builds_are_compared_with_each_other() {
    let folder = recorded_fight("attack = 1");
    folder.write("old/mod.toml", format!("id = 'crypt'\nversion = '0.1.0'\n{GHOUL}\nattack = 7"));
    change_ghoul(&folder, "attack = 7");
    assert_eq!(verified(&folder, "--mod crypt --against old").0, 0);
    change_ghoul(&folder, "attack = 8");
    let outcome = &verified(&folder, "--mod crypt --against old").1["outcomes"][0];
    assert_has(&outcome.to_string(), &["for 7", "for 8"]);
}

/// Writes `core` as an older version might have been: with other data, and another module.
fn write_older_core(folder: &Folder) {
    for path in files_in(&repository("mods/core"), "toml") {
        let name = path.strip_prefix(repository("mods")).unwrap().display().to_string();
        folder.write(&name, std::fs::read(&path).unwrap());
    }
    let custom_section = [0, 2, 1, b'x'];
    let module = std::fs::read(repository("mods/core/mod.wasm")).unwrap();
    folder.write("core/mod.wasm", [&module[..], &custom_section].concat());
    let older = "patch.monster.skeleton = { attack = 9, speed = 200 }
        patch.monster.player.armour = 3";
    folder.write("core/data/older.toml", older);
}

#[test]
fn an_update_of_a_bundled_mod_fails_no_add_on_and_hides_no_change_to_one() {
    let folder = Folder::new();
    write_older_core(&folder);
    let addon = |skeleton_miss: u32, heir_keys: &str| {
        let patch = format!("patch.monster.'core:skeleton'.miss = {skeleton_miss}");
        let heir = format!("[monster.heir]\nextends = 'core:skeleton'\n{heir_keys}");
        folder.with_mod("addon", &format!("{patch}\n{GHOUL}\n'core:mending' = 1\n{heir}"));
    };
    addon(0, "");
    let legend = "legend = { s = 'core:skeleton', h = 'addon:heir', g = 'addon:ghoul' }";
    folder.write(
        "room.toml",
        format!("map = '''\ns@h..\n.g..s\n....g'''\n{legend}\nplayer.hp = 900"),
    );
    folder.json("run room.toml --mod core --mod addon --keys s....... --save fight.journal");

    let (status, report) = verified(&folder, "--mod addon");
    assert_eq!((status, &report["commands_with_other_rules"]), (0, &json!(0)), "{report}");
    // The update is a real one: the same recording fails when `core` is under test.
    assert_eq!(verified(&folder, "--mod addon --mod repo:mods/core").0, 1);

    addon(90, "");
    assert_eq!(verified(&folder, "--mod addon").0, 1);
    addon(0, "attack = 50");
    assert_eq!(verified(&folder, "--mod addon").0, 1);

    // These two change only what the code of `core` does for the add-on's own monster.
    addon(0, "");
    let manifest = String::from_utf8(folder.read("addon/mod.toml")).unwrap();
    for keys in ["behaviours = ['core:mend']", "reach = 5"] {
        folder.write("addon/mod.toml", manifest.replace("hp = 5", &format!("hp = 5\n{keys}")));
        assert_eq!(verified(&folder, "--mod addon").0, 1, "{keys}");
    }
}

#[test]
fn the_recording_can_stand_in_for_every_mod_in_every_bundled_scenario_and_game() {
    let folder = Folder::new();
    let library = Stage::default().library().unwrap();
    let mut rebuilt = library.clone();
    for info in &mut rebuilt.content.defs.mods {
        info.module = "another".into();
    }
    let mut verifier = Verifier::of(&rebuilt);
    verifier.build.under_test.clear();

    let paths = files_in(&repository("mods/lamp/tests"), "toml");
    let scenarios: Vec<Scenario> = paths.iter().map(|path| Scenario::read(path).unwrap()).collect();
    let mut plans = Vec::new();
    for scenario in &scenarios {
        plans.push(RunPlan { scenario: Some(scenario), ..RunPlan::default() });
    }
    for game in ["lamp", "classic", "gauntlet"] {
        let bot = Some("brawler");
        plans.push(RunPlan { game: Some(game), bot, turns: Some(600), ..RunPlan::default() });
    }

    for (index, plan) in plans.iter().enumerate() {
        let save = folder.path(&index.to_string());
        let mut game = plan.open(&library, None, Some(&save)).unwrap();
        plan.play(&mut game, &library, |_| {}).unwrap();
        let findings = verifier.verify(&mut Recording::open(&Disk, &save, None).unwrap()).unwrap();
        assert!(findings.commands > Some(0));
        assert!(
            !findings.has_changes() && findings.commands_with_other_rules == 0,
            "{:?}: {findings:?}",
            paths.get(index)
        );
    }
}
