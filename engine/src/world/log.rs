//! Lines of the player's log: a template and named words.

use shiver_sdk::{Id, Text, choice, record};
use std::fmt::{self, Write};

record! {
    pub struct LogLine {
        pub template: Text,
        pub words: Vec<(Id, Word)>,
        pub tone: Tone,
        pub turn: u32,
    }
}

choice! {
    /// An argument, as the player knew it at the time.
    pub enum Word {
        1 => You,
        /// Something that takes "the".
        2 => Thing(name: Text),
        3 => Unseen,
        4 => Number(number: i32),
        5 => Plain(text: Text),
    }
}

choice! {
    #[derive(Copy, Eq)]
    pub enum Tone {
        1 => Plain,
        2 => Good,
        3 => Bad,
        /// Said by a mod.
        4 => Story,
        /// About the program and not the game.
        5 => Notice,
    }
}

impl LogLine {
    /// A template may use a long word many times over, so the result has a limit too.
    const LONGEST: usize = 8192;

    fn fill(&self, slot: &str, out: &mut String) -> Option<()> {
        let (name, forms) = slot.split_once(':').unwrap_or((slot, ""));
        let (_, word) = self.words.iter().take(32).find(|(known, _)| **known == *name)?;
        match (word, forms.split_once('|')) {
            (Word::You | Word::Number(1), Some((first, _))) => out.write_str(first),
            (_, Some((_, second))) => out.write_str(second),
            (Word::You, None) => out.write_str("you"),
            (Word::Thing(name), None) if name.starts_with(char::is_uppercase) => {
                out.write_str(name)
            }
            (Word::Thing(name), None) => write!(out, "the {name}"),
            (Word::Number(number), None) => write!(out, "{number}"),
            (Word::Plain(text), None) => out.write_str(text),
            (Word::Unseen | Word::Unknown, None) => out.write_str("something"),
        }
        .ok()
    }
}

impl fmt::Display for LogLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pieces = self.template.split('{');
        let mut out = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let filled = piece.split_once('}').filter(|_| out.len() < Self::LONGEST);
            match filled.and_then(|(slot, rest)| self.fill(slot, &mut out).map(|()| rest)) {
                Some(rest) => out.push_str(rest),
                None => write!(out, "{{{piece}")?,
            }
        }
        let mut letters = out.chars();
        match letters.next() {
            Some(first) if self.tone != Tone::Notice => {
                write!(f, "{}{}", first.to_uppercase(), letters.as_str())
            }
            _ => f.write_str(&out),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(template: &str, word: Word, expected: &str) {
        let line = LogLine {
            template: template.into(),
            words: vec![("a".into(), word)],
            ..LogLine::default()
        };
        assert_eq!(line.to_string(), expected);
    }

    #[test]
    fn verbs_and_articles_follow_who_it_is() {
        check("{a} {a:miss|misses}.", Word::You, "You miss.");
        check("{a} {a:miss|misses}.", Word::Thing("rat".into()), "The rat misses.");
        check("{a} {a:miss|misses}.", Word::Thing("Grendel".into()), "Grendel misses.");
        check("{a} {a:miss|misses}.", Word::Unseen, "Something misses.");
        check("{a} {a:coin|coins}", Word::Number(1), "1 coin");
    }

    #[test]
    fn what_is_not_an_argument_stays_as_written() {
        check("{b} {{a} {", Word::Plain("{a}".into()), "{b} {{a} {");
    }
}
