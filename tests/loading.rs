//! Many mods together: order, patches, `extends`, settings, and files as editors save them.

use crate::rig::{Folder, Stage, assert_has};
use shiver::unstable::content::Content;

fn load(mods: &[(&str, &str)]) -> Result<Content, String> {
    let stage = mods.iter().fold(Stage::default(), |stage, (id, data)| stage.with_data(id, data));
    stage.library().map(|library| library.content).map_err(|error| error.to_string())
}

fn order(mods: &[(&str, &str)]) -> String {
    load(mods).unwrap().defs.mods.iter().map(|info| &*info.id).collect::<Vec<_>>().join(" ")
}

fn stat(content: &Content, monster: &str, stat: &str) -> i32 {
    content.defs.monsters.get(monster).unwrap().stats[stat].0
}

#[test]
fn core_is_first_then_each_mod_after_those_it_needs() {
    let mods =
        [("a", "needs.z = '*'"), ("b", "optional = { lamp = '0.1', gone = '1' }"), ("z", "")];
    assert_eq!(order(&mods), "core classic gauntlet lamp b tallow tiles z a");
}

#[test]
fn mods_that_optionally_need_each_other_load_in_a_stable_order() {
    let x = ("x", "optional.y = '*'");
    let y = ("y", "optional.x = '*'");
    assert_eq!(order(&[x, y]), "core classic gauntlet lamp tallow tiles x y");
    assert_eq!(order(&[y, x]), "core classic gauntlet lamp tallow tiles x y");
    assert_eq!(order(&[("x", "needs.y = '*'"), y]), "core classic gauntlet lamp tallow tiles y x");
}

#[test]
fn a_circle_of_hard_needs_is_named_in_full() {
    let mods = [("a", "needs.b = '*'"), ("b", "needs.c = '*'"), ("c", "needs.a = '*'")];
    assert_has(&load(&mods).unwrap_err(), &["a → b → c → a", "c/mod.toml:3"]);
}

#[test]
fn patches_to_different_fields_both_apply() {
    let content = load(&[
        ("a", "[patch.monster.'core:skeleton']\nhp = 20\ntags.append = ['old']"),
        ("b", "[patch.monster.'core:skeleton']\nattack = 9\ntags.append = ['dry']"),
    ])
    .unwrap();
    assert_eq!(
        ["hp", "attack", "exp"].map(|name| stat(&content, "core:skeleton", name)),
        [20, 9, 5]
    );
    let tags = &content.defs.monsters.get("core:skeleton").unwrap().about.tags;
    assert_eq!(*tags, ["undead".into(), "old".into(), "dry".into()]);
    assert!(content.warnings.is_empty());
}

#[test]
fn patches_to_one_field_are_reported_with_both_files_and_the_later_wins() {
    let patch = |hp| format!("[patch.monster.'core:skeleton']\nhp = {hp}");
    let content = load(&[("b", &patch(30)), ("a", &patch(20))]).unwrap();
    assert_eq!(stat(&content, "core:skeleton", "hp"), 30);
    assert_has(&content.warnings[0].to_string(), &["`hp`", "a/mod.toml:4", "b/mod.toml:4"]);
}

#[test]
fn an_heir_follows_patches_to_its_base_and_keeps_its_bases_names() {
    let content = load(&[
        ("a", "monster.knight = { extends = 'core:skeleton', hp = 50 }"),
        ("b", "patch.monster.'core:skeleton' = { hp = 1, attack = 9 }"),
    ])
    .unwrap();
    assert_eq!(["hp", "attack"].map(|name| stat(&content, "a:knight", name)), [50, 9]);
    let knight = content.defs.monsters.get("a:knight").unwrap();
    assert_eq!((&*knight.about.name, &**knight.brain), ("knight", "core:skeleton"));
}

#[test]
fn what_is_meant_for_an_optional_mod_waits_for_it() {
    let user = (
        "user",
        "optional.lore = '*'\npatch.monster.'lore:sage'.hp = 9
        monster.it = { extends = 'core:skeleton', 'lore:age' = 300 }",
    );
    let lore = ("lore", "property.age.default = 0\nmonster.sage.extends = 'core:skeleton'");
    let properties =
        |content: &Content| content.defs.monsters.get("user:it").unwrap().about.properties.len();
    assert_eq!(properties(&load(&[user]).unwrap()), 0);
    let both = load(&[user, lore]).unwrap();
    assert_eq!((properties(&both), stat(&both, "lore:sage", "hp")), (1, 9));
}

#[test]
fn a_setting_is_checked_against_its_type_and_limits() {
    let folder = Folder::new();
    folder.with_mod("m", "setting.pace = { default = 5, min = 1, max = 9 }");
    folder.json("run --mod m --turns 0 --set pace=9");
    folder.refuses("run --mod m --set pace=10", &["pace=10", "1 and 9"]);
    folder.refuses("run --mod m --set pace=fast", &["expected a whole number"]);
    folder.refuses("run --mod m --set pase=1", &["did you mean `m:pace`?"]);
}

#[test]
fn files_from_a_windows_editor_give_the_same_run() {
    let data = "id = 'm'\nversion = '1.0.0'\n[monster.it]\nname = 'bête'\nglyph = 'β'\nhp = 9\nbrain = 'core:hunter'\n";
    let scenario = "turns = 9\nmap = '''\n@..\n..β\n'''\n[legend]\n'β' = 'it'\n";
    let editors: [fn(String) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| {
            format!("\u{feff}{text}")
                .replace('\n', "\r\n")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let folder = Folder::new();
    let runs = editors.map(|save| {
        folder.write("m/mod.toml", save(data.into())).write("s.toml", save(scenario.into()));
        folder.json("run s.toml --mod m")
    });
    assert_has(&runs[0]["messages"].to_string(), &["The bête"]);
    assert!(runs.iter().all(|run| *run == runs[0]));
}
