//! Several processes on one save, one cache or one folder of mods; and a home that cannot be used.

use super::confined::{LEAST_ROOM, run};
use super::module::Module;
use super::{BRAWL, sized};
use crate::rig::{Folder, Output, Stage, assert_has, cache_folder, files_in};
use crate::terminal::tty::Tty;

fn at_once<const N: usize>(folder: &Folder, lines: [&str; N]) -> [Output; N] {
    std::thread::scope(|scope| {
        lines
            .map(|line| scope.spawn(move || folder.shiver(line)))
            .map(|thread| thread.join().unwrap())
    })
}

/// How many succeeded. Each of the others must have said one of `refusals`.
#[track_caller]
fn successes(outputs: &[Output], refusals: &[&str]) -> usize {
    for output in outputs.iter().filter(|output| output.status != 0) {
        let is_clear = refusals.iter().any(|refusal| output.stderr.contains(refusal));
        assert!(output.status == 2 && is_clear, "{}", output.stderr);
    }
    outputs.iter().filter(|output| output.status == 0).count()
}

#[test]
fn on_one_save_each_plays_all_its_turns_or_is_refused() {
    for _ in 0..sized(2, 100) {
        let folder = Folder::new();
        let outputs = at_once(folder.write("s.toml", BRAWL), ["run s.toml --save a --turns 50"; 4]);
        let played = successes(&outputs, &["open in another Shiver", "already holds a run"]);
        assert!(played > 0);
        let unbroken = folder.json(&format!("run s.toml --turns {}", played * 50));
        assert_eq!(folder.json("replay a"), unbroken);
    }
}

#[test]
fn new_runs_begun_together_never_share_a_file() {
    let folder = Folder::new();
    let lines = [1, 2, 3].map(|seed| format!("--game classic --new --seed {seed}"));
    let ttys = lines.map(|line| Tty::start(&folder, &line));
    let mut played = 0;
    for (mut tty, seed) in ttys.into_iter().zip(1..) {
        if tty.press(".xx").ends_with_success() {
            let said = tty.screen();
            let save = said.split_once("is saved in").unwrap().1.replace('\n', "");
            let unbroken = folder.json(&format!("run --game classic --seed {seed} --turns 1"));
            assert_eq!(folder.json(&format!("replay {save}")), unbroken);
            played += 1;
        } else {
            let said = tty.screen();
            assert!(said.contains("another Shiver") || said.contains("holds a run"), "{said}");
        }
    }
    assert!(played > 0);
}

/// A folder whose cache is its own, and starts with the bundled mods' code.
fn with_warm_cache() -> Folder {
    let folder = Folder::with_own_cache();
    let shared = Folder::new();
    shared.json("run --turns 0");
    let modules = Stage::default().library().unwrap().content.modules;
    for path in files_in(&cache_folder(), "code") {
        let name = path.file_name().unwrap().to_str().unwrap();
        if modules.iter().any(|module| name.starts_with(&*module.hash)) {
            // Another test may have had the shared cache drop this entry meanwhile.
            if let Ok(code) = std::fs::read(&path) {
                folder.write(&format!("home/cache/{name}"), code);
            }
        }
    }
    folder
}

#[test]
fn on_one_full_cache_all_succeed() {
    let folder = with_warm_cache();
    for round in 0..sized(2, 50) {
        let module = Module::default().running("on_monster_turn", &"nop ".repeat(round));
        module.install(&folder, "");
        for n in 0..80 {
            let old = format!("home/cache/{n}.code");
            let file = std::fs::File::create(folder.path(&old)).unwrap();
            file.set_len(16 << 20).unwrap();
            file.set_modified(std::time::UNIX_EPOCH).unwrap();
        }
        let outputs = at_once(&folder, ["run --mod m --turns 5 --json"; 4]);
        assert_eq!(successes(&outputs, &[]), 4);
        assert!(outputs.iter().all(|output| output.stdout == outputs[0].stdout));
        let entries = files_in(&folder.path("home/cache"), "code");
        let bytes: u64 = entries.iter().map(|path| path.metadata().unwrap().len()).sum();
        assert!((900 << 20..=1 << 30).contains(&bytes), "{bytes}");
    }
}

#[test]
fn a_cache_entry_that_is_a_pipe_or_huge_or_cannot_be_written_is_done_without() {
    let folder = with_warm_cache();
    let line = "run --turns 5 --json";
    // The first run loads every mod, and the second only those that it calls.
    folder.json("run --turns 5");
    let expected = folder.json("run --turns 5");
    let entries = || files_in(&folder.path("home/cache"), "code");
    // The last that was used.
    let dated = entries().into_iter().map(|path| (path.metadata().unwrap(), path));
    let (about, entry) = dated.max_by_key(|(about, _)| about.modified().unwrap()).unwrap();
    std::fs::remove_file(&entry).unwrap();
    let others = entries().len();
    assert_eq!(run(&folder, &format!("--fsize={LEAST_ROOM}"), line).json(), expected);
    assert_eq!(entries().len(), others);

    let is_sound =
        || entry.metadata().is_ok_and(|now| now.is_file() && now.len() < about.len() * 2);
    std::fs::File::create(&entry).unwrap().set_len(8 << 30).unwrap();
    assert!(folder.json("run --turns 5") == expected && is_sound());
    std::fs::remove_file(&entry).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(&entry).status().unwrap().success());
    assert!(folder.json("run --turns 5") == expected && is_sound());
}

#[test]
fn changes_to_one_folder_of_mods_never_leave_it_broken() {
    for _ in 0..sized(2, 100) {
        let folder = Folder::new();
        folder.with_mod("base", "").with_mod("top", "needs.base = '0.1'");
        assert_eq!(folder.shiver("mod install base").status, 0);
        let outputs = at_once(&folder, ["mod install top", "mod remove base"]);
        assert_eq!(successes(&outputs, &["another Shiver is changing", "needs `base`"]), 1);
        let has = |id: &str| folder.path(&format!("home/mods/{id}.shiver")).exists();
        assert_eq!(has("top"), has("base"));
    }
}

#[test]
fn a_home_that_cannot_be_written_is_named_with_the_way_out() {
    let folder = Folder::new();
    // No file's mode stops the superuser, so files stand where the folders should.
    folder.write("home/saves", "").write("home/mods", "").with_mod("m", "");
    folder.refuses("mod install m", &["home/mods", "SHIVER_HOME"]);
    let mut tty = Tty::start(&folder, "--game classic");
    assert!(tty.fails().is_restored());
    assert_has(&tty.screen(), &["home/saves", "SHIVER_HOME"]);
    assert_eq!(folder.json("run --turns 3")["turn"], 3, "this needs no home");
}
