//! `mod build` knows what a module is made from, and builds it as the user's cargo would.
//!
//! The crates here do not use the SDK, so each builds in a moment.

use crate::rig::{Folder, assert_has};
use shiver::unstable::workbench::{needs_building, stale_module_warning};
use shiver_builder::{Stamp, source_files};
use std::process::Command;

const MANIFEST: &str = "[package]\nname = 'm'\nedition = '2024'\n";

/// Writes the Rust mod `m`, whose module holds the text that `expression` gives.
fn write_mod(folder: &Folder, items: &str, expression: &str) {
    let code = format!(
        "{items}
        #[unsafe(no_mangle)]
        extern \"C\" fn shiver_abi() -> i32 {{ 1 }}
        #[unsafe(no_mangle)]
        extern \"C\" fn shiver_buffer(_: i32) -> i32 {{ 0 }}
        #[unsafe(no_mangle)]
        extern \"C\" fn text() -> *const u8 {{ String::leak({expression}.into()).as_ptr() }}"
    );
    folder.with_mod("m", "").write("m/code/Cargo.toml", MANIFEST).write("m/code/src/lib.rs", code);
}

/// Builds `m` with these variables set, and returns its module as text.
#[track_caller]
fn build_with(folder: &Folder, variables: &[(&str, &str)]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shiver"));
    command.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    folder.prepare(&mut command, "mod build m").envs(variables.iter().copied());
    // Cargo locks the folder that it builds in, and other tests hold the shared one for long.
    let output = command.env_remove("CARGO_BUILD_BUILD_DIR").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&folder.read("m/mod.wasm")).into_owned()
}

#[test]
#[ignore = "needs the WebAssembly target"]
fn a_change_to_any_file_that_the_compiler_read_is_noticed() {
    let folder = Folder::new();
    let words = "[include_str!(\"my words.txt\"), target::WORD, shared::WORD].concat()";
    write_mod(&folder, "mod target;", words);
    let constant = |word: &str| format!("pub const WORD: &str = {word:?};");
    folder
        .write(
            "m/code/Cargo.toml",
            format!("{MANIFEST}[dependencies]\nshared.path = '../../shared'"),
        )
        .write("m/code/src/my words.txt", "growl")
        .write("older.txt", "whimper")
        .write("m/code/src/target/mod.rs", constant("snarl"))
        .write("shared/Cargo.toml", MANIFEST.replace("'m'", "'shared'"))
        .write("shared/src/lib.rs", constant("howl"));
    build_with(&folder, &[]);
    folder.write("m/code/notes.txt", "These are not compiled.");
    assert!(!needs_building(&folder.path("m")));

    let is_noticed = |word: &str| {
        let warning = stale_module_warning(&folder.path("m")).expect(word);
        assert_has(warning.message(), &["is older than its code"]);
        assert!(build_with(&folder, &[]).contains(word), "the module lacks {word:?}");
        assert!(!needs_building(&folder.path("m")));
    };
    std::fs::rename(folder.path("older.txt"), folder.path("m/code/src/my words.txt")).unwrap();
    is_noticed("whimper");
    folder.write("m/code/src/target/mod.rs", constant("yelping"));
    is_noticed("yelping");
    folder.write("shared/src/lib.rs", constant("baying"));
    is_noticed("baying");

    let script = r#"fn main() { println!("cargo::rustc-env=WORD={}", std::fs::read_to_string("word.csv").unwrap()) }"#;
    write_mod(&folder, "", "env!(\"WORD\")");
    folder.write("m/code/build.rs", script).write("m/code/word.csv", "sniffing at the door");
    is_noticed("sniffing at the door");
    folder.write("m/code/word.csv", "panting in the dark");
    is_noticed("panting in the dark");

    std::fs::remove_dir_all(folder.path("m/code/target")).unwrap();
    std::fs::rename(folder.path("m"), folder.path("moved")).unwrap();
    assert!(!needs_building(&folder.path("moved")), "neither cleaning nor moving makes it stale");
}

