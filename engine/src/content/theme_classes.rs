//! The classes by which a theme knows the game's things, and those that a style sheet names.

use cssparser::{ParseError, Parser, Token};
use std::collections::BTreeSet;

/// Makes a class such as `actor-wolves-wolf` for `wolves:wolf`. A recording's ids can be any
/// printable ASCII, so whatever is not safe in a class is replaced.
pub fn id_class(prefix: &str, id: &str) -> String {
    format!("{prefix}-{}", id.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-"))
}

/// Every class that a selector of `sheet` names.
pub fn classes_in_sheet(sheet: &str) -> BTreeSet<String> {
    let mut classes = BTreeSet::new();
    collect_classes(&mut Parser::new(sheet), &mut classes);
    classes
}

fn collect_classes(parser: &mut Parser, classes: &mut BTreeSet<String>) {
    let mut follows_dot = false;
    while let Ok(token) = parser.next_including_whitespace().cloned() {
        match &token {
            Token::Ident(name) if follows_dot => _ = classes.insert(name.to_string()),
            Token::Function(_) | Token::ParenthesisBlock | Token::CurlyBracketBlock => {
                _ = parser.parse_nested_block(|inner| {
                    collect_classes(inner, classes);
                    Ok::<_, ParseError<()>>(())
                });
            }
            _ => {}
        }
        follows_dot = token == Token::Delim('.');
    }
}
