//! What the loader makes of `was`.

use super::loaded::{BEAST, joined, load, load_error, load_with_warnings, stat};
use crate::rig::{Stage, assert_has};

fn renamed_wolf() -> String {
    format!("monster.grey = {{ {BEAST}, was = ['wolf', 'dogs:dog'] }}")
}

#[test]
fn an_heir_does_not_inherit_them() {
    let content = load(&[("m", &format!("{}\nmonster.cub.extends = 'grey'", renamed_wolf()))]);
    let was = |kind| joined(&content.defs.monsters.get(kind).unwrap().about.was);
    assert_eq!([was("m:grey"), was("m:cub")], ["m:wolf dogs:dog", ""]);
}

#[test]
fn other_mods_and_scenarios_can_still_use_them() {
    let user = "patch.monster.'m:wolf'.hp = 9\nmonster.cub.extends = 'dogs:dog'
        spawns.pack.entries = [{ monster = 'm:wolf' }, { monster = 'cub' }]
        spawns.lone = { extends = 'pack', entries.remove = [{ monster = 'm:grey' }] }";
    let content = load(&[("m", &renamed_wolf()), ("user", user)]);
    assert_eq!(["m:grey", "user:cub"].map(|kind| stat(&content, kind, "hp")), [9, 9]);
    let first =
        |table| joined(content.defs.spawns.get(table).unwrap().entries[0].monster.as_slice());
    assert_eq!([first("user:pack"), first("user:lone")], ["m:grey", "user:cub"]);

    let stage = Stage::default().with_data("m", &renamed_wolf());
    let run = stage.open("map = '@ab'\nlegend = { a = 'm:wolf', b = 'wolf' }");
    assert_eq!(run.actors_of_kind("m:grey").len(), 2);
}

#[test]
fn the_ids_of_a_renamed_mod_lead_to_it() {
    let renamed = format!("was = ['old']\n{}", renamed_wolf());
    let user = "optional.old = '*'\npatch.monster.'old:wolf'.hp = 9
        monster.cub.extends = 'old:grey'";
    let stage = Stage::default().with_data("m", &renamed).with_data("user", user);
    let content = stage.library().unwrap().content;
    assert_eq!(["m:grey", "user:cub"].map(|kind| stat(&content, kind, "hp")), [9, 9]);
    assert_has(&content.warnings[0].to_string(), &["`old`, which is now called `m`"]);
}

#[test]
fn two_definitions_cannot_claim_one() {
    let other = format!("monster.white = {{ {BEAST}, was = ['m:wolf'] }}");
    let error = load_error(&[("m", &renamed_wolf()), ("n", &other)]);
    assert_has(&error, &["both `m:grey` and `n:white` were", "m/mod.toml:3", "n/mod.toml:3"]);

    // Each table has ids of its own.
    let item = "item.pelt = { glyph = '[', was = ['m:wolf'] }";
    let content = load(&[("m", &renamed_wolf()), ("n", item)]);
    assert_eq!(joined(&content.defs.items.get("n:pelt").unwrap().about.was), "m:wolf");
}

#[test]
fn one_that_is_still_defined_keeps_its_things_with_a_warning() {
    let dogs = format!("monster.dog = {{ {BEAST} }}");
    let (content, warnings) = load_with_warnings(&[("m", &renamed_wolf()), ("dogs", &dogs)]);
    assert_has(&warnings, &["the monster `dogs:dog` is still defined", "m/mod.toml:3"]);
    assert_eq!(joined(&content.defs.monsters.get("m:grey").unwrap().about.was), "m:wolf");
}

#[test]
fn mistakes_are_refused() {
    let cases = [
        ("slot.belt.was = ['old belt']", "this is not an id"),
        ("slot.belt.was = 'sash'", "expected a list"),
        ("patch.slot.'core:hand'.was = ['fist']", "write `was` in the definition itself"),
    ];
    for (data, words) in cases {
        assert_has(&load_error(&[("m", data)]), &["m/mod.toml:3", words]);
    }
}
