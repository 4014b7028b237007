//! `shiver arena`.

use crate::rig::Folder;

#[test]
fn the_stronger_side_wins_whichever_it_is() {
    let folder = Folder::new();
    let wins = |bout: &str| {
        let results = folder.json(&format!("arena {} --rounds 20", bout.replace(' ', "␣")));
        assert_eq!([&results["draws"], &results["faults"]], [0, 0], "{bout}");
        [0, 1].map(|side| results["sides"][side]["wins"]["count"].as_u64().unwrap())
    };
    assert_eq!(wins("lamplighter vs skeleton"), [20, 0]);
    assert_eq!(wins("skeleton vs 4 hound + brute"), [0, 20]);
    assert!(wins("3 skeleton vs 3 core:skeleton").iter().all(|&count| count >= 4));
}

#[test]
fn monsters_that_never_fight_draw_and_a_bad_bout_is_explained() {
    let folder = Folder::new();
    assert_eq!(folder.json("arena pedlar␣vs␣gambler --rounds 1")["draws"], 1);
    folder.refuses("arena hound", &["two sides"]);
    folder.refuses("arena hond␣vs␣brute", &["did you mean `lamp:hound`?"]);
    folder.refuses("arena 999␣hound␣vs␣brute", &["limit of 200"]);
    folder.refuses("arena hound␣vs␣brute --watch", &["needs a terminal"]);
}

#[test]
fn a_bare_name_is_the_users_own_if_a_bundled_mod_has_it_too() {
    let folder = Folder::new();
    folder.with_mod(
        "m",
        "monster.ghoul = { glyph = 'g', hp = 900, attack = 90, brain = 'core:hunter' }",
    );
    let report = folder.json("arena ghoul␣vs␣3␣brute --mod m --rounds 2");
    assert_eq!(report["sides"][0]["wins"]["count"], 2, "{report}");
}
