//! The rules of `docs/architecture.md` that can be read off the sources.

use crate::rig::{files_in, repository};
use shiver::unstable::content::{self};
use shiver::unstable::disk::bundled_mods;
use std::collections::BTreeMap;

/// Each module's row in the page's table of layers.
fn layers() -> BTreeMap<String, usize> {
    let page = std::fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| Module |")).skip(2);
    let cells = rows.map_while(|row| row.strip_prefix('|')?.split('|').next());
    let names = |(row, cell): (usize, &str)| {
        cell.split(',').map(|name| (name.trim_matches([' ', '`']).into(), row)).collect::<Vec<_>>()
    };
    cells.enumerate().flat_map(names).collect()
}

/// The top-level modules that the source of a file `depth` modules down names.
fn modules_used(source: &str, depth: usize) -> Vec<&str> {
    let to_the_root = ["crate::".to_owned(), "super::".repeat(depth)];
    let paths = to_the_root.iter().flat_map(|prefix| source.split(prefix.as_str()).skip(1));
    let first_name = |path| {
        let mut names = str::split(path, |c: char| !c.is_alphanumeric() && c != '_');
        assert!(!path.starts_with('{'), "give each module a `use` of its own");
        names.next().unwrap()
    };
    paths.map(first_name).collect()
}

/// Each file of the host but its roots: its module, how deep it is, and its source without tests.
fn sources() -> Vec<(String, usize, String)> {
    let root = repository("host/src");
    let read = |path: std::path::PathBuf| {
        let inner = path.strip_prefix(&root).unwrap().with_extension("");
        let names: Vec<_> = inner.iter().filter(|&name| name != "mod").collect();
        let source = std::fs::read_to_string(&path).unwrap();
        let source = source.split("#[cfg(test)]").next().unwrap().into();
        (names[0].to_str().unwrap().to_owned(), names.len(), source)
    };
    let files = files_in(&root, "rs").into_iter().map(read);
    files.filter(|(module, ..)| module != "lib" && module != "main").collect()
}

#[test]
fn a_module_uses_only_those_in_rows_above_its_own() {
    let layers = layers();
    for (module, depth, source) in sources() {
        let row = layers.get(&module).unwrap_or_else(|| panic!("`{module}` is not in the table"));
        for used in modules_used(&source, depth).into_iter().filter(|&used| used != module) {
            // `home` shares the first row with the errors that it gives.
            let is_allowed = layers.get(used).is_some_and(|it| it < row) || used == "diagnostic";
            assert!(is_allowed, "`{module}` uses `{used}`");
        }
    }
}

#[test]
fn the_layering_test_sees_both_kinds_of_path() {
    let source = "use crate::tui::Screen; use super::super::cli; use super::Sibling;";
    assert_eq!(modules_used(source, 2), ["tui", "cli"]);
}

#[test]
fn each_library_stays_in_its_module() {
    let homes = [
        ("wasmtime", "sandbox"),
        ("ratatui", "tui"),
        ("crossterm", "tui"),
        ("axum", "web"),
        ("tokio", "web"),
        ("clap", "cli"),
        ("libloading", "sandbox"),
    ];
    for (module, _, source) in sources() {
        for (library, home) in homes {
            assert!(
                module == home || !source.contains(&format!("{library}::")),
                "{module}: {library}"
            );
        }
    }
}

#[test]
fn the_host_names_no_content() {
    let defs = content::load(bundled_mods()).unwrap().defs;
    let names = defs.names();
    let tables = ["monster", "tile", "item", "status", "level", "game"];
    let ids: Vec<_> = tables.iter().flat_map(|table| names.ids(table)).collect();
    assert!(ids.len() > 20);
    for (module, _, source) in sources() {
        for id in &ids {
            assert!(!source.contains(&***id), "`{module}` names `{id}`");
        }
    }
}
