//! Two spellings of one key are one key.

use super::loaded::{BEAST, load, load_error, load_with_warnings, stat};
use crate::rig::assert_has;
use shiver::unstable::content::Scalar;

const MAGIC: &str = "stat.mana = {}\nmovement.climb = {}\nproperty.age.default = 0
    monster.mage = { extends = 'core:skeleton', mana = 1, age = 1 }
    item.wand = { glyph = '/', modifiers.mana = 1, scale.mana = 1 }
    ability.zap.cost.mana = 1
    tile.cliff = { glyph = '^', costs.climb = 100 }
    game.it = { extends = 'core:basic', stats.mana = 1 }";

/// Sets each key that `MAGIC` wrote bare, by its full id.
fn patches_to_magic(value: i32) -> String {
    format!(
        "[patch]
        monster.'magic:mage' = {{ stats.'magic:mana' = {value}, 'magic:age' = {value} }}
        item.'magic:wand' = {{ modifiers.'magic:mana' = {value}, scale.'magic:mana' = {value} }}
        ability.'magic:zap'.cost.'magic:mana' = {value}
        tile.'magic:cliff'.costs.'magic:climb' = {value}
        game.'magic:it'.stats.'magic:mana' = {value}"
    )
}

#[test]
fn a_stat_in_the_stats_table_replaces_one_that_is_a_key_of_its_own() {
    let base = format!("monster.rat = {{ {BEAST} }}\nmonster.mouse = {{ {BEAST} }}");
    let tough = "patch.monster.'base:rat'.stats.hp = 11
        monster.big = { extends = 'base:mouse', stats.hp = 12 }
        monster.bigger = { extends = 'big', hp = 13 }";
    let content = load(&[("base", &base), ("tough", tough)]);
    let kinds = ["base:rat", "base:mouse", "tough:big", "tough:bigger"];
    assert_eq!(kinds.map(|kind| stat(&content, kind, "hp")), [11, 5, 12, 13]);
}

#[test]
fn two_patches_conflict_however_each_spells_the_key() {
    let (content, warnings) = load_with_warnings(&[
        ("a", "patch.monster.'core:skeleton'.hp = 20"),
        ("b", "patch.monster.'core:skeleton'.stats.hp = 30"),
    ]);
    assert_eq!(stat(&content, "core:skeleton", "hp"), 30);
    assert_has(&warnings, &["`a` and `b` both patch `hp`", "a/mod.toml:3", "b/mod.toml:3"]);

    // The mod's own patches use bare names, and the other mod's use full ids.
    let magic = format!("{MAGIC}\n{}", patches_to_magic(200).replace("magic:", ""));
    let (content, _) = load_with_warnings(&[("magic", &magic), ("z", &patches_to_magic(300))]);
    assert_eq!(content.warnings.len(), 7);
    let defs = &content.defs;
    let wand = defs.items.get("magic:wand").unwrap();
    let values = [
        stat(&content, "magic:mage", "magic:mana"),
        wand.modifiers["magic:mana"].0,
        wand.scale["magic:mana"].0,
        defs.abilities.get("magic:zap").unwrap().cost["magic:mana"].0,
        defs.tiles.get("magic:cliff").unwrap().costs["magic:climb"].0,
        defs.games.get("magic:it").unwrap().stats["magic:mana"].0,
    ];
    assert_eq!(values, [300; 6]);
    let properties = &defs.monsters.get("magic:mage").unwrap().about.properties;
    assert_eq!(properties["magic:age"], Scalar::Number(300));
}

#[test]
fn one_bare_name_in_two_mods_is_two_keys() {
    let other = "stat.mana = {}\npatch.monster.'magic:mage'.mana = 7";
    let content = load(&[("magic", MAGIC), ("other", other)]);
    assert_eq!(["magic:mana", "other:mana"].map(|id| stat(&content, "magic:mage", id)), [1, 7]);
}

#[test]
fn a_bare_key_that_the_mod_does_not_declare_still_means_the_inherited_one() {
    let data = "patch.level.'lamp:cellar_1'.tide = 9
        monster.heir = { extends = 'magic:mage', mana = 4 }
        patch.item.'magic:wand'.modifiers.mana = 5";
    let content = load(&[("magic", MAGIC), ("m", data)]);
    let cellar = content.defs.levels.get("lamp:cellar_1").unwrap();
    assert_eq!(cellar.about.properties["lamp:tide"], Scalar::Number(9));
    assert_eq!(stat(&content, "m:heir", "magic:mana"), 4);
    assert_eq!(content.defs.items.get("magic:wand").unwrap().modifiers["magic:mana"].0, 5);
}

#[test]
fn one_table_with_both_spellings_gets_a_warning() {
    let data = format!("monster.it = {{ {BEAST}, stats.hp = 9 }}");
    let (content, warnings) = load_with_warnings(&[("m", &data)]);
    assert_eq!(stat(&content, "m:it", "hp"), 5);
    assert_has(&warnings, &["`hp` of `m:it` is given twice", "this one is lost"]);
}

#[test]
fn a_stat_of_an_absent_optional_mod_is_ignored_in_any_table() {
    let data = "optional.magic = '*'
        item.orb = { glyph = '*', modifiers = { 'magic:mana' = 3, attack = 1 } }";
    let count = |mods: &[(&str, &str)]| load(mods).defs.items.get("m:orb").unwrap().modifiers.len();
    assert_eq!(count(&[("m", data)]), 1);
    assert_eq!(count(&[("m", data), ("magic", MAGIC)]), 2);
}

#[test]
fn a_mods_own_property_or_stat_keeps_a_name_that_is_now_a_key() {
    let data = format!(
        "property.disabled.default = false\nproperty.holds.default = 0\nstat.was = {{}}
        property.size = {{ default = 0, holds = 2 }}
        monster.it = {{ {BEAST}, disabled = true, was = 3 }}
        monster.heir.extends = 'it'\npatch.monster.it.was = 4\nslot.belt.disabled = true"
    );
    let content = load(&[("m", &data)]);
    for kind in ["m:it", "m:heir"] {
        let about = &content.defs.monsters.get(kind).unwrap().about;
        assert_eq!(about.properties["m:disabled"], Scalar::Flag(true));
        assert!(!about.disabled && about.was.is_empty());
        assert_eq!(stat(&content, kind, "m:was"), 4);
    }
    let size = content.defs.properties.get("m:size").unwrap();
    assert_eq!(size.about.properties["m:holds"], Scalar::Number(2));

    let other = ("other", "patch.monster.'core:skeleton'.disabled = true");
    assert!(load(&[("m", &data), other]).defs.monsters.is_disabled("core:skeleton"));
}

#[test]
fn a_patch_cannot_make_or_unmake_a_template() {
    let error = load_error(&[("m", "patch.monster.'core:skeleton'.template = true")]);
    assert_has(&error, &["m/mod.toml:3", "`disabled = true`"]);
    assert_has(&load_error(&[("m", "patch.level.'lamp:forge'.template = false")]), &["`extends`"]);

    let (_, warnings) = load_with_warnings(&[("m", "slot.belt.template = 'true'")]);
    assert_has(&warnings, &["`template` is ignored, since it is a string"]);
}

#[test]
fn a_number_with_no_digits_is_not_said_to_have_too_many() {
    let error_for = |number| load_error(&[("m", &format!("stat.it.max = {number}"))]);
    assert_has(&error_for("0x"), &["a number with no digits"]);
    assert_has(&error_for(&"9".repeat(50)), &["a number with too many digits"]);
}
