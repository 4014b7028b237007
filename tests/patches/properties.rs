//! Properties that hold the id of a definition.

use super::loaded::{load, load_error, load_with_warnings};
use crate::rig::{Stage, assert_has};
use shiver::unstable::content::{Content, Scalar};

fn potion(grants: &str) -> String {
    format!(
        "[item.potion]\nglyph = '!'\nverb = 'drink'\nbehaviours = ['core:draught']
        'core:lasts' = 10\n'core:grants' = '{grants}'\n"
    )
}

fn granted(content: &Content) -> &Scalar {
    &content.defs.items.get("m:potion").unwrap().about.properties["core:grants"]
}

#[test]
fn a_wrong_id_is_refused_with_its_line_and_a_suggestion() {
    let error = load_error(&[("m", &potion("core:hastd"))]);
    assert_has(&error, &["unknown status", "m/mod.toml:8", "did you mean `core:hasted`?"]);

    for (property, table) in
        [("core:spills", "field"), ("core:paves", "tile"), ("lamp:sky", "status")]
    {
        let error = load_error(&[("m", &format!("slot.it.'{property}' = 'core:skeleton'"))]);
        assert_has(&error, &[&format!("unknown {table} `core:skeleton`")]);
    }
}

#[test]
fn a_bare_name_reaches_code_as_the_id_that_it_means() {
    for (written, status) in [("giddy", "m:giddy"), ("hasted", "core:hasted")] {
        let data = format!("status.giddy = {{}}\n{}", potion(written));
        Stage::default().with_data("m", &data).check(&format!(
            "map = '@'\nplayer.items = ['m:potion']\nkeys = 'iau'
            expect = [{{ status = '{status}' }}]"
        ));
    }
}

#[test]
fn a_bare_name_that_both_mods_have_gets_a_warning() {
    let data = format!("status.wet = {{}}\n{}", potion("wet"));
    let (_, warnings) = load_with_warnings(&[("m", &data)]);
    assert_has(&warnings, &["`wet` means `core:wet` here", "`m:wet`"]);
}

#[test]
fn an_empty_string_or_an_id_of_an_absent_optional_mod_means_none() {
    let none = Scalar::Text("".into());
    assert_eq!(*granted(&load(&[("m", &potion(""))])), none);
    let data = format!("optional.lore = '*'\n{}", potion("lore:wise"));
    assert_eq!(*granted(&load(&[("m", &data)])), none);
    let with_lore = load(&[("m", &data), ("lore", "status.wise = {}")]);
    assert_eq!(*granted(&with_lore), Scalar::Text("lore:wise".into()));
}

#[test]
fn the_declaration_is_checked() {
    let content = load(&[(
        "m",
        "item.bone.glyph = '-'\nproperty.drops = { default = 'bone', holds = 'item' }",
    )]);
    let default = &content.defs.properties.get("m:drops").unwrap().default;
    assert_eq!(*default, Scalar::Text("m:bone".into()));

    let cases = [
        ("default = '', holds = 'items'", "did you mean `item`?"),
        ("default = 0, holds = 'item'", "write `default = \"\"` for none"),
        ("default = 'lamp:tonik', holds = 'item'", "did you mean `lamp:tonic`?"),
        ("default = '', holds = true", "expected a string"),
    ];
    for (keys, words) in cases {
        let error = load_error(&[("m", &format!("property.drops = {{ {keys} }}"))]);
        assert_has(&error, &["m/mod.toml:3", words]);
    }
}
