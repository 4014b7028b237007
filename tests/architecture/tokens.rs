//! Splits Rust source into tokens, so that no rule mistakes a comment or a string for code.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TokenKind {
    /// A name, a keyword or a number.
    Word,
    /// A string literal of any sort. Its text has no quotes.
    String,
    /// `::`, or one character of punctuation.
    Symbol,
}

#[derive(Debug, Clone)]
pub struct Token {
    pub kind: TokenKind,
    pub text: String,
    pub line: usize,
}

impl Token {
    /// Whether this is the word or the symbol `text`.
    pub fn is(&self, text: &str) -> bool {
        self.kind != TokenKind::String && self.text == text
    }
}

/// Whether `tokens` begin with these words and symbols.
pub fn starts_with(tokens: &[Token], texts: &[&str]) -> bool {
    tokens.len() >= texts.len() && tokens.iter().zip(texts).all(|(token, text)| token.is(text))
}

/// The tokens of `source`. Comments and character literals are left out.
pub fn tokenize(source: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut rest = source;
    let mut line = 1;
    while !rest.is_empty() {
        let length = if let Some(length) = ignored_length(rest) {
            length
        } else {
            let next = next_token(rest);
            tokens.push(Token { kind: next.kind, text: next.text, line });
            next.length
        };
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    tokens
}

/// The length of the space, comment or character literal at the start of `rest`, if there is one.
fn ignored_length(rest: &str) -> Option<usize> {
    let mut characters = rest.chars();
    let first = characters.next()?;
    if first.is_whitespace() {
        return Some(first.len_utf8());
    }
    if rest.starts_with("//") {
        return Some(rest.find('\n').unwrap_or(rest.len()));
    }
    if rest.starts_with("/*") {
        return Some(block_comment_length(rest));
    }
    if rest.starts_with("'\\") {
        return Some(3 + rest[3..].find('\'')? + 1);
    }
    // A lifetime has no second quote.
    let quoted = characters.next()?;
    if first == '\'' && characters.next() == Some('\'') {
        return Some(quoted.len_utf8() + 2);
    }
    None
}

fn block_comment_length(rest: &str) -> usize {
    let mut depth = 0;
    let mut length = 0;
    loop {
        match &rest.as_bytes()[length..length + 2] {
            b"/*" => depth += 1,
            b"*/" => depth -= 1,
            _ => {
                length += 1;
                continue;
            }
        }
        length += 2;
        if depth == 0 {
            return length;
        }
    }
}

/// A token, and how many bytes of source it took.
struct Scanned {
    kind: TokenKind,
    text: String,
    length: usize,
}

fn next_token(rest: &str) -> Scanned {
    if rest.starts_with('"') {
        return quoted_string(rest);
    }
    if let Some(string) = raw_string(rest) {
        return string;
    }
    let word_length = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
    if word_length > 0 {
        let text = rest[..word_length].to_owned();
        return Scanned { kind: TokenKind::Word, text, length: word_length };
    }
    let length = if rest.starts_with("::") { 2 } else { rest.ceil_char_boundary(1) };
    Scanned { kind: TokenKind::Symbol, text: rest[..length].to_owned(), length }
}

/// Each escape but `\"` becomes a space, so that the `n` of `\n` does not join the word after it.
fn quoted_string(rest: &str) -> Scanned {
    let mut text = String::new();
    let mut characters = rest.char_indices().skip(1);
    loop {
        match characters.next().expect("a string has an end") {
            (end, '"') => return Scanned { kind: TokenKind::String, text, length: end + 1 },
            (_, '\\') => {
                let is_quote = matches!(characters.next(), Some((_, '"')));
                text.push(if is_quote { '"' } else { ' ' });
            }
            (_, character) => text.push(character),
        }
    }
}

fn raw_string(rest: &str) -> Option<Scanned> {
    let after_prefix = ["r", "br", "cr"].iter().find_map(|prefix| rest.strip_prefix(prefix))?;
    let after_hashes = after_prefix.trim_start_matches('#');
    let hashes = "#".repeat(after_prefix.len() - after_hashes.len());
    let (text, after) = after_hashes.strip_prefix('"')?.split_once(&format!("\"{hashes}"))?;
    Some(Scanned { kind: TokenKind::String, text: text.into(), length: rest.len() - after.len() })
}

#[test]
fn comments_and_quotes_do_not_hide_code_or_pass_for_it() {
    let source = r###"a::b // "c"
        /* d /* e */ f */ '"' '\'' &'g "h // \"i" r#"j "k""#"###;
    let tokens = tokenize(source);
    let texts: Vec<&str> = tokens.iter().map(|token| &*token.text).collect();
    assert_eq!(texts, ["a", "::", "b", "&", "'", "g", "h // \"i", "j \"k\""]);
    assert_eq!(tokens[3].line, 2);
}
