//! Lines of the player's log: a template and named words.

use crate::words::{Article, Noun};
use shiver_sdk::{ActorId, Id, Text, choice, record};
use std::fmt::{self, Write};

/// No more slots are filled once a line has this many bytes. A template may use a long word many
/// times over, so a limit on the template alone is not enough.
const MAX_FILLED_BYTES: usize = 8192;
/// Only this many of a line's words can be named in its template.
const MAX_WORDS: usize = 32;

record! {
    pub struct LogLine {
        /// Text with slots. `{name}` stands for a word, and `{name:hit|hits}` for the form that
        /// agrees with that word.
        pub template: Text,
        pub words: Vec<(Id, Word)>,
        pub tone: Tone,
        pub turn: u32,
        /// The actor whose brain or behaviour said it, if one did.
        pub speaker: Option<ActorId>,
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
        /// Something whose name is plural.
        6 => Things(name: Text),
    }
}

impl From<Noun> for Word {
    fn from(noun: Noun) -> Self {
        match noun.article {
            None => Self::Thing(noun.name),
            Some(Article::Plural) => Self::Things(noun.name),
            Some(_) => Self::Plain(Text::clipped(&noun.the())),
        }
    }
}

choice! {
    /// What sort of news a line is.
    #[derive(Copy, Eq)]
    pub enum Tone {
        1 => Plain,
        2 => Good,
        3 => Bad,
        /// Said by a mod.
        4 => Story,
        /// About the program and not the game.
        5 => Notice,
        /// Said by a mod as the run ended, for the end screen.
        6 => Epilogue,
    }
}

impl LogLine {
    /// The template with its slots filled. What is not a slot for a known word stays as written.
    fn filled_template(&self) -> Result<String, fmt::Error> {
        let mut pieces = self.template.split('{');
        let mut text = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            if text.len() < MAX_FILLED_BYTES
                && let Some((slot, rest)) = piece.split_once('}')
                && let (name, forms) = slot.split_once(':').unwrap_or((slot, ""))
                && let Some(word) = self.word(name)
            {
                write_word(&mut text, word, forms)?;
                text.push_str(rest);
            } else {
                text.push('{');
                text.push_str(piece);
            }
        }
        Ok(text)
    }

    fn word(&self, name: &str) -> Option<&Word> {
        let (_, word) = self.words.iter().take(MAX_WORDS).find(|(key, _)| **key == *name)?;
        Some(word)
    }
}

/// Writes `word`. If `forms` is a pair such as `hit|hits`, it writes the form that agrees instead.
fn write_word(out: &mut String, word: &Word, forms: &str) -> fmt::Result {
    if let Some((first, second)) = forms.split_once('|') {
        let takes_first = matches!(word, Word::You | Word::Things(_) | Word::Number(1));
        return out.write_str(if takes_first { first } else { second });
    }
    match word {
        Word::You => out.write_str("you"),
        Word::Thing(name) => out.write_str(&Noun::new(name.clone()).the()),
        Word::Things(name) => write!(out, "the {name}"),
        Word::Number(number) => write!(out, "{number}"),
        Word::Plain(text) => out.write_str(text),
        Word::Unseen | Word::Unknown => out.write_str("something"),
    }
}

impl fmt::Display for LogLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.filled_template()?;
        let mut letters = text.chars();
        if self.tone != Tone::Notice
            && let Some(first) = letters.next()
        {
            return write!(f, "{}{}", first.to_uppercase(), letters.as_str());
        }
        f.write_str(&text)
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
        check("{a} {a:miss|misses}.", Word::Things("bees".into()), "The bees miss.");
        check("{a} {a:miss|misses}.", Word::Unseen, "Something misses.");
        check("{a} {a:coin|coins}", Word::Number(1), "1 coin");
    }

    #[test]
    fn what_is_not_an_argument_stays_as_written() {
        check("{b} {{a} {", Word::Plain("{a}".into()), "{b} {{a} {");
    }
}
