//! The words and signs of the expression language.

use winnow::ascii::{digit0, digit1};
use winnow::combinator::{alt, not, opt, terminated};
use winnow::token::{any, one_of, take_while};
use winnow::{Parser, Result};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Token {
    Number,
    Dice,
    Word,
    /// An operator, or any other one character.
    Sign,
    End,
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn word(input: &mut &str) -> Result<()> {
    (take_while(1.., is_word), opt((':', take_while(1.., is_word)))).void().parse_next(input)
}

/// The token that `text` starts with, and its length.
pub fn next(text: &str) -> (Token, usize) {
    let ends = || not(one_of(|c| is_word(c) || c == ':'));
    let pair = alt((alt(["&&", "||", "==", "!=", "<=", ">="]), alt(["++", "--", "+=", "-="])));
    let mut token = alt((
        terminated((digit0, 'd', digit1), ends()).value(Token::Dice),
        terminated(digit1, ends()).value(Token::Number),
        word.value(Token::Word),
        pair.value(Token::Sign),
        any.value(Token::Sign),
    ));
    let parsed = token.parse_peek(text);
    parsed.map_or((Token::End, 0), |(rest, token)| (token, text.len() - rest.len()))
}

/// The length of the id that `text` starts with. Unlike a word, it may hold `-`.
pub fn id(text: &str) -> usize {
    text.find(|c| !is_word(c) && c != '-' && c != ':').unwrap_or(text.len())
}
