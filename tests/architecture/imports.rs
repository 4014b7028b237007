//! Works out which files of a crate use which others.

use super::paths::PathUsage;
use super::sources::{ModulePath, SourceFile, child_module};
use std::collections::BTreeMap;

/// A name is followed through this many `use` lines at most, since globs can lead in a circle.
const MAX_HOPS: usize = 9;

/// For each file or folder, the others that it uses, each with one of the names that it uses.
pub type ImportGraph = BTreeMap<ModulePath, BTreeMap<ModulePath, String>>;

/// Joins the files and subfolders of each folder by their uses of each other. A use that crosses
/// folders counts for the two neighbours that hold its ends, and a `mod.rs` counts as a file of its
/// folder. A `pub use` is no use: whoever takes the name uses the file that defines it.
pub fn import_graph(files: &[SourceFile]) -> ImportGraph {
    let modules = Modules(files.iter().map(|file| (&file.module, file)).collect());
    let mut graph = ImportGraph::new();
    for file in files {
        for path in file.paths.iter().filter(|path| path.usage != PathUsage::ReExport) {
            let Some(used) = modules.resolve(&file.module, &path.segments, 0) else { continue };
            if used == file.module {
                continue;
            }
            let shared = file.module.iter().zip(&used).take_while(|(a, b)| a == b).count();
            let from = file.module.iter().take(shared + 1).cloned().collect();
            let to = used.into_iter().take(shared + 1).collect();
            let name = path.segments.last().unwrap().clone();
            graph.entry(from).or_default().entry(to).or_insert(name);
        }
    }
    graph
}

/// The file of each module of one crate.
struct Modules<'a>(BTreeMap<&'a ModulePath, &'a SourceFile>);

impl Modules<'_> {
    /// The module that defines what `path` means in the module `from`, if it is in this crate.
    fn resolve(&self, from: &[String], mut path: &[String], hops: usize) -> Option<ModulePath> {
        let mut module = from.to_vec();
        if path[0] == "crate" {
            module.clear();
            path = &path[1..];
        } else if path[0] == "super" {
            while path.first().is_some_and(|segment| segment == "super") {
                module.pop();
                path = &path[1..];
            }
        } else if !self.has_child(&module, &path[0]) {
            return None;
        }
        while let [name, rest @ ..] = path {
            if !self.has_child(&module, name) {
                return self.find_definition(module, name, hops);
            }
            module.push(name.clone());
            path = rest;
        }
        Some(module)
    }

    /// The module that defines `name`: either `module`, or the one that it imports the name from.
    fn find_definition(&self, module: ModulePath, name: &str, hops: usize) -> Option<ModulePath> {
        if hops == MAX_HOPS || name == "self" || name == "*" {
            return Some(module);
        }
        let paths = &self.0[&module].paths;
        let imports_of = |last: &str| -> Vec<&[String]> {
            let imports = paths.iter().filter(|path| path.usage != PathUsage::InPlace);
            let segments = imports.map(|path| &path.segments[..]);
            segments.filter(|segments| segments.last().unwrap() == last).collect()
        };
        if let Some(import) = imports_of(name).first() {
            return self.resolve(&module, import, hops + 1);
        }
        for glob in imports_of("*") {
            if let Some(source) = self.resolve(&module, glob, hops + 1)
                && self.defines(&source, name)
            {
                return Some(source);
            }
        }
        Some(module)
    }

    fn has_child(&self, module: &[String], name: &str) -> bool {
        self.0.contains_key(&child_module(module, name))
    }

    fn defines(&self, module: &ModulePath, name: &str) -> bool {
        let keywords = ["const", "enum", "fn", "struct", "trait", "type"];
        let mut pairs = self.0[module].tokens.windows(2);
        pairs.any(|pair| pair[1].is(name) && keywords.iter().any(|keyword| pair[0].is(keyword)))
    }
}
