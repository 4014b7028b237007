//! Chooses the hint for a file that is not valid TOML.
//!
//! An error from `toml` has no kind, only a message and a span. So the mistake is identified by
//! looking at the token in that span, with the parser that `toml` itself uses.

use crate::diagnostic::Location;
use std::ops::Range;
use toml_parser::decoder::ScalarKind;
use toml_parser::parser::{Event, EventKind, RecursionGuard, ValidateWhitespace, parse_document};
use toml_parser::{Expected, ParseError, Raw};

/// How deep `toml` lets lists and tables nest. Without a limit, a file could overflow the stack.
const MAX_NESTING: u32 = 80;

enum SyntaxMistake {
    KeyDefinedTwice,
    KeyNeedsQuotes,
    ValueNeedsQuotes,
    UnknownEscape,
    Other,
}

/// What to do about the syntax error at `location`.
pub fn syntax_hint(location: &Location) -> &'static str {
    if let Some(hint) = pasted_text_hint(location) {
        return hint;
    }
    match identify_mistake(&location.source.text, &location.span) {
        SyntaxMistake::KeyDefinedTwice => "give each key and table once",
        SyntaxMistake::KeyNeedsQuotes => "put the key in quotes, as in \"mod:name\"",
        SyntaxMistake::ValueNeedsQuotes => "put the value in quotes",
        SyntaxMistake::UnknownEscape => "write a backslash twice, or use 'single quotes'",
        SyntaxMistake::Other => "this is not valid TOML; a line is `key = value` or `[table]`",
    }
}

/// The hint for a line that has what a web page or a word processor puts in, in any language.
pub fn pasted_text_hint(location: &Location) -> Option<&'static str> {
    let line = line_around(&location.source.text, location.span.start);
    if line.contains(['“', '”', '‘', '’']) {
        return Some("use straight quotes, \"like these\"");
    }
    line.contains('\u{a0}').then_some("this line has a no-break space; type a plain one")
}

fn identify_mistake(text: &str, span: &Range<usize>) -> SyntaxMistake {
    let source = toml_parser::Source::new(text);
    let Some(events) = parse_structure(source) else { return SyntaxMistake::Other };
    for event in &events {
        let token = event.span().start()..event.span().end();
        if span.start < token.start || token.end < span.end {
            continue;
        }
        let Some(raw) = source.get(event) else { continue };
        let covers_token = *span == token;
        match event.kind() {
            EventKind::SimpleKey => return mistake_in_key(event, raw, covers_token),
            EventKind::Scalar => return mistake_in_value(event, raw, covers_token),
            _ => {}
        }
    }
    SyntaxMistake::Other
}

fn line_around(text: &str, offset: usize) -> &str {
    let before = &text[..text.floor_char_boundary(offset)];
    let start = before.rfind('\n').map_or(0, |newline| newline + 1);
    text[start..].lines().next().unwrap_or_default()
}

/// The keys, values and punctuation of `source`, unless they are arranged wrongly. `toml` reports
/// such an error before any error inside a key or a value.
fn parse_structure(source: toml_parser::Source) -> Option<Vec<Event>> {
    let tokens = source.lex().into_vec();
    let mut events = Vec::new();
    let mut error: Option<ParseError> = None;
    let mut validator = ValidateWhitespace::new(&mut events, source);
    parse_document(&tokens, &mut RecursionGuard::new(&mut validator, MAX_NESTING), &mut error);
    if error.is_some() { None } else { Some(events) }
}

fn mistake_in_key(key: &Event, raw: Raw, covers_token: bool) -> SyntaxMistake {
    let mut error: Option<ParseError> = None;
    raw.decode_key(&mut (), &mut error);
    let is_quoted = key.encoding().is_some();
    match error {
        // A key that is well formed can be at fault only by clashing with an earlier one.
        None if covers_token => SyntaxMistake::KeyDefinedTwice,
        Some(_) if !is_quoted => SyntaxMistake::KeyNeedsQuotes,
        Some(error) if expects_escape(&error) => SyntaxMistake::UnknownEscape,
        None | Some(_) => SyntaxMistake::Other,
    }
}

fn mistake_in_value(value: &Event, raw: Raw, covers_token: bool) -> SyntaxMistake {
    let mut error: Option<ParseError> = None;
    let kind = raw.decode_scalar(&mut (), &mut error);
    let is_quoted = value.encoding().is_some();
    if kind == ScalarKind::String && !is_quoted && covers_token {
        SyntaxMistake::ValueNeedsQuotes
    } else if error.is_some_and(|error| expects_escape(&error)) {
        SyntaxMistake::UnknownEscape
    } else {
        SyntaxMistake::Other
    }
}

/// Whether the parser wanted one of the letters that can follow a backslash, such as `n`.
fn expects_escape(error: &ParseError) -> bool {
    error.expected().is_some_and(|expected| expected.contains(&Expected::Literal("n")))
}

#[cfg(test)]
mod tests {
    use crate::content::text::source_from_text;
    use crate::content::tree::TomlNode;

    #[test]
    fn each_mistake_has_its_hint() {
        let cases = [
            ("a = “b”", "use straight quotes"),
            ("a\u{a0}= 1", "this line has a no-break space"),
            ("a = 1\na = 2", "give each key and table once"),
            ("[a]\n[a]", "give each key and table once"),
            ("core:heals = 1", "put the key in quotes"),
            ("glyph = w", "put the value in quotes"),
            ("glyph = \"\\ \"", "write a backslash twice"),
            ("a = [1", "this is not valid TOML"),
            ("a", "this is not valid TOML"),
        ];
        for (text, expected) in cases {
            let problem = TomlNode::parse(&source_from_text("test.toml", text)).unwrap_err();
            assert!(problem.hint_text().starts_with(expected), "{text}: {}", problem.brief());
        }
    }
}
