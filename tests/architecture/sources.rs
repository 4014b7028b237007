//! Reads the source files of a crate, without their tests.

use super::paths::{NamedPath, find_paths};
use super::tokens::{Token, starts_with, tokenize};
use crate::rig::{files_in, repository};

pub const ENGINE: &str = "engine/src";
pub const HOST: &str = "host/src";

/// A module's names from the root of its crate, such as `["rules", "hooks"]`.
pub type ModulePath = Vec<String>;

pub struct SourceFile {
    /// The file's path from the crate's folder of sources, such as `rules/hooks/mod.rs`.
    pub name: String,
    pub module: ModulePath,
    /// Its code, without the items that are marked `#[cfg(test)]`.
    pub tokens: Vec<Token>,
    pub paths: Vec<NamedPath>,
    /// The modules in other files that it declares for tests only.
    test_modules: Vec<ModulePath>,
}

impl SourceFile {
    pub fn parse(name: &str, source: &str) -> Self {
        let module = module_of(name);
        let all_tokens = tokenize(source);
        let mut rest = &all_tokens[..];
        let mut tokens = Vec::new();
        let mut test_modules = Vec::new();
        while let Some(token) = rest.first() {
            if !starts_with(rest, &["#", "[", "cfg", "(", "test", ")", "]"]) {
                tokens.push(token.clone());
                rest = &rest[1..];
                continue;
            }
            let (item, after) = rest.split_at(item_length(rest));
            if let [.., keyword, child, _semicolon] = item
                && keyword.is("mod")
            {
                test_modules.push(child_module(&module, &child.text));
            }
            rest = after;
        }
        let paths = find_paths(&tokens);
        Self { name: name.to_owned(), module, tokens, paths, test_modules }
    }

    /// The module at the top of the crate that it belongs to. The crate's root has none.
    pub fn top_module(&self) -> Option<&str> {
        self.module.first().map(String::as_str)
    }
}

/// Every file under `root` that is not for tests only.
pub fn read_crate(root: &str) -> Vec<SourceFile> {
    let root = repository(root);
    let mut files = Vec::new();
    for path in files_in(&root, "rs") {
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        files.push(SourceFile::parse(&name, &std::fs::read_to_string(&path).unwrap()));
    }
    let test_modules: Vec<ModulePath> =
        files.iter().flat_map(|file| file.test_modules.clone()).collect();
    files.retain(|file| !test_modules.iter().any(|module| file.module.starts_with(module)));
    files
}

pub fn child_module(parent: &[String], name: &str) -> ModulePath {
    let mut child = parent.to_vec();
    child.push(name.to_owned());
    child
}

/// Fails with all of `violations`, if there are any.
#[track_caller]
pub fn assert_no_violations(violations: &[String]) {
    assert!(violations.is_empty(), "\n{}", violations.join("\n"));
}

fn module_of(file_name: &str) -> ModulePath {
    if file_name == "lib.rs" || file_name == "main.rs" {
        return Vec::new();
    }
    let names = file_name.trim_end_matches(".rs").split('/');
    names.filter(|&name| name != "mod").map(String::from).collect()
}

/// How many tokens the item at the start of `tokens` has. It ends with a semicolon or a block, or
/// else where the block around it ends.
fn item_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        if token.is("{") || token.is("(") || token.is("[") {
            depth += 1;
        } else if token.is("}") || token.is(")") || token.is("]") {
            depth -= 1;
        }
        if depth < 0 {
            return index;
        }
        if depth == 0 && (token.is(";") || token.is("}")) {
            return index + 1;
        }
    }
    tokens.len()
}

#[test]
fn tests_are_left_out_and_the_code_after_them_is_not() {
    let source = "#[cfg(test)] mod fixtures; #[cfg(test)] mod tests { fn a() { '}'; } } after";
    let file = SourceFile::parse("rules/mod.rs", source);
    let texts: Vec<&str> = file.tokens.iter().map(|token| &*token.text).collect();
    assert_eq!(texts, ["after"]);
    assert_eq!(file.test_modules, [["rules", "fixtures"]]);
}
