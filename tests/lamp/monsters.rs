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
fn every_foe_has_a_scenario_and_one_for_its_counter() {
    let defs = Stage::default().library().unwrap().content.defs;
    let is_foe = |tags: &[shiver_sdk::Id]| tags.iter().any(|tag| &**tag == "foe");
    let foes =
        defs.monsters.iter().filter(|(id, def)| id.owner() == "lamp" && is_foe(&def.about.tags));
    let mut names: Vec<&str> = foes.map(|(id, _)| id.name()).collect();
    // These two appear in the scenarios of those who make them.
    names.retain(|name| !["risen", "drowned_keeper"].contains(name));
    assert!(names.len() >= 28, "{names:?}");
    for name in names.into_iter().flat_map(|kind| [kind.to_owned(), format!("{kind}_counter")]) {
        assert!(repository(&format!("mods/lamp/tests/{name}.toml")).exists(), "{name}");
    }
}

#[test]
fn no_monster_strikes_a_critical_blow() {
    super::check(
        "map = '@s'\nlegend.s = 'core:skeleton'\nplayer.hp = 9999\nturns = 200
        expect = [{ message = 'hits you' }, { never = true, message = 'critically' }]",
    );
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
