//! What was made for the first release of the game works with today's.

use crate::rig::{Folder, Stage, files_in, repository, sized};

const OLD_PACKS: &str = "--mod repo:tests/frozen/core.shiver --mod repo:tests/frozen/lamp.shiver";

#[test]
fn its_scenarios_pass() {
    let folder = Folder::new();
    let source = std::fs::File::open(repository("tests/frozen/lamp-source.zip")).unwrap();
    zip::ZipArchive::new(source).unwrap().extract(folder.path("old")).unwrap();
    let scenarios = files_in(&folder.path("old/tests"), "toml");
    assert_eq!(scenarios.len(), 31);
    for path in scenarios {
        folder.json(&format!("run old/tests/{}", path.file_name().unwrap().display()));
    }
}

#[test]
fn the_frozen_wolves_still_appear() {
    let folder = Folder::new();
    let has_wolves = |seed: &u32| {
        folder.write("s.toml", format!("level = 'cellar_3'\nturns = 0\nseed = {seed}"));
        let summary = folder.json("run s.toml --mod repo:tests/frozen/wolves.shiver");
        summary["actors"].to_string().contains("wolves:matriarch")
    };
    assert!((0..8).filter(has_wolves).count() >= 2);
}

#[test]
fn what_a_mod_appends_to_an_old_table_appears() {
    let mut data = String::new();
    let tables =
        ["monsters", "eels", "gear", "items", "coins", "lampboy", "folk", "landmarks", "shore"];
    for table in tables {
        data += &format!(
            "item.of_{table}.glyph = '*'
            patch.spawns.'lamp:{table}'.entries.append = [{{ item = 'of_{table}', weight = 100 }}]\n"
        );
    }
    let stage = Stage::default().with_data("m", &data);
    let mut missing = Vec::from(tables.map(|table| format!("of_{table}")));
    for seed in 0..6 {
        for level in ["island", "cellar_1", "caves_4"] {
            let run = stage.open(&format!("level = '{level}'\nseed = {seed}"));
            missing.retain(|kind| {
                run.world().here.items.values().all(|item| item.kind.name() != kind)
            });
        }
    }
    assert_eq!(missing, [""; 0]);
}

/// The player is made strong, so that this tests the way to the end and not the bot's luck.
#[test]
#[ignore = "takes seconds"]
fn sampled_floors_of_a_saved_run_open_and_can_be_won() {
    let folder = Folder::new();
    folder.with_mod("strong", "patch.monster.'lamp:lamplighter' = { attack = 99, armour = 99 }");
    let mut floors: Vec<String> = Vec::new();
    while floors.last().is_none_or(|floor| floor != "lamp:lamp_room") {
        let old =
            folder.json(&format!("run --bot tactician --seed 2 --save old --turns 60 {OLD_PACKS}"));
        assert_eq!(old["outcome"], "playing");
        let floor = old["level"].as_str().unwrap().to_owned();
        if !floors.contains(&floor) {
            folder.write(&format!("floor_{}", floors.len()), folder.read("old"));
            floors.push(floor);
        }
    }
    assert_eq!(floors.len(), 10);
    for (index, floor) in floors.iter().enumerate().rev().step_by(sized(4, 1)) {
        let new = folder
            .json(&format!("run --bot tactician --save floor_{index} --turns 8000 --mod strong"));
        assert_eq!(
            (&new["outcome"], &new["faults"]),
            (&"won".into(), &serde_json::json!([])),
            "{floor}"
        );
    }
}
