//! The words for overrides, and for what they are laid over.

use super::wording::{Wording, quoted};
use crate::words::listed;
use shiver_sdk::{Category, Overrides, Subject};

impl Wording<'_> {
    pub fn subject_of_overrides(&self, subject: &Subject) -> String {
        let defs = &self.world.defs;
        match subject {
            Subject::Actor(actor) => self.target(*actor),
            Subject::Item(item) => self.item(*item),
            Subject::Kind(Category::Item, kind) => format!("every {}", defs.items.name(kind)),
            Subject::Kind(_, kind) => format!("every {}", defs.monsters.name(kind)),
            _ => "something".into(),
        }
    }

    /// Words that can follow "make it", such as "called “Sting” and with +2 attack".
    pub fn overrides(&self, overrides: &Overrides) -> String {
        let mut details = Vec::new();
        details.extend(overrides.name.as_ref().map(|name| format!("called {}", quoted(name))));
        details.extend(overrides.glyph.map(|glyph| format!("drawn as “{glyph}”")));
        details.extend(overrides.color.as_ref().map(|color| format!("coloured {color}")));
        details.extend(
            overrides.description.as_ref().map(|text| format!("described as {}", quoted(text))),
        );
        for (stat, amount) in &overrides.modifiers {
            details.push(format!("with {amount:+} {}", self.world.defs.stats.name(stat)));
        }
        for tag in &overrides.tags {
            details.push(format!("tagged `{tag}`"));
        }
        details.extend(overrides.shine.map(|radius| format!("shining {radius} far")));
        if overrides.is_secret {
            details.push("secret".into());
        }
        if details.is_empty() { "just as it is defined".into() } else { listed(&details) }
    }
}
