//! Splits the text of an expression into numbers, words and signs.

use std::ops::Range;
use winnow::ascii::{digit0, digit1};
use winnow::combinator::{alt, not, opt, terminated};
use winnow::token::{any, one_of, take_while};
use winnow::{Parser, Result};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TokenKind {
    Number,
    Dice,
    Word,
    /// An operator, or any other single character.
    Sign,
    End,
}

pub struct Token<'a> {
    pub kind: TokenKind,
    /// Its characters. There are none at the end of the source.
    pub text: &'a str,
    pub span: Range<usize>,
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// A name, with or without a mod's name before it.
fn word(input: &mut &str) -> Result<()> {
    let name = || take_while(1.., is_word_character);
    (name(), opt((':', name()))).void().parse_next(input)
}

/// The token that starts `start` bytes into `source`.
pub fn token_at(source: &str, start: usize) -> Token<'_> {
    let word_boundary = || not(one_of(|next| is_word_character(next) || next == ':'));
    let double_sign =
        alt((alt(["&&", "||", "==", "!=", "<=", ">="]), alt(["++", "--", "+=", "-="])));
    let mut lexer = alt((
        terminated((digit0, 'd', digit1), word_boundary()).value(TokenKind::Dice),
        terminated(digit1, word_boundary()).value(TokenKind::Number),
        word.value(TokenKind::Word),
        double_sign.value(TokenKind::Sign),
        any.value(TokenKind::Sign),
    ));

    let Ok((rest, kind)) = lexer.parse_peek(&source[start..]) else {
        return Token { kind: TokenKind::End, text: "", span: start..start };
    };
    let span = start..source.len() - rest.len();
    Token { kind, text: &source[span.clone()], span }
}

/// The length of the id that `text` starts with. Unlike a word, an id may contain `-`.
pub fn id_length(text: &str) -> usize {
    let is_in_id = |character| is_word_character(character) || matches!(character, '-' | ':');
    text.find(|character| !is_in_id(character)).unwrap_or(text.len())
}