#[test]
fn a_module_of_the_first_release_is_fresh_only_if_its_stamp_covers_all_that_it_reads() {
    let warning_with = |path: &str, text: &str| {
        let folder = Folder::new();
        write_mod(&folder, "", "\"growl\"");
        folder.write(&format!("m/code/{path}"), text);
        let mut module = crate::sandbox::module("");
        Stamp::new("shiver.code", &source_files(&folder.path("m/code"))).append_to(&mut module);
        folder.write("m/mod.wasm", module);

        let warning = stale_module_warning(&folder.path("m"));
        assert_eq!(needs_building(&folder.path("m")), warning.is_some());
        warning.map(|warning| warning.message().to_owned())
    };
    assert_eq!(warning_with("Cargo.toml", "shiver-sdk = { path = \"../.shiver/sdk\" }"), None);
    assert_eq!(warning_with("a.c", "#include \"shiver.h\""), None);
    for (path, text) in [
        ("src/a.rs", "const A: &str = include_str!(\"a.txt\");"),
        ("src/a.rs", "pub mod target;"),
        ("build.rs", "fn main() {}"),
        ("Cargo.toml", "shared = { path = '../../shared' }"),
        ("a.c", "#include \"table.inc\""),
    ] {
        assert_has(&warning_with(path, text).expect(text), &["may be older than its code"]);
    }
}

#[test]
#[ignore = "needs the WebAssembly target"]
fn the_users_rustflags_are_used_wherever_cargo_would_find_them() {
    let folder = Folder::new();
    write_mod(
        &folder,
        "#![allow(unexpected_cfgs)]",
        r#"if cfg!(loud) { "HOWLING" } else { "hush" }"#,
    );
    assert!(build_with(&folder, &[("RUSTFLAGS", "--cfg loud")]).contains("HOWLING"));
    for (config, is_loud) in [
        ("build.rustflags = '--cfg loud'", true),
        ("target.'cfg(unix)'.rustflags = ['--cfg=loud']", false),
        ("target.'cfg(target_arch = \"wasm32\")'.rustflags = ['--cfg=loud']", true),
    ] {
        folder.write("m/.cargo/config.toml", config);
        assert!(needs_building(&folder.path("m")), "{config}");
        assert_eq!(build_with(&folder, &[]).contains("HOWLING"), is_loud, "{config}");
    }
}

#[test]
#[ignore = "needs the WebAssembly target"]
fn colours_are_kept_for_the_terminal_and_left_out_of_a_message_for_the_game() {
    let folder = Folder::new();
    write_mod(&folder, "", "nothing");
    folder.write("m/.cargo/config.toml", "term.color = 'always'");
    assert_has(&folder.shiver("mod build m").stderr, &["\x1b[", "cannot find value"]);

    let error = shiver::unstable::workbench::build(&folder.path("m"), false).unwrap_err();
    assert_has(error.message(), &["did not build\nerror[E0425]: cannot find value"]);
}

#[test]
#[ignore = "needs the WebAssembly target"]
fn a_pack_does_not_hold_the_home_folder() {
    let folder = Folder::new();
    write_mod(&folder, "", "shared::PLACE");
    let home = folder.path("alice");
    let dependency = format!("[dependencies]\nshared.path = {:?}", home.join("shared"));
    folder
        .write("m/code/Cargo.toml", format!("{MANIFEST}{dependency}"))
        .write("alice/shared/Cargo.toml", MANIFEST.replace("'m'", "'shared'"))
        .write("alice/shared/src/lib.rs", "pub const PLACE: &str = file!();");
    // rustup must still find its toolchains.
    let real_rustup_home = std::env::home_dir().unwrap().join(".rustup").display().to_string();
    let rustup_home = std::env::var("RUSTUP_HOME").unwrap_or(real_rustup_home);
    build_with(&folder, &[("HOME", home.to_str().unwrap()), ("RUSTUP_HOME", &rustup_home)]);

    let packed = pack_of_m(&folder);
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(packed)).unwrap();
    let mut module = Vec::new();
    std::io::copy(&mut archive.by_name("mod.wasm").unwrap(), &mut module).unwrap();
    let module = String::from_utf8_lossy(&module);
    assert!(module.contains("~/shared/src/lib.rs") && !module.contains("alice"));
}

#[test]
#[ignore = "needs clang and lld"]
fn a_pack_of_c_does_not_hold_the_mods_folder() {
    let folder = Folder::new();
    let code =
        "__attribute__((export_name(\"place\"))) const char *place(void) { return __FILE__; }
        __attribute__((export_name(\"shiver_abi\"))) int abi(void) { return 1; }
        __attribute__((export_name(\"shiver_buffer\"))) int buffer(int size) { return size; }";
    folder.with_mod("m", "").write("m/code/a.c", code);
    folder.json(&format!("mod build {}", folder.path("m").display()));
    let absolute = pack_of_m(&folder);
    folder.json("mod build m");
    assert!(pack_of_m(&folder) == absolute);
}

fn pack_of_m(folder: &Folder) -> Vec<u8> {
    folder.json("mod pack m");
    folder.read("m.shiver")
}
