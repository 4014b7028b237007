//! What a manifest says about its mod, about other mods and about Shiver.

use crate::rig::{Folder, Stage, assert_has};

/// Loads the mod `m` with `data`, and the mod `dogs`, which was called `hounds`.
fn load_beside_dogs(data: &str) -> Result<(), String> {
    let stage = Stage::default().with_data("dogs", "was = ['hounds']").with_data("m", data);
    stage.library().map(drop).map_err(|error| error.to_string())
}

#[test]
fn these_load() {
    for data in [
        "shiver = '>=0.2'",
        "shiver = '0.1'",
        "conflicts = { cats = '*', dogs = '>=9' }",
        "was = ['old']\nconflicts.old = '*'",
        "needs.hounds = '*'",
    ] {
        assert_eq!(load_beside_dogs(data), Ok(()), "{data}");
    }
}

#[test]
fn these_are_refused_with_their_place() {
    let cases = [
        ("shiver = '<0.2'", "`m` needs Shiver <0.2"),
        ("shiver = 0.2", "not a range of versions"),
        ("shiver = ''", "not a range of versions"),
        ("conflicts.dogs = '*'", "`m` conflicts with `dogs`"),
        ("conflicts.hounds = '*'", "`m` conflicts with `dogs`"),
        ("conflicts.m = '*'", "this mod itself"),
        ("conflicts = ['dogs']", "conflicts = { forest"),
        ("conflicts.'dogs:dog' = '*'", "cannot be a mod's id"),
        ("needs.hounds = '>=9'", "`m` needs `dogs` >=9"),
        ("was = ['m']", "present id"),
        ("was = ['old:m']", "cannot be a mod's id"),
        ("was = 'old'", "a list"),
        ("was = ['dogs']", "both are loaded"),
        ("was = ['lamp']", "both are loaded"),
        ("was = ['old']\nneeds.old = '*'", "this mod itself"),
        ("authors = 'Ada'", "a list"),
        ("licence = 'MIT'", "did you mean `license`?"),
    ];
    for (data, words) in cases {
        assert_has(&load_beside_dogs(data).unwrap_err(), &[words, "m/mod.toml:"]);
    }
}

#[test]
fn a_mod_for_a_later_shiver_is_told_only_that() {
    let folder = Folder::new();
    folder.with_mod("m", "holograms = true\nshiver = '>=99.1'").write("m/data/a.toml", "[warp.it]");
    for line in ["run --mod m", "mod check m", "mod install m"] {
        let output = folder.shiver(line);
        assert_has(&output.stderr, &["`m` needs Shiver >=99.1", "update Shiver"]);
        assert!(output.status != 0 && !output.stderr.contains("unknown"), "{}", output.stderr);
    }
}

#[test]
fn credits_are_listed_and_are_no_part_of_a_run() {
    let folder = Folder::new();
    folder.with_mod("m", "").json("run --mod m --turns 1 --save plain");
    let credits = "authors = ['Ada', 'Bo']\nlicense = 'MIT'\nhomepage = 'https://example.org'";
    folder.with_mod("m", credits).json("run --mod m --turns 1 --save credited");
    assert!(folder.read("plain") == folder.read("credited"));

    folder.json("mod install m");
    let listed = folder.json("mod list");
    let row = listed.as_array().unwrap().last().unwrap();
    assert_eq!(
        [&row["authors"][1], &row["license"], &row["homepage"]],
        ["Bo", "MIT", "https://example.org"]
    );
}
