//! Each template works at once.

use crate::rig::{Folder, assert_has, build_folder};

#[track_caller]
fn check(folder: &Folder, name: &str, template: &str) {
    folder.json(&format!("mod new {name} --template {template}"));
    assert_eq!(folder.json(&format!("mod test {name}"))["passed"], 1);
    assert_eq!(folder.json(&format!("mod check {name}"))["problems"], serde_json::json!([]));
}

#[test]
fn data_needs_no_compiler_and_nothing_is_overwritten() {
    let folder = Folder::new();
    check(&folder, "cave-rat", "data");
    folder.json("mod build cave-rat");
    folder.refuses("mod new cave-rat", &["cave-rat exists"]);
    folder.refuses("mod new lamp", &["bundled"]);
    folder.refuses("mod new my␣mod", &["cannot be a mod's id"]);
    folder.write("cave-rat/tests/wrong.toml", "map = '@'\nturns = 1\nexpect = [{ hp = 1 }]");
    let output = folder.shiver("mod test cave-rat");
    assert_eq!(output.status, 1);
    assert_has(
        &output.stdout,
        &[
            "running 2 tests",
            "test wrong.toml ... FAILED",
            "but it is 30",
            "FAILED. 1 passed; 1 failed",
        ],
    );
}

#[test]
#[ignore = "needs the WebAssembly target"]
fn rust_passes_its_scenario_and_its_native_tests() {
    let folder = Folder::new();
    for template in ["monster", "encounter"] {
        check(&folder, template, template);
        let mut cargo = std::process::Command::new("cargo");
        let output = cargo
            .arg("test")
            .current_dir(folder.path(template))
            .env("CARGO_BUILD_BUILD_DIR", build_folder())
            .output()
            .unwrap();
        assert_has(
            &String::from_utf8_lossy(&[output.stdout, output.stderr].concat()),
            &["ok. 1 passed"],
        );
    }
}

#[test]
#[ignore = "needs clang and lld"]
fn c_finds_its_way_round_a_wall() {
    let folder = Folder::new();
    check(&folder, "imp", "c");
    let far = ".".repeat(300);
    let map = format!("{far}@:m\n{far}.:.\n{far}...");
    folder.write("s.toml", format!("turns = 7\nmap = '''\n{map}'''\nlegend = {{ m = 'imp', ':' = 'chasm' }}\nexpect = [{{ actor = 'imp', action = 'attack' }}]"));
    assert_eq!(folder.json("run s.toml --mod imp")["faults"], serde_json::json!([]));
}

#[test]
#[ignore = "needs the WebAssembly target"]
fn two_copies_of_a_mod_built_in_one_place_each_get_their_own_code() {
    let copies = ["prowling", "sulking"].map(|thought| {
        let folder = Folder::new();
        folder.json("mod new twin");
        let code = String::from_utf8(folder.read("twin/code/src/lib.rs")).unwrap();
        folder.write("twin/code/src/lib.rs", code.replace("stalking", thought));
        (folder, thought)
    });
    for (folder, thought) in copies.iter().chain(&copies) {
        folder.json("mod build twin");
        let module = folder.read("twin/mod.wasm");
        assert!(String::from_utf8_lossy(&module).contains(thought), "it lacks {thought:?}");
    }
}
