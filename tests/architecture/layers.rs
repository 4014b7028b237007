//! A module uses only those in the rows above its own, in the tables of `docs/architecture.md`.

use super::sources::{ENGINE, HOST, SourceFile, assert_no_violations, read_crate};
use crate::rig::repository;
use std::collections::{BTreeMap, BTreeSet};

/// The row of each module in one table.
type Layers = BTreeMap<String, usize>;

/// Each table on `page` whose first column is headed `Module`.
fn read_tables(page: &str) -> Vec<Layers> {
    let mut tables = Vec::new();
    for table in page.split("\n| Module |").skip(1) {
        let mut layers = Layers::new();
        // The rest of the heading and the line under it come before the rows.
        let rows = table.lines().skip(2).take_while(|line| line.starts_with('|'));
        for (row, line) in rows.enumerate() {
            let first_cell = line.split('|').nth(1).unwrap();
            for module in first_cell.split('`').skip(1).step_by(2) {
                let earlier_row = layers.insert(module.to_owned(), row);
                assert_eq!(earlier_row, None, "`{module}` is in the table twice");
            }
        }
        tables.push(layers);
    }
    tables
}

/// The name at the top of the crate that a path in `file` leads through. A path that stays inside
/// the file's own top module, or that leads to another crate, has none.
fn top_name<'a>(file: &SourceFile, segments: &'a [String]) -> Option<&'a str> {
    let steps_up = segments.iter().take_while(|segment| *segment == "super").count();
    if segments[0] == "crate" {
        segments.get(1).map(String::as_str)
    } else if steps_up == file.module.len() {
        segments.get(steps_up).map(String::as_str)
    } else {
        None
    }
}

/// Each use of a module that is neither above the user in `layers` nor in `lower_crate`.
fn violations(files: &[SourceFile], layers: &Layers, lower_crate: &Layers) -> Vec<String> {
    let mut violations = Vec::new();
    for file in files {
        // The root of a crate declares every module, so it may name them all.
        let Some(module) = file.top_module() else { continue };
        for path in &file.paths {
            let Some(used) = top_name(file, &path.segments) else { continue };
            let is_above = layers.get(used).is_some_and(|&row| row < layers[module]);
            if used != module && !is_above && !lower_crate.contains_key(used) {
                violations.push(format!("{}:{}: `{module}` uses `{used}`", file.name, path.line));
            }
        }
    }
    violations
}

#[track_caller]
fn check(root: &str, layers: &Layers, lower_crate: &Layers) {
    let files = read_crate(root);
    let modules: BTreeSet<&str> = files.iter().filter_map(SourceFile::top_module).collect();
    let listed: BTreeSet<&str> = layers.keys().map(String::as_str).collect();
    assert_eq!(modules, listed, "the modules of {root}, and those in its table");
    assert_no_violations(&violations(&files, layers, lower_crate));
}

#[test]
fn a_module_uses_only_those_in_rows_above_its_own() {
    let page = std::fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let [engine, host] = &read_tables(&page)[..] else {
        panic!("the page needs two tables of modules: the engine's, and then the host's");
    };
    check(ENGINE, engine, &Layers::new());
    check(HOST, host, engine);
}

#[test]
fn a_use_of_the_same_row_or_a_lower_one_is_caught() {
    let page = "\n| Module | Job |\n|---|---|\n| `disk` | |\n| `tui`, `web` | |\n| `cli` | |\n";
    let source = "use crate::{disk::Disk, web::Page};
        use super::{super::cli, Sibling};
        fn draw() { crate::tui::clear(); crate::cli::exit() }";
    let files = [SourceFile::parse("tui/draw.rs", source)];
    assert_eq!(
        violations(&files, &read_tables(page)[0], &Layers::new()),
        [
            "tui/draw.rs:1: `tui` uses `web`",
            "tui/draw.rs:2: `tui` uses `cli`",
            "tui/draw.rs:3: `tui` uses `cli`",
        ]
    );
}
