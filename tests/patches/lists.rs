//! `append` and `remove`.

use super::loaded::{BEAST, joined, load, load_error, load_with_warnings};
use crate::rig::assert_has;
use shiver::unstable::content::Content;

fn spawned_monsters(content: &Content) -> Vec<String> {
    let entries = &content.defs.spawns.get("lamp:monsters").unwrap().entries;
    entries.iter().map(|entry| entry.monster.as_ref().unwrap().to_string()).collect()
}

#[test]
fn removing_keeps_the_rest_and_what_other_mods_appended() {
    let more = "patch.spawns.'lamp:monsters'.entries.append = [{ monster = 'lamp:eel' }]
        patch.monster.'lamp:hound'.tags = ['loud', 'swimmer', 'hungry']";
    let fewer = "needs.more = '*'
        patch.spawns.'lamp:monsters'.entries.remove = [{ monster = 'core:skeleton' }]
        patch.monster.'lamp:hound'.tags.remove = ['swimmer']";
    let mut expected = spawned_monsters(&load(&[("more", more)]));
    assert!(expected.iter().filter(|kind| *kind == "core:skeleton").count() > 1);
    expected.retain(|kind| kind != "core:skeleton");

    let content = load(&[("more", more), ("fewer", fewer)]);
    assert_eq!(spawned_monsters(&content), expected);
    assert_eq!(joined(&content.defs.monsters.get("lamp:hound").unwrap().about.tags), "loud hungry");
    // Verifying keeps a recorded definition if one of these mods is missing.
    assert!(content.defs.spawns.get("lamp:monsters").unwrap().about.others.contains("fewer"));
}

#[test]
fn an_entry_must_have_all_the_fields_and_a_range_matches_in_either_form() {
    let content = load(&[(
        "m",
        "patch.spawns.'lamp:monsters'.entries.remove = [{ depth = [1, 1], monster = 'core:skeleton' }]",
    )]);
    assert_eq!(spawned_monsters(&content).len() + 1, spawned_monsters(&load(&[])).len());
}

#[test]
fn a_bare_name_is_that_of_the_mod_that_wrote_it() {
    let data = "item.tonic.glyph = '!'
        [monster.heir]
        extends = 'lamp:lamplighter'
        items = { append = ['tonic', 'lamp:fire_flask'], remove = ['lamp:fire_flask'] }
        behaviours.remove = ['core:mend', 'lamp:fortune']
        [patch.monster.heir]
        items.remove = ['tonic']";
    let content = load(&[("m", data)]);
    let heir = content.defs.monsters.get("m:heir").unwrap();
    assert_eq!(joined(&heir.items), "lamp:tonic lamp:fire_flask");
    assert_eq!(joined(&heir.behaviours), "");
}

#[test]
fn a_list_inside_a_table_can_be_changed() {
    let base = "[vault.den]\nmap = 'sz'
        legend.s = { monster = 'core:skeleton', items = ['lamp:tonic', 'lamp:net'] }
        legend.z = 'core:skeleton'";
    let patch = "[patch.vault.'base:den'.legend]
        s.items.remove = ['lamp:tonic']\nz.items.append = ['lamp:net']";
    let content = load(&[("base", base), ("m", patch)]);
    let legend = &content.defs.vaults.get("base:den").unwrap().legend;
    assert_eq!(legend.len(), 2);
    for entry in legend.values() {
        assert_eq!(joined(entry.monster.as_slice()), "core:skeleton");
        assert_eq!(joined(&entry.items), "lamp:net");
    }
}

#[test]
fn removing_what_is_not_there_is_a_warning_with_a_hint() {
    let spawns = "patch.spawns.'lamp:monsters'.entries.remove";
    let cases = [
        ("patch.monster.'core:skeleton'.tags.remove = ['undaed']".into(), "did you mean `undead`?"),
        ("patch.monster.'lamp:lamplighter'.items.remove = ['tonic']".into(), "`lamp:tonic`?"),
        (format!("{spawns} = [{{ monster = 'lamp:magpei' }}]"), "did you mean `lamp:magpie`?"),
        (format!("{spawns} = [{{ monstr = 'lamp:magpie' }}]"), "did you mean `monster`?"),
        (format!("{spawns} = ['lamp:magpie']"), "give some fields of the entry"),
        (format!("{spawns} = [{{ monster = 'lamp:keeper' }}]"), "leave this out"),
    ];
    for (data, hint) in cases {
        let (content, warnings) = load_with_warnings(&[("m", &data)]);
        assert_has(&warnings, &["has no such entry to remove", "m/mod.toml:3", hint]);
        assert_eq!(spawned_monsters(&content), spawned_monsters(&load(&[])));
    }
}

#[test]
fn a_warning_is_given_once_however_many_heirs_there_are() {
    let data = "monster.a = { extends = 'core:skeleton', template = true, tags.remove = ['x'] }
        monster.b.extends = 'a'\nmonster.c.extends = 'a'";
    assert_eq!(load_with_warnings(&[("m", data)]).0.warnings.len(), 1);
}

#[test]
fn what_an_absent_optional_mod_would_have_added_is_not_missed() {
    let data = "optional.rats = '*'
        patch.spawns.'lamp:monsters'.entries.remove = [{ monster = 'rats:rat' }]";
    assert_eq!(spawned_monsters(&load(&[("m", data)])), spawned_monsters(&load(&[])));
}

#[test]
fn walking_can_be_removed_from_a_monster_that_lists_no_moves() {
    let moves_after = |edit: &str| {
        let data = format!("monster.it = {{ {BEAST} }}\npatch.monster.it.moves = {{ {edit} }}");
        let (content, warnings) = load_with_warnings(&[("m", &data)]);
        (joined(content.defs.monsters.get("m:it").unwrap().moves.as_ref().unwrap()), warnings)
    };
    let (moves, warnings) = moves_after("remove = ['walk'], append = ['core:swim']");
    assert_eq!((&*moves, &*warnings), ("core:swim", ""));

    let (moves, warnings) = moves_after("append = ['core:swim']");
    assert_eq!(moves, "core:swim");
    assert_has(&warnings, &["after this it cannot walk", "append \"walk\" too"]);
}

#[test]
fn a_malformed_edit_is_refused() {
    let cases = [
        ("tags.remove = 'undead'", "write it like `remove = [a, b]`"),
        ("tags.remvoe = ['undead']", "did you mean `remove`?"),
        ("glyph.remove = ['s']", "`glyph` is not a list"),
        ("hp.append = [1]", "`hp` is not a list"),
        ("stats.remove = ['hp']", "`stats` is not a list"),
        ("tagz.remove = ['undead']", "did you mean `tags`?"),
    ];
    for (line, words) in cases {
        let error = load_error(&[("m", &format!("[patch.monster.'core:skeleton']\n{line}"))]);
        assert_has(&error, &["m/mod.toml:4", words]);
    }
}

#[test]
fn a_patch_that_replaces_a_list_loses_an_earlier_edit_with_a_warning() {
    let (_, warnings) = load_with_warnings(&[
        ("a", "patch.monster.'core:skeleton'.tags.remove = ['undead']"),
        ("b", "patch.monster.'core:skeleton'.tags = ['undead']"),
    ]);
    assert_has(&warnings, &["`a` and `b` both patch `tags`", "a/mod.toml:3", "b/mod.toml:3"]);
}
