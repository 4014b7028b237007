//! Which parts a mod's code holds, and what each listens for.

use super::runtime::RunnableModule;
use crate::rules::TopicSet;
use shiver_sdk::Id;
use shiver_sdk::abi::{Description, Occasion, Role};

/// How many of the parts that a module describes are kept.
const MAX_PARTS: usize = 10_000;

/// For each role that has one, the hook without which a part in that role can do nothing.
const NEEDED_HOOKS: [(Role, &str); 5] = [
    (Role::Brain, "on_monster_turn"),
    (Role::Generator, "on_generate_level"),
    (Role::Migration, "on_migrate"),
    (Role::Encounter, "on_encounter_start"),
    (Role::Bot, "on_bot_turn"),
];

pub enum PartList {
    Described {
        parts: Vec<DescribedPart>,
        takes_brief_views: bool,
    },
    /// The module does not describe itself, so any name may be a part in any role but these.
    AnyName {
        impossible_roles: Vec<Role>,
    },
}

pub struct DescribedPart {
    name: Id,
    role: Role,
    topics: TopicSet,
}

impl PartList {
    pub fn described(description: &Description) -> Self {
        let parts = description.parts.iter().take(MAX_PARTS).map(|part| DescribedPart {
            name: part.name.clone(),
            role: part.role,
            topics: part.topics.iter().copied().collect(),
        });
        Self::Described { parts: parts.collect(), takes_brief_views: description.takes_brief_views }
    }

    pub fn undescribed(module: &impl RunnableModule) -> Self {
        let mut impossible_roles = Vec::new();
        for (role, hook) in NEEDED_HOOKS {
            let index = Occasion::HOOKS.iter().position(|name| *name == hook);
            if !index.is_some_and(|index| module.has_hook(index)) {
                impossible_roles.push(role);
            }
        }
        Self::AnyName { impossible_roles }
    }

    /// The names of the parts in `role`, or `None` if the module does not describe itself.
    pub fn names(&self, role: Role) -> Option<Vec<&str>> {
        let Self::Described { parts, .. } = self else { return None };
        Some(parts.iter().filter(|part| part.role == role).map(|part| &*part.name).collect())
    }

    /// What the part `name` listens for, or `None` if it cannot be called in `role`.
    pub fn topics(&self, name: &str, role: Role) -> Option<TopicSet> {
        match self {
            Self::Described { parts, .. } => {
                let part = parts.iter().find(|part| *part.name == *name && part.role == role)?;
                Some(part.topics)
            }
            Self::AnyName { impossible_roles } if impossible_roles.contains(&role) => None,
            Self::AnyName { .. } => Some(TopicSet::ALL),
        }
    }

    pub fn takes_brief_views(&self) -> bool {
        matches!(self, Self::Described { takes_brief_views: true, .. })
    }

    /// What any of the parts listens for.
    pub fn all_topics(&self) -> TopicSet {
        let Self::Described { parts, .. } = self else { return TopicSet::ALL };
        parts.iter().map(|part| part.topics).fold(TopicSet::default(), TopicSet::union)
    }
}
