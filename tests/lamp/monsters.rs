//! What each monster does, and the answer to it: the scenarios in `mods/lamp/tests`.

use crate::rig::{Folder, Stage, files_in, repository};

#[test]
fn every_scenario_passes() {
    let folder = Folder::new();
    let scenarios = files_in(&repository("mods/lamp/tests"), "toml");
    assert!(!scenarios.is_empty());
    for path in scenarios {
        let name = path.file_name().unwrap().display();
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(text.contains("expect"), "{name} expects nothing, so it cannot fail");

        let output = folder.shiver(&format!("run repo:mods/lamp/tests/{name}"));
        assert!(
            output.status == 0 && !output.stderr.contains("lost its move"),
            "{}",
            output.stderr
        );
    }
}

#[test]
fn every_monster_that_spawns_has_a_scenario_and_one_for_its_counter() {
    let defs = Stage::default().library().unwrap().content.defs;
    let entries = ["lamp:monsters", "lamp:eels"]
        .into_iter()
        .flat_map(|table| &defs.spawns.get(table).unwrap().entries);
    let kinds: std::collections::BTreeSet<&str> = entries
        .flat_map(|entry| entry.monster.iter().chain(&entry.leader))
        .map(|kind| kind.name())
        .collect();
    assert_eq!(kinds.len(), 14);
    for name in kinds
        .into_iter()
        .chain(["keeper"])
        .flat_map(|kind| [kind.to_owned(), format!("{kind}_counter")])
    {
        assert!(repository(&format!("mods/lamp/tests/{name}.toml")).exists(), "{name}");
    }
}

#[test]
fn a_stun_spoils_an_announced_blow() {
    super::check(
        "map = '@B#'\nlegend.B = 'brute'\nkeys = '.pd..'
        expect = [{ at = 1, actor = 'brute', thought = 'about to smash' }, { always = true, hp = 30 }]",
    );
}

#[test]
fn one_who_wades_slowly_still_sees_the_marks_before_the_blow() {
    super::check(
        "map = '@~B'\nlegend = { B = 'brute', '~' = 'shallows' }\nkeys = 'd'\nplayer.speed = 30
        expect = [{ actor = 'brute', thought = 'about to smash' }, { hp = 30 }]",
    );
}

#[test]
fn a_blow_still_falls_on_one_who_is_hasted() {
    super::check(
        "map = '@B'\nlegend.B = 'brute'\nplayer = { statuses = ['hasted'], block = 0 }\nturns = 3
        expect = [{ at = 2, hp = 30 }, { at = 3, hp = 20 }]",
    );
}
