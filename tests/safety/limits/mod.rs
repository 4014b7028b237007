//! Each limit: what is at it works, and what is one over is refused by its name and value.

mod of_files;
mod of_hooks;
mod of_runs;

use super::confined::{FOUR_GIB, run};
use crate::rig::{Folder, assert_has};

/// Has `make` write what has `limit` of something, and then one more. It returns the command.
#[track_caller]
fn check(limit: usize, words: &[&str], make: impl Fn(&Folder, usize) -> String) {
    check_with(Some(limit), limit + 1, words, make);
}

/// The same with any two sizes, of which the first may be too dear to try.
#[track_caller]
fn check_with(
    under: Option<usize>,
    over: usize,
    words: &[&str],
    make: impl Fn(&Folder, usize) -> String,
) {
    let attempt = |size| {
        let folder = Folder::new();
        run(&folder, FOUR_GIB, &(make(&folder, size) + " --json"))
    };
    let mut worked = "not tried".to_owned();
    if let Some(size) = under {
        let measured = attempt(size);
        let summary = measured.json();
        assert!(summary["faults"][0].is_null(), "{words:?}: {}", summary["faults"][0]);
        worked = measured.to_string();
    }
    let refused = attempt(over);
    match refused.output.status {
        2 => assert_has(&refused.output.stderr, words),
        _ => assert_has(&refused.json()["faults"][0].to_string(), words),
    }
    println!("limit {words:?}: refused in {refused}; under it, {worked}");
}

#[test]
fn commands_that_load_the_mods_more_than_once_fit_under_the_cap() {
    let folder = Folder::new();
    folder.json("mod new rat --template data");
    for line in [
        "run --turns 5 --mod rat --save rat/tests/a.journal",
        "replay rat/tests --verify --mod rat --against rat",
        "sim --seeds 0..9 --turns 5 --jobs 9 --mod rat --against rat",
        "mod check rat",
        "mod test rat",
        "mod install rat",
    ] {
        run(&folder, FOUR_GIB, &format!("{line} --json")).json();
    }
}
