//! What `mod check` and `mod build` say to common mistakes. Each message must name the cure.

use crate::rig::{Folder, assert_has, assert_snapshot};
use crate::sandbox::{WAITING, module};

const WOLF: &str = "[monster.wolf]\nglyph = \"w\"\nhp = 8\nbrain = \"core:hunter\"\n";

/// What is said of a mistake, under its title.
#[track_caller]
fn told(folder: &Folder, title: &str, line: &str, cure: &str) -> String {
    let output = folder.shiver(line);
    assert_ne!(output.status, 0, "{title}");
    assert_has(&output.stderr, &[cure]);
    format!("## {title}\n{}\n", output.stderr.replace('\\', "/"))
}

#[test]
fn in_data_and_in_a_module() {
    let wolf = |old: &str, new: &str| WOLF.replace(old, new);
    let coded = WOLF.replace("core:hunter", "wolf");
    let importing = |from: &str| {
        Some(wat::parse_str(format!("(module (import {from:?} \"f\" (func)))")).unwrap())
    };
    let other_abi =
        wat::parse_str(r#"(module (func (export "shiver_abi") (result i32) i32.const 2))"#)
            .unwrap();
    let encounter = |rest: &str| format!("[encounter.it]\ntext = \"Hm.\"\n{rest}");
    let cases = [
        ("A typo in a key", wolf("glyph", "glpyh"), None, "did you mean `glyph`?"),
        ("A typo in a table", wolf("monster", "monsters"), None, "did you mean `monster`?"),
        ("A missing key", wolf("hp = 8\n", ""), None, "add `hp = …`"),
        ("A number in quotes", wolf("8", "\"8\""), None, "without quotes"),
        ("A word with no quotes", wolf("\"w\"", "w"), None, "in quotes"),
        ("A word for a glyph", wolf("\"w\"", "\"wolf\""), None, "use one character"),
        (
            "Another mod's name left out",
            format!("{WOLF}items = [\"tonic\"]"),
            None,
            "did you mean `lamp:tonic`?",
        ),
        (
            "Redefining in place of patching",
            "[monster.\"core:skeleton\"]".into(),
            None,
            "use `[patch.…]`",
        ),
        (
            "A missing dependency",
            "needs = { forest = \"^1.2\" }".into(),
            None,
            "name its folder with --mod",
        ),
        ("The wrong version of one", "needs = { lamp = \"^2\" }".into(), None, "widen this range"),
        (
            "`=` for `==`",
            encounter("prereq = \"gold = 0\"\noptions = [{ id = \"a\", text = \"A\" }]"),
            None,
            "write `==`",
        ),
        ("An encounter with no options", encounter(""), None, "give it `options`"),
        ("Code that was never built", coded.clone(), None, "run `shiver mod build`"),
        (
            "A WASI import",
            coded.clone(),
            importing("wasi_snapshot_preview1"),
            "wasm32-unknown-unknown",
        ),
        (
            "A wasm-bindgen import",
            coded.clone(),
            importing("__wbindgen_placeholder__"),
            "cargo tree -i",
        ),
        ("Another ABI", coded.clone(), Some(other_abi), "update Shiver"),
        (
            "No `export!`",
            coded.clone(),
            Some(wat::parse_str("(module)").unwrap()),
            "the SDK's `export!`",
        ),
        (
            "An endless loop",
            coded,
            Some(module(&WAITING.replace("i64.const", "(loop br 0) i64.const"))),
            "a loop that does not end",
        ),
    ];
    let messages = cases.map(|(title, data, wasm, cure)| {
        let folder = Folder::new();
        if let Some(wasm) = wasm {
            folder.write("wolves/mod.wasm", wasm);
        }
        told(folder.with_mod("wolves", &data), title, "mod check wolves", cure)
    });
    assert_snapshot("tests/workbench/mistakes.txt", &messages.concat());
}

#[test]
#[ignore = "needs the WebAssembly target"]
fn in_rust() {
    let folder = Folder::new();
    folder.json("mod new wolves");
    folder.json("mod build wolves");
    let code = String::from_utf8(folder.read("wolves/code/src/lib.rs")).unwrap();
    let edit =
        |old: &str, new: &str| _ = folder.write("wolves/code/src/lib.rs", code.replace(old, new));
    edit("stalking", "prowling");
    let mut messages =
        told(&folder, "A forgotten rebuild", "mod check wolves", "shiver mod build wolves");
    let think = "turn.think(\"stalking\");";
    let cases = [
        ("A brain that is not exported", "Stalker", "Prowler", "add it to `export!(…)`"),
        ("`println!`", think, "println!(\"seen\");", "use `log!`"),
        (
            "A panic",
            think,
            "turn.allies().next().expect(\"it has friends\");",
            "on_monster_turn (code/src/lib.rs:14)",
        ),
        (
            "A misspelt name in code",
            think,
            "turn.change_stat(prey.id, \"glod\", 1);",
            "did you mean `gold`?",
        ),
    ];
    for (title, old, new, cure) in cases {
        edit(old, new);
        folder.json("mod build wolves");
        messages += &told(&folder, title, "mod check wolves", cure);
    }
    assert_snapshot("tests/workbench/mistakes_in_rust.txt", &messages);
}

#[test]
#[cfg(unix)]
fn a_missing_target_is_told_with_the_command_that_installs_it() {
    let folder = Folder::new();
    folder.json("mod new wolves");
    // `echo` stands for a rustc whose target's folder is not there.
    std::fs::create_dir_all(folder.path("rust/bin")).unwrap();
    std::os::unix::fs::symlink("/bin/echo", folder.path("rust/bin/rustc")).unwrap();
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_shiver"))
        .args(["mod", "build"])
        .arg(folder.path("wolves"))
        .env("SHIVER_WASM_TOOLCHAIN", folder.path("rust"))
        .output()
        .unwrap();
    assert_has(
        &String::from_utf8_lossy(&output.stderr),
        &["run `rustup target add wasm32-unknown-unknown`"],
    );
}
