//! The English around a name or a number: articles, plurals and lists.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shiver_sdk::Text;

/// What goes before a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Article {
    /// The name takes "a" or "the".
    A,
    /// The name takes "an" or "the".
    An,
    /// The name always takes "the", since there is only one.
    The,
    /// The name is of something that is not counted, and takes "some" or "the".
    Some,
    /// The name is already plural. It takes "some" or "the", and verbs agree with it.
    Plural,
    /// The name is a proper one, and takes nothing.
    None,
}

/// A name, with what is needed to use it in a sentence.
#[derive(Debug, Clone, PartialEq)]
pub struct Noun {
    pub name: Text,
    /// If data does not give this, it is worked out from the name. So is `plural`.
    pub article: Option<Article>,
    pub plural: Option<Text>,
}

impl Noun {
    pub fn new(name: impl Into<Text>) -> Self {
        Self { name: name.into(), article: None, plural: None }
    }

    pub fn article(&self) -> Article {
        if let Some(article) = self.article {
            return article;
        }
        if self.name.starts_with(char::is_uppercase) || self.name.starts_with("the ") {
            Article::None
        } else if starts_with_vowel_sound(&self.name) {
            Article::An
        } else {
            Article::A
        }
    }

    /// Such as "the rat" or "Grendel".
    pub fn the(&self) -> String {
        match self.article() {
            Article::None => self.name.to_string(),
            _ => format!("the {}", self.name),
        }
    }

    /// Such as "a rat", "an hourglass" or "some bees".
    pub fn a(&self) -> String {
        match self.article() {
            Article::A => format!("a {}", self.name),
            Article::An => format!("an {}", self.name),
            Article::Some | Article::Plural => format!("some {}", self.name),
            Article::The | Article::None => self.the(),
        }
    }

    /// Such as "a rat" or "3 rats".
    pub fn counted(&self, count: u32) -> String {
        if count == 1 {
            return self.a();
        }
        match (&self.plural, self.article()) {
            (Some(plural), _) => format!("{count} {plural}"),
            (None, Article::A | Article::An) => format!("{count} {}", regular_plural(&self.name)),
            (None, _) => format!("{} ×{count}", self.name),
        }
    }

    /// The start of a sentence about it, with whichever form of the verb agrees.
    pub fn does(&self, singular: &str, plural: &str) -> String {
        let verb = if self.article() == Article::Plural { plural } else { singular };
        format!("{} {verb}", capitalised(&self.the()))
    }
}

fn starts_with_vowel_sound(name: &str) -> bool {
    const SOUND_LIKE_VOWELS: [&str; 9] =
        ["heir", "honest", "hono", "hour", "unid", "unim", "unin", "8", "11"];
    const SOUND_LIKE_CONSONANTS: [&str; 11] =
        ["eu", "ewe", "once", "one", "uku", "uni", "ura", "uri", "use", "usu", "uti"];
    let starts_with_any = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
    starts_with_any(&SOUND_LIKE_VOWELS)
        || (name.starts_with(['a', 'e', 'i', 'o', 'u']) && !starts_with_any(&SOUND_LIKE_CONSONANTS))
}

/// In a name such as "heap of coins", it is the word before "of" that changes.
fn regular_plural(name: &str) -> String {
    let (head, tail) = name.split_at(name.find(" of ").unwrap_or(name.len()));
    if ["s", "x", "z", "ch", "sh"].iter().any(|ending| head.ends_with(ending)) {
        return format!("{head}es{tail}");
    }
    match head.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'i', 'o', 'u']) => format!("{stem}ies{tail}"),
        _ => format!("{head}s{tail}"),
    }
}

/// Such as "1 turn" or "3 turns".
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    if count == "1" { format!("1 {noun}") } else { format!("{count} {}", regular_plural(noun)) }
}

/// Such as "a", "a and b" or "a, b, and c".
pub fn listed(phrases: &[String]) -> String {
    match phrases {
        [] => String::new(),
        [only] => only.clone(),
        [first, second] => format!("{first} and {second}"),
        [earlier @ .., last] => format!("{}, and {last}", earlier.join(", ")),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_article_goes_by_the_sound_of_the_name() {
        for expected in ["a unicorn", "an hourglass", "an eel", "a one-eyed cat", "a ewe", "a 狼"]
        {
            let (_, name) = expected.split_once(' ').unwrap();
            assert_eq!(Noun::new(name).a(), expected);
        }
        for name in ["The Keeper", "Grendel", "the drowned"] {
            assert_eq!([Noun::new(name).a(), Noun::new(name).the()], [name, name]);
        }
    }

    #[test]
    fn data_has_the_last_word() {
        let with = |name, article| Noun { article: Some(article), ..Noun::new(name) };
        assert_eq!(with("herb", Article::An).a(), "an herb");
        assert_eq!(with("Tide Warden", Article::The).a(), "the Tide Warden");
        assert_eq!(with("bees", Article::Plural).does("is", "are"), "The bees are");
        assert_eq!(with("tar", Article::Some).does("is", "are"), "The tar is");
        assert_eq!(Noun { plural: Some("mice".into()), ..Noun::new("mouse") }.counted(2), "2 mice");
    }

    #[test]
    fn a_count_agrees_with_its_noun() {
        assert_eq!([counted(1, "turn"), counted(0, "turn")], ["1 turn", "0 turns"]);
        let two = |name| Noun::new(name).counted(2);
        assert_eq!(
            [two("leech"), two("harpy"), two("key"), two("heap of coins"), two("Grendel")],
            ["2 leeches", "2 harpies", "2 keys", "2 heaps of coins", "Grendel ×2"]
        );
    }
}
