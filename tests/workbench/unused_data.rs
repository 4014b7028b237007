//! `mod check` finds data that loads but is not used, and raises no false alarm.

use crate::rig::{Folder, Stage, assert_has, files_in, repository};
use serde_json::{Value, json};

const BEAST: &str = "glyph = 'b', hp = 5, brain = 'core:idle'";

/// What `mod check` says of the mod `m`, with each finding as its message and its line.
struct Findings {
    problems: Vec<String>,
    notes: Vec<String>,
}

#[track_caller]
fn check_in(folder: &Folder, line: &str) -> Findings {
    let output = folder.shiver(&format!("{line} --json"));
    let report: Value = serde_json::from_str(&output.stdout).expect(&output.stderr);
    let list = |key: &str| {
        let mut lines = Vec::new();
        for finding in report[key].as_array().unwrap() {
            let place = finding["place"].as_str().unwrap().replace('\\', "/");
            lines.push(format!("{} at {place}", finding["message"].as_str().unwrap()));
        }
        lines
    };
    let findings = Findings { problems: list("problems"), notes: list("notes") };
    assert_eq!(output.status, i32::from(!findings.problems.is_empty()));
    findings
}

#[track_caller]
fn check(data: &str) -> Findings {
    check_in(Folder::new().with_mod("m", data), "mod check m")
}

/// The one problem of a mod with this `data`.
#[track_caller]
fn problem(data: &str) -> String {
    let mut problems = check(data).problems;
    assert_eq!(problems.len(), 1, "{problems:#?}");
    problems.remove(0)
}

#[track_caller]
fn assert_clean(data: &str) {
    let Findings { problems, notes } = check(data);
    assert_eq!([problems, notes].concat(), [""; 0]);
}

/// A game whose level has a room of 5 × 3 cells, and lists these `vaults` on line 5.
fn yard(vaults: &str, hall: &str) -> String {
    format!(
        "game.it = {{ extends = 'core:basic', levels = ['yard'] }}\n[level.yard]\nvaults = [{vaults}]
        map = '''\n#######\n#@....#\n#.....#\n#....>#\n#######'''
        [vault.hall]\nlegend.'!' = 'lamp:tonic'\nmap = '''\n{hall}'''"
    )
}

#[test]
fn a_vault_that_can_never_be_placed_with_the_reason() {
    let once = "{ vault = 'hall' }";
    let cases = [
        (once, ".........", "it is 9 × 1, and the level is 5 × 3"),
        (once, ".....\n.....", "no empty area of its size"),
        (once, "###\n#.#\n###", "the player could not walk into it"),
        (once, ".#!\n.##\n.##", "no way leads to"),
        ("{ vault = 'hall', dig = true }", "..", "no area of its size is all solid"),
        ("{ vault = 'hall' }, { vault = 'hall' }", "!!!\n!!!\n!!!", "no empty area of its size"),
    ];
    for (vaults, hall, reason) in cases {
        let found = problem(&yard(vaults, hall));
        assert_has(&found, &["`m:hall` can never be placed on `m:yard`", reason, "m/mod.toml:5"]);
    }
    assert_clean(&yard("{ vault = 'hall', chance = 1 }", ".!."));
}

#[test]
fn a_vault_on_another_mods_generated_level() {
    let added = |rows: usize, width: usize, entry: &str| {
        let map = format!("{}\n", ".".repeat(width)).repeat(rows);
        format!(
            "patch.level.'lamp:cellar_1'.vaults.append = [{{ vault = 'hall', {entry} }}]
            vault.hall.map = '''\n{map}'''"
        )
    };
    assert_clean(&added(3, 3, "dig = true"));
    assert_has(&problem(&added(3, 55, "")), &["it is 55 × 3, and the level is 54 × 17"]);

    // Some other seed may yet have room for it.
    let Findings { problems, notes } = check(&added(16, 50, ""));
    assert_eq!((problems.len(), notes.len()), (0, 1));
    assert_has(&notes[0], &["was not placed on `lamp:cellar_1` in any trial"]);
}

