//! Finds the paths that code names: those that it imports, and those that it writes in place.

use super::tokens::{Token, TokenKind};

/// A path such as `crate::world::World`.
#[derive(Debug, Clone)]
pub struct NamedPath {
    pub segments: Vec<String>,
    pub usage: PathUsage,
    pub line: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PathUsage {
    /// In a `use`.
    Import,
    /// In a `pub use`.
    ReExport,
    /// In a type, a pattern or an expression.
    InPlace,
}

/// Every path in `tokens`. A `use` with braces gives one path for each name in them.
pub fn find_paths(tokens: &[Token]) -> Vec<NamedPath> {
    let mut paths = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let rest = &tokens[at..];
        // `use<'a>` is a bound on a type, and imports nothing.
        if rest[0].is("use") && !rest[1].is("<") {
            let length = rest.iter().position(|token| token.is(";")).expect("a `use` has an end");
            let usage = if ends_with_visibility(&tokens[..at]) {
                PathUsage::ReExport
            } else {
                PathUsage::Import
            };
            for segments in expand_use(&rest[1..=length]) {
                paths.push(NamedPath { segments, usage, line: rest[0].line });
            }
            at += length;
            continue;
        }
        let segments = leading_path(rest);
        if segments.len() < 2 {
            at += 1;
            continue;
        }
        at += 2 * segments.len() - 1;
        paths.push(NamedPath { segments, usage: PathUsage::InPlace, line: rest[0].line });
    }
    paths
}

/// Whether the last thing in `tokens` is `pub` or the like of `pub(crate)`.
fn ends_with_visibility(tokens: &[Token]) -> bool {
    match tokens {
        [.., last] if last.is(")") => {
            let open = tokens.iter().rposition(|token| token.is("(")).expect("brackets match");
            tokens[open - 1].is("pub")
        }
        [.., last] => last.is("pub"),
        [] => false,
    }
}

/// The paths in what follows the word `use`, up to and with its semicolon.
fn expand_use(tokens: &[Token]) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    let mut path: Vec<String> = Vec::new();
    // How long the path was at each brace that is still open.
    let mut prefix_lengths = Vec::new();
    let mut is_alias = false;
    for token in tokens {
        match &*token.text {
            "::" => {}
            "as" => is_alias = true,
            "{" => prefix_lengths.push(path.len()),
            "," | "}" | ";" => {
                if path.len() > prefix_lengths.last().copied().unwrap_or(0) {
                    paths.push(path.clone());
                }
                if token.is("}") {
                    prefix_lengths.pop();
                }
                path.truncate(prefix_lengths.last().copied().unwrap_or(0));
                is_alias = false;
            }
            _ if is_alias => {}
            name => path.push(name.to_owned()),
        }
    }
    paths
}

/// The words at the start of `tokens` that `::` joins.
fn leading_path(tokens: &[Token]) -> Vec<String> {
    let mut segments = Vec::new();
    for pair in tokens.chunks(2) {
        if pair[0].kind != TokenKind::Word {
            break;
        }
        segments.push(pair[0].text.clone());
        if !pair.get(1).is_some_and(|next| next.is("::")) {
            break;
        }
    }
    segments
}

#[test]
fn braces_are_expanded_and_each_usage_is_told_apart() {
    let source = "use a::{b::{self, C as D}, e::*,}; pub(crate) use f::G; fn h() { i::j::<K>() }";
    let found: Vec<String> = find_paths(&super::tokens::tokenize(source))
        .iter()
        .map(|path| format!("{:?} {}", path.usage, path.segments.join("::")))
        .collect();
    let expected =
        ["Import a::b::self", "Import a::b::C", "Import a::e::*", "ReExport f::G", "InPlace i::j"];
    assert_eq!(found, expected);
}
