//! A mistake in a mod or a scenario is shown with its file, its line and a hint.

use crate::rig::Folder;

const WOLF: &str = "[monster.wolf]\nglyph = 'w'\nhp = 8\nbrain = 'core:hunter'\n";

#[test]
fn an_error_underlines_the_mistake() {
    let folder = Folder::new();
    let output = folder.with_mod("wolves", &format!("{WOLF}sigth = 8")).shiver("run --mod wolves");
    let expected = "\
error: unknown field `sigth`
 --> wolves/mod.toml:7:1
  |
7 | sigth = 8
  | ^^^^^ did you mean `sight`?
";
    assert_eq!((output.status, &*output.stderr.replace('\\', "/")), (2, expected));
}

#[test]
fn mistakes_in_a_mod() {
    let wolf = |old: &str, new: &str| WOLF.replace(old, new);
    let cases = [
        (wolf("hp = 8\n", ""), 3, "missing field `hp`", "add `hp = …`"),
        (wolf("8", "'8'"), 5, "expected a whole number", "without quotes"),
        (wolf("8", "0"), 5, "out of range for `hp`", "the limits are 1 and"),
        (wolf("8", "8.5"), 5, "found a fraction", "write it like `8`"),
        (wolf("'w'", "'狼'"), 4, "is not a glyph", "one column wide"),
        (wolf("'w'", "“w”"), 4, "error", "straight quotes"),
        (wolf("hunter", "huntr"), 6, "unknown brain", "did you mean `core:hunter`?"),
        (wolf("core:hunter", "wolf"), 6, "unknown brain `m:wolf`", "has no mod.wasm"),
        (wolf("monster", "monstr"), 3, "unknown field `monstr`", "did you mean `monster`?"),
        (format!("{WOLF}color = 'gren'"), 7, "unknown colour", "did you mean `green`?"),
        (format!("{WOLF}sight = 1025"), 7, "out of range for `sight`", "0 and 1024"),
        (format!("{WOLF}items = ['lamp:tonik']"), 7, "unknown item", "did you mean `lamp:tonic`?"),
        (format!("{WOLF}hp = 9"), 7, "duplicate", "once"),
        (format!("{WOLF}extends = 'wolf'"), 7, "m:wolf → m:wolf", "extend something else"),
        ("[patch.monster.'core:skelton']".into(), 3, "unknown monster", "`core:skeleton`?"),
        ("[patch.monster.'core:skeleton']\nhq = 1".into(), 4, "unknown field", "`hp`?"),
        ("needs = { forest = '^1.2' }".into(), 3, "needs `forest` ^1.2", "--mod"),
        ("needs = { lamp = '^9' }".into(), 3, "but 0.1.1 is loaded", "widen this range"),
    ];
    let folder = Folder::new();
    for (data, line, message, hint) in cases {
        let place = format!("mod.toml:{line}:");
        folder.with_mod("m", &data).refuses("run --mod m", &[&place, message, hint]);
    }
}

#[test]
fn mistakes_in_several_files_are_shown_at_once() {
    let folder = Folder::new();
    folder.with_mod("m", &format!("{WOLF}atack = 1"));
    folder.write("m/data/things.toml", "[item.bone]\nglyph = '-'\nslott = 'core:hand'");
    folder.refuses("run --mod m", &["mod.toml:7", "`attack`?", "things.toml:3", "`slot`?"]);
}

#[test]
fn mistakes_in_a_scenario() {
    let cases = [
        ("map = '''\n@..\n.x.'''", 3, "`x` is not in the legend", "add `\"x\" = "),
        ("map = '''\n@..\n..'''", 3, "2 cells wide", "every row as wide"),
        ("map = '...'", 1, "no player", "draw an `@`"),
        ("map = '@@'", 1, "a second `@`", "one player"),
        ("turns = 1", 1, "needs a `map`", "add `map"),
        ("map = '@'\nsead = 1", 2, "unknown field `sead`", "did you mean `seed`?"),
        ("map = '@'\nseed = -1", 2, "a seed is a whole number", "change this value"),
        ("map = '@'\ngame = 'lump'", 2, "unknown game", "did you mean `lamp:lamp`?"),
        ("map = '@s'\n[legend]\ns = 'core:skelton'", 3, "unknown monster", "`core:skeleton`?"),
        ("map = '@'\n[player]\nsigth = 3", 3, "unknown field", "did you mean `sight`?"),
        ("map = '@'\n[[expect]]\nhpp = 3", 3, "unknown field", "did you mean `hp`?"),
        ("map = '@'\n[[expect]]\nat = 3", 2, "expects nothing", "add a condition"),
    ];
    let folder = Folder::new();
    for (text, line, message, hint) in cases {
        let place = format!("s.toml:{line}:");
        folder.write("s.toml", text).refuses("run s.toml --save a", &[&place, message, hint]);
        assert!(!folder.path("a").exists(), "{text} left a save behind");
    }
}

#[test]
fn a_file_or_a_map_over_its_limit_is_refused_with_the_limit() {
    let folder = Folder::new();
    folder
        .write("wide.toml", format!("map = '@{}'", ".".repeat(1023)))
        .json("run wide.toml --turns 1");
    folder.write("wide.toml", format!("map = '@{}'", ".".repeat(1024)));
    folder.refuses("run wide.toml", &["1025 × 1", "1024 × 1024"]);
    folder.write("big.toml", "#".repeat((8 << 20) + 1)).refuses("run big.toml", &["8 MiB"]);
    folder.with_mod("m", "").write("m/mod.wasm", vec![0; (16 << 20) + 1]);
    folder.refuses("run --mod m", &["16 MiB"]);
}

#[test]
fn control_characters_in_a_file_never_reach_the_terminal() {
    let folder = Folder::new();
    folder.with_mod("m", &format!("{WOLF}name = \"\\u001b[2Jwolf\""));
    folder.write("s.toml", "map = '@w'\nturns = 9\nlegend.w = 'wolf'");
    let played = folder.shiver("run s.toml --mod m");
    assert!(played.stdout.contains("[2Jwolf") && !played.stdout.contains('\x1b'));
    let refused = folder.write("s.toml", "map = '@' \x1b[2J").shiver("run s.toml");
    assert!(refused.status == 2 && !refused.stderr.contains('\x1b'));
}