#[test]
fn a_key_that_a_built_in_command_or_another_mod_has() {
    let command = |key: &str, games: &str| {
        format!(
            "[ability.greet]\n[command.greet]\nability = 'greet'\nkey = '{key}'\ngames = [{games}]"
        )
    };
    assert_has(&problem(&command("g", "")), &["`m:greet`", "key `g`", "pick up", "m/mod.toml:6"]);
    assert_has(&problem(&command("H", "")), &["key `H`", "`west`"]);
    assert_has(&problem(&command("p", "")), &["`lamp:shove`", "in `lamp:lamp`", "m/mod.toml:6"]);
    assert_clean(&command("p", "'classic:classic'"));
    assert_clean(&format!("{}\n[patch.command.'lamp:shove']\nkey = '&'", command("p", "")));

    // A mod that loads first takes the key from the other.
    let folder = Folder::new();
    let problems = check_in(folder.with_mod("a", &command("p", "")), "mod check a").problems;
    assert_has(&problems.concat(), &["`lamp:shove` cannot have", "`a:greet`", "a/mod.toml:6"]);
}

#[test]
fn a_meter_for_which_the_sidebar_has_no_room() {
    let meters = |count: usize, games: &str| -> String {
        (1..=count)
            .map(|n| format!("meter.m{n} = {{ stat = 'gold', games = [{games}] }}\n"))
            .collect()
    };
    assert_clean(&meters(6, "'classic:classic'"));
    assert_has(&problem(&meters(7, "'classic:classic'")), &["meter `m:m7`", "m/mod.toml:9"]);
    // The Drowned Lamp has a meter of its own.
    assert_has(&problem(&meters(6, "")), &["meter `m:m6` in `lamp:lamp`"]);
}

fn hoard(capacity: usize, items: &str) -> String {
    format!(
        "item.pebble.glyph = '*'\n[patch.monster.'core:skeleton']\ncapacity = {capacity}
        items = [{items}]\n"
    )
}

#[test]
fn more_items_than_can_be_carried() {
    let pebbles = |count| "'pebble', ".repeat(count);
    assert_clean(&hoard(99, &pebbles(99)));
    assert_has(
        &problem(&hoard(2, &pebbles(3))),
        &["starts with 3 items, but can carry 2", "toml:6"],
    );
    assert_has(&problem(&hoard(99, &pebbles(300))), &["starts with 300 items, but can carry 99"]);

    let sack = "[item.sack]\nglyph = '('\nmodifiers.capacity = 2";
    assert_clean(&(hoard(1, &format!("'sack', {}", pebbles(2))) + sack));

    let legend =
        "[patch.game.'core:basic'.legend]\ns = { monster = 'core:skeleton', items = ['pebble'] }";
    let problems = check(&(hoard(1, "'pebble'") + legend)).problems;
    assert_eq!(problems, ["`core:skeleton` starts with 2 items, but can carry 1 at m/mod.toml:8"]);

    let notes = check("patch.monster.'lamp:lamplighter'.equipped.append = ['lamp:axe']").notes;
    assert_has(&notes.concat(), &["`lamp:lamplighter` only carries `lamp:axe`"]);
}

#[test]
fn all_the_starting_items_that_can_be_carried_are_made() {
    let stage = Stage::default().with_data("m", &hoard(99, &"'pebble', ".repeat(99)));
    let run = stage.open("map = '@s'\nlegend.s = 'core:skeleton'");
    assert_eq!(run.actors_of_kind("core:skeleton")[0].items.len(), 99);
}

#[test]
fn a_disabled_player() {
    let found = problem("patch.monster.'lamp:lamplighter'.disabled = true");
    assert_has(&found, &["is disabled, but is still the `player` of `lamp:lamp`"]);
}

