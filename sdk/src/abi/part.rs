//! Holds the types that a mod exports, and sends each view to the one that it names.

use super::{API, Description, Host, Occasion, PartInfo, Reply, Role, View};
use crate::Topic;

/// Runs one hook of a part.
type RunHook = fn(View, &dyn Host) -> Reply;

/// An exported type, with its trait erased.
#[derive(Clone, Copy)]
pub struct Part {
    type_name: &'static str,
    /// A hash of the name in snake case, which costs less fuel to compare than the name would.
    name_hash: u64,
    role: Role,
    topics: &'static [Topic],
    run: RunHook,
}

impl Part {
    /// A part that still needs [`Self::named`].
    pub(crate) const fn unnamed(role: Role, topics: &'static [Topic], run: RunHook) -> Self {
        Self { type_name: "", name_hash: 0, role, topics, run }
    }

    /// Names the part after its type.
    pub const fn named(self, type_name: &'static str) -> Self {
        let letters = type_name.as_bytes();
        let mut name_hash = 0;
        let mut index = 0;
        while index < letters.len() {
            if starts_word(letters, index) {
                name_hash = hash_byte(name_hash, b'_');
            }
            name_hash = hash_byte(name_hash, letters[index].to_ascii_lowercase());
            index += 1;
        }
        Self { type_name, name_hash, ..self }
    }

    fn snake_case_name(&self) -> String {
        let mut name = String::new();
        for (index, letter) in self.type_name.char_indices() {
            if starts_word(self.type_name.as_bytes(), index) {
                name.push('_');
            }
            name.push(letter.to_ascii_lowercase());
        }
        name
    }

    fn info(&self) -> PartInfo {
        // The player's death has a topic of its own, because a module of API level 1 expects never
        // to hear of it.
        let mut topics = self.topics.to_vec();
        if topics.contains(&Topic::Died) {
            topics.push(Topic::PlayerDied);
        }
        PartInfo { name: self.snake_case_name().into(), role: self.role, topics }
    }
}

/// Describes a module that is made of `parts`.
pub fn describe(parts: &[Part]) -> Description {
    Description { api: API, parts: parts.iter().map(Part::info).collect(), takes_brief_views: true }
}

/// The occasions on which any of `parts` is called, with a bit for each tag.
pub const fn occasions_of(mut parts: &[Part]) -> u64 {
    let mut tags = 0;
    while let [part, rest @ ..] = parts {
        tags |= Occasion::tags_for(part.role);
        parts = rest;
    }
    tags
}

/// Runs the part that `view` names.
pub fn dispatch(parts: &[Part], view: View, host: &dyn Host) -> Reply {
    let name_hash = view.part.name().bytes().fold(0, hash_byte);
    let Some(part) = parts.iter().find(|part| part.name_hash == name_hash) else {
        panic!("`{}` is not in this mod's export!(…)", view.part)
    };
    (part.run)(view, host)
}

/// Whether snake case puts an underscore before the letter at `index` of a type's name.
const fn starts_word(letters: &[u8], index: usize) -> bool {
    let next_is_lowercase = index + 1 < letters.len() && letters[index + 1].is_ascii_lowercase();
    index > 0
        && letters[index].is_ascii_uppercase()
        && (!letters[index - 1].is_ascii_uppercase() || next_is_lowercase)
}

/// Adds one byte to an FNV-1a hash.
const fn hash_byte(hash: u64, byte: u8) -> u64 {
    (hash ^ byte as u64).wrapping_mul(0x100_0000_01b3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check_name(type_name: &'static str, expected: &str) {
        let part = Part::unnamed(Role::Brain, &[], |_, _| Reply::default()).named(type_name);
        assert_eq!(part.name_hash, expected.bytes().fold(0, hash_byte));
        assert_eq!(*describe(&[part]).parts[0].name, *expected);
    }

    #[test]
    fn type_names_become_snake_case() {
        check_name("Hound", "hound");
        check_name("PackLeader", "pack_leader");
        check_name("NPCGuard2", "npc_guard2");
    }
}
