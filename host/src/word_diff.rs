//! Finds the words in which two texts differ.

use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices};
use std::ops::Range;

/// Two texts in pieces. The first piece of each is in both, the second is not, and so on by turns.
#[derive(Serialize)]
pub struct Comparison {
    pub was: Vec<String>,
    pub now: Vec<String>,
}

impl Comparison {
    pub fn new(was: &str, now: &str) -> Self {
        let was = Words::of(was);
        let now = Words::of(now);
        let mut only_was = Vec::new();
        let mut only_now = Vec::new();
        for edit in capture_diff_slices(Algorithm::Myers, &was.words(), &now.words()) {
            if edit.tag() != DiffTag::Equal {
                only_was.push(edit.old_range());
                only_now.push(edit.new_range());
            }
        }
        Self { was: was.cut_around(&only_was), now: now.cut_around(&only_now) }
    }
}

/// A text, and the bytes of each word and each sign in it.
struct Words<'a> {
    text: &'a str,
    spans: Vec<Range<usize>>,
}

impl<'a> Words<'a> {
    fn of(text: &'a str) -> Self {
        let mut spans: Vec<Range<usize>> = Vec::new();
        let mut is_in_word = false;
        for (start, character) in text.char_indices() {
            let end = start + character.len_utf8();
            let is_part_of_word = character.is_alphanumeric() || matches!(character, '#' | '-');
            match spans.last_mut() {
                Some(word) if is_in_word && is_part_of_word => word.end = end,
                _ if character.is_whitespace() => {}
                _ => spans.push(start..end),
            }
            is_in_word = is_part_of_word;
        }
        Self { text, spans }
    }

    fn words(&self) -> Vec<&'a str> {
        self.spans.iter().map(|span| &self.text[span.clone()]).collect()
    }

    /// The text, cut before and after each of `runs`, which are ranges of its words.
    fn cut_around(&self, runs: &[Range<usize>]) -> Vec<String> {
        let mut pieces = Vec::new();
        let mut done = 0;
        for run in runs.iter().filter(|run| !run.is_empty()) {
            let start = self.spans[run.start].start;
            let end = self.spans[run.end - 1].end;
            pieces.push(self.text[done..start].into());
            pieces.push(self.text[start..end].into());
            done = end;
        }
        pieces.push(self.text[done..].into());
        pieces
    }
}
