//! The files of a folder never use each other in a circle.

use super::imports::{ImportGraph, import_graph};
use super::sources::{ENGINE, HOST, ModulePath, SourceFile, assert_no_violations, read_crate};
use std::collections::BTreeSet;

/// Everything that `start` uses, directly or through others. That includes itself if it is in a cycle.
fn reachable<'a>(graph: &'a ImportGraph, start: &'a ModulePath) -> BTreeSet<&'a ModulePath> {
    let mut found = BTreeSet::new();
    let mut waiting = vec![start];
    while let Some(module) = waiting.pop() {
        let Some(uses) = graph.get(module) else { continue };
        for used in uses.keys() {
            if found.insert(used) {
                waiting.push(used);
            }
        }
    }
    found
}

/// Each use that is part of a cycle.
fn uses_in_cycles(files: &[SourceFile]) -> Vec<String> {
    let graph = import_graph(files);
    let mut found = Vec::new();
    for (user, uses) in &graph {
        for (used, name) in uses {
            if reachable(&graph, used).contains(user) {
                found.push(format!("{} uses `{name}` of {}", display(user), display(used)));
            }
        }
    }
    found
}

fn display(module: &ModulePath) -> String {
    if module.is_empty() { "the root".to_owned() } else { module.join("/") }
}

#[test]
fn no_folder_has_an_import_cycle() {
    let mut violations = Vec::new();
    for root in [ENGINE, HOST, "xtask/src", "builder/src"] {
        let mut files = read_crate(root);
        // Beside a library, a program is a crate of its own.
        if files.iter().any(|file| file.name == "lib.rs") {
            files.retain(|file| file.name != "main.rs");
        }
        assert!(!files.is_empty(), "{root} has no sources");
        for found in uses_in_cycles(&files) {
            violations.push(format!("{root}: {found}"));
        }
    }
    assert_no_violations(&violations);
}

#[test]
fn a_circle_of_three_files_is_found_through_re_exports() {
    let with_last_file = |source: &str| {
        uses_in_cycles(&[
            SourceFile::parse("lib.rs", "mod world;"),
            SourceFile::parse("world/mod.rs", "pub use actor::*; pub use item::Item;"),
            SourceFile::parse("world/actor.rs", "use super::Item; pub struct Actor;"),
            SourceFile::parse("world/item.rs", "pub struct Item(crate::world::level::Level);"),
            SourceFile::parse("world/level.rs", source),
        ])
    };
    assert_eq!(
        with_last_file("use super::Actor;"),
        [
            "world/actor uses `Item` of world/item",
            "world/item uses `Level` of world/level",
            "world/level uses `Actor` of world/actor",
        ]
    );
    assert_eq!(with_last_file("// use super::Actor;\n#[cfg(test)] use super::Actor;"), [""; 0]);
}

#[test]
fn a_child_that_uses_the_mod_file_that_calls_it_is_found() {
    let files = [
        SourceFile::parse("cli/mod.rs", "enum Verdict {} fn main() { run::start() }"),
        SourceFile::parse("cli/run.rs", "use super::Verdict;"),
    ];
    assert_eq!(
        uses_in_cycles(&files),
        ["cli uses `start` of cli/run", "cli/run uses `Verdict` of cli"]
    );
}