#[test]
fn a_key_that_only_the_other_kind_of_level_uses() {
    let data = "patch.level.'lamp:lamp_room'.width = 50
        patch.level.'lamp:cellar_1'.legend.s = 'core:skeleton'";
    let expected = [
        "`legend` has no effect on `lamp:cellar_1` at m/mod.toml:4",
        "`width` has no effect on `lamp:lamp_room` at m/mod.toml:3",
    ];
    assert_eq!(check(data).notes, expected);
}

/// Things of which each names the next.
fn chain() -> String {
    format!(
        "vault.den = {{ map = 'r', legend.r = 'rat' }}
        monster.rat = {{ {BEAST}, encounter = 'squeak' }}
        item.cheese.glyph = '%'
        [encounter.squeak]
        text = 'Squeak.'
        options = [{{ id = 'a', text = 'A.', results = [{{ effect = 'give(cheese)' }}] }}]\n"
    )
}

#[test]
fn a_definition_that_nothing_spawns_is_a_note_that_does_not_fail_the_check() {
    let folder = Folder::new();
    let findings = check_in(folder.with_mod("m", &chain()), "mod check m");
    let expected = [
        "nothing places the vault `m:den` at m/mod.toml:3",
        "nothing can spawn the monster `m:rat` at m/mod.toml:4",
        "nothing can spawn the item `m:cheese` at m/mod.toml:5",
        "nothing starts the encounter `m:squeak` at m/mod.toml:6",
    ];
    assert_eq!(findings.notes, expected);

    let output = folder.shiver("mod check m");
    assert_eq!((output.status, &*output.stdout), (0, "m: no problems\n"));
    assert_has(&output.stderr, &["note: nothing places the vault", "`vaults` of a level"]);
}

#[test]
fn data_code_scenarios_and_other_mods_can_all_spawn_things() {
    let listing = "[patch.level.'lamp:cellar_1']\nvaults.append = [{ vault = 'm:den' }]";
    assert_clean(&(chain() + listing));

    let folder = Folder::new();
    folder.with_mod("m", &chain()).with_mod("user", listing);
    assert_eq!(check_in(&folder, "mod check m --mod user").notes, [""; 0]);

    let only_the_vault = ["nothing places the vault `m:den` at m/mod.toml:3"];
    for (file, text) in [("m/tests/a.toml", "legend.r = 'm:rat'"), ("m/code/a.h", "spawn(\"rat\")")]
    {
        let folder = Folder::new();
        folder.with_mod("m", &chain()).write(file, text);
        assert_eq!(check_in(&folder, "mod check m").notes, only_the_vault);
    }
    let held = "[property.calls]\ndefault = 'rat'\nholds = 'monster'";
    assert_eq!(check(&(chain() + held)).notes, only_the_vault);
}

#[test]
fn an_entry_at_a_depth_that_no_level_has() {
    let rats = |depth: &str| {
        format!(
            "monster.rat = {{ {BEAST} }}
            patch.spawns.'lamp:monsters'.entries.append = [{{ monster = 'rat', depth = {depth} }}]"
        )
    };
    assert_clean(&rats("[8, 20]"));
    assert_has(&problem(&rats("[12, 20]")), &["nothing can spawn `m:rat`", "m/mod.toml:4"]);
}

#[test]
fn the_bundled_mods_get_no_note() {
    for name in ["core", "classic", "gauntlet", "lamp"] {
        let report = Folder::new().json(&format!("mod check repo:mods/{name}"));
        assert_eq!(report["notes"], json!([]), "{name}");
    }
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn the_examples_and_the_frozen_packs_get_no_finding() {
    let mut paths = files_in(&repository("mods/examples"), "toml");
    paths.retain(|path| path.ends_with("mod.toml"));
    for path in &mut paths {
        path.pop();
    }
    paths.extend(files_in(&repository("tests/frozen"), "shiver"));
    assert!(paths.len() > 10);
    for path in paths {
        let path = path.strip_prefix(repository("")).unwrap().display().to_string();
        let report = Folder::new().json(&format!("mod check repo:{path}"));
        assert_eq!(report, json!({ "problems": [], "notes": [] }), "{path}");
    }
}
