//! Which definition a saved thing belongs to after chains and merges of names.

use super::{manifest, monster};
use crate::rig::{Folder, Stage};
use shiver::unstable::content::{self, ModFiles};
use shiver::unstable::disk::{Disk, bundled_mods};
use shiver::unstable::game::{Library, Request};

/// The bundled mods, and those of these manifests.
fn library(manifests: &[String]) -> Library {
    let mut files = bundled_mods();
    files.retain(|files| &*content::identify(files).unwrap().id == "core");
    files.extend(manifests.iter().map(|text| ModFiles::from_text("mod.toml", text)));
    let mods = Stage::default().library().unwrap().mods;
    Library::new(content::load(files).unwrap(), mods).unwrap()
}

/// A version of the mod `m`, with these monsters and their earlier ids.
fn version(number: u32, monsters: &[(&str, &[&str])]) -> Library {
    let data: String = monsters.iter().map(|(name, was)| monster(name, was)).collect();
    library(&[manifest("m", number, &data)])
}

/// Starts a run with two monsters under `first`. Each later library opens it twice, and must find
/// those kinds awake.
#[track_caller]
fn check(first: &Library, kinds: [&str; 2], steps: &[(&Library, &[&str])]) {
    let folder = Folder::new();
    let save = folder.path("a");
    let scenario = format!("map = '@#12'\nlegend = {{ 1 = {:?}, 2 = {:?} }}", kinds[0], kinds[1]);
    Stage::default().saving_to(&save).open_with(first, &scenario);

    let request = Request { save: Some(&save), ..Request::default() };
    for (number, (library, expected)) in steps.iter().enumerate() {
        let actors = request.open(library, &Disk).unwrap().summary().actors;
        let kinds: Vec<&str> = actors.iter().map(|actor| &*actor.kind).collect();
        assert_eq!(kinds, *expected, "step {number}");

        let saved = folder.read("a");
        request.open(library, &Disk).unwrap();
        assert!(folder.read("a") == saved, "step {number} changed the run twice");
    }
}

#[test]
fn a_chain_of_renames_is_followed_both_ways_though_each_version_names_only_the_last() {
    let first = version(1, &[("a", &[]), ("z", &[])]);
    let second = version(2, &[("b", &["a"]), ("z", &[])]);
    let third = version(3, &[("c", &["b"]), ("z", &[])]);
    let fourth = version(4, &[("c", &[]), ("z", &[])]);
    let [a, b, c]: [&[&str]; 3] = [&["m:a", "m:z"], &["m:b", "m:z"], &["m:c", "m:z"]];
    let steps = [(&second, b), (&third, c), (&fourth, c), (&first, a), (&third, c), (&second, b)];
    check(&first, ["a", "z"], &steps);
    check(&first, ["a", "z"], &[(&third, &["m:z"]), (&second, b), (&third, c), (&first, a)]);
}

#[test]
fn a_new_name_can_be_thought_better_of() {
    let first = version(1, &[("wolf", &[])]);
    let grey = version(2, &[("grey", &["wolf"])]);
    let gray = version(2, &[("gray", &["wolf"])]);
    check(&first, ["wolf"; 2], &[(&grey, &["m:grey"; 2]), (&gray, &["m:gray"; 2])]);
}

#[test]
fn an_id_that_is_still_defined_keeps_its_things() {
    let first = version(1, &[("a", &[]), ("b", &[])]);
    let swapped = version(2, &[("a", &["b"]), ("b", &["a"])]);
    assert_eq!(swapped.content.warnings.len(), 2);
    check(&first, ["a", "b"], &[(&swapped, &["m:a", "m:b"]), (&first, &["m:a", "m:b"])]);
}

#[test]
fn two_definitions_that_are_merged_stay_merged() {
    let first = version(1, &[("a", &[]), ("b", &[])]);
    let merged = version(2, &[("a", &["b"])]);
    check(&first, ["a", "b"], &[(&merged, &["m:a"; 2]), (&first, &["m:a"; 2])]);
}

#[test]
fn mods_that_are_joined_can_be_parted_again() {
    let apart = library(&[
        manifest("cats", 1, &monster("cat", &[])),
        manifest("dogs", 1, &monster("dog", &[])),
    ]);
    let data = format!("was = ['cats', 'dogs']\n{}{}", monster("cat", &[]), monster("dog", &[]));
    let joined = library(&[manifest("pets", 1, &data)]);
    let steps: [(_, &[&str]); 2] =
        [(&joined, &["pets:cat", "pets:dog"]), (&apart, &["cats:cat", "dogs:dog"])];
    check(&apart, ["cat", "dog"], &steps);
}

#[test]
fn a_definition_can_move_to_another_mod_but_is_not_taken_from_one_that_has_it() {
    let old = manifest("m", 1, &monster("a", &[]));
    let heir = manifest("n", 1, &monster("b", &["m:a"]));
    let first = library(std::slice::from_ref(&old));
    let both = library(&[old, heir.clone()]);
    let moved = library(&[manifest("m", 2, ""), heir]);
    check(&first, ["a"; 2], &[(&both, &["m:a"; 2]), (&moved, &["n:b"; 2]), (&first, &["m:a"; 2])]);
    check(&both, ["a", "b"], &[(&first, &["m:a"]), (&both, &["m:a", "n:b"])]);
}

#[test]
fn of_two_levels_that_are_merged_both_are_kept() {
    let folder = Folder::new();
    let stage = |data: &str| {
        let data = format!("game.it.extends = 'core:basic'\nlevel.end.map = '<@>'\n{data}");
        Stage::default().with_data("m", &data).saving_to(&folder.path("a"))
    };
    let first =
        stage("game.it.levels = ['a', 'b', 'end']\nlevel.a.map = '@>'\nlevel.b.map = '<@>'");
    let digest = first.game(Some("it"), None).unwrap().press("d>").world().digest();

    let merged = stage("game.it.levels = ['a', 'end']\nlevel.a = { map = '@>', was = ['b'] }");
    crate::lab::seeking::check_snapshot(merged.resume().world());
    assert_eq!(first.resume().world().digest(), digest);
    assert_eq!(merged.resume().press(">>").0.summary().level, "m:end");
}
