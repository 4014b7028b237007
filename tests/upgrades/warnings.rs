//! What the player is told when a save is opened with other mods.

use super::{manifest, monster, warnings_of};
use crate::rig::{Folder, Stage, assert_has};
use shiver::unstable::content::Settings;

/// A folder with a save `a`, which has two wolves of the mod `wolves`.
fn with_wolves() -> Folder {
    let folder = Folder::new();
    folder.write("wolves/mod.toml", manifest("wolves", 1, &monster("wolf", &[])));
    folder.write("s.toml", "map = '@#ww'\nlegend.w = 'wolves:wolf'");
    folder.json("run s.toml --mod wolves --turns 1 --save a");
    folder
}

fn printed_on_opening(folder: &Folder, flags: &str) -> String {
    let output = folder.shiver(&format!("run --save a --turns 1 {flags}"));
    assert_eq!(output.status, 0, "{}", output.stderr);
    output.stderr
}

#[test]
fn a_definition_that_has_gone_is_named_with_a_count_and_was_brings_its_things_back() {
    let folder = with_wolves();
    folder.write("wolves/mod.toml", manifest("wolves", 2, &monster("grey_wolf", &[])));
    let told = ["`wolves` no longer defines `wolf`", "2 things lie dormant: wolf (2)", "was = ["];
    assert_has(&printed_on_opening(&folder, "--mod wolves"), &told);
    assert_has(&printed_on_opening(&folder, "--mod wolves"), &told);
    let summary = folder.json("replay a");
    assert_eq!(summary["messages"], serde_json::json!(["2 things lie dormant: wolf (2)."]));
    assert_eq!(summary["actors"], serde_json::json!([]));

    folder.write("wolves/mod.toml", manifest("wolves", 2, &monster("grey_wolf", &["wolf"])));
    assert_eq!(printed_on_opening(&folder, "--mod wolves"), "");
    assert_eq!(folder.json("replay a")["actors"][1]["kind"], "wolves:grey_wolf");
}

#[test]
fn each_difference_in_the_mods_is_listed_once() {
    let folder = with_wolves();
    assert_eq!(printed_on_opening(&folder, "--mod wolves"), "");
    let check = |flags: &str, expected: &str| {
        assert_has(&printed_on_opening(&folder, flags), &[expected]);
        assert_eq!(printed_on_opening(&folder, flags), "", "the second time");
    };
    folder.write("wolves/mod.toml", manifest("wolves", 2, &monster("wolf", &[])));
    folder.write("extra/mod.toml", manifest("extra", 1, ""));
    check("--mod wolves --mod extra", "`extra` 1.0.0 is added, `wolves` went from 1.0.0 to 2.0.0");
    check("--mod wolves", "the mod `extra` is not loaded");
    check("--mod wolves --mod extra", "`extra` is back");
    let data = format!("was = ['wolves']\n{}", monster("wolf", &[]));
    folder.write("dogs/mod.toml", manifest("dogs", 3, &data));
    check("--mod dogs --mod extra", "`wolves` 2.0.0 is now `dogs` 3.0.0");
}

#[test]
fn a_newer_shivers_own_mods_are_not_mentioned() {
    let folder = Folder::new();
    folder.write("old/mod.toml", "id = 'gauntlet'\nversion = '0.0.1'");
    folder.json("run --mod old --game classic --turns 1 --save a");
    assert_eq!(printed_on_opening(&folder, ""), "");
    assert_has(&printed_on_opening(&folder, "--mod old"), &["`gauntlet` went from", "to 0.0.1"]);
}

#[test]
fn things_are_counted_on_every_level_and_named_once_during_play() {
    let folder = Folder::new();
    let tower = "game.it = { extends = 'core:basic', levels = ['a', 'b'] }
        level.a.map = '@>'\nlevel.b.map = '<@'";
    let data = format!(
        "needs.tower = '*'\n{}item.charm = {{ glyph = '(', name = 'lucky charm' }}
        patch.level.'tower:a' = {{ map = '@>#ww!', legend = {{ w = 'wolf', '!' = 'charm' }} }}
        patch.level.'tower:b' = {{ map = '<@#w', legend.w = 'wolf' }}",
        monster("wolf", &[])
    );
    let without = Stage::default().with_data("tower", tower).saving_to(&folder.path("a"));
    let mut run = without.clone().with_data("wolves", &data).game(Some("it"), None).unwrap();
    run.press("d>");

    let library = without.library().unwrap();
    run.0.swap_mods(&library, &Settings::new()).unwrap();
    let told = "the mod `wolves` is not loaded, so 4 things lie dormant: wolf (3), lucky charm (1)";
    assert_has(&warnings_of(&run), &[told]);
    run.0.swap_mods(&library, &Settings::new()).unwrap();
    assert_eq!(warnings_of(&run), "");
    drop(run);
    assert_has(&warnings_of(&without.resume()), &[told]);
}
