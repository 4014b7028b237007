//! The places where data names a part of a mod's code.

use crate::content::tree::TomlNode;
use crate::content::values::{Behaviour, Brain, CodedEncounter, CodedRules, Generator, Referable};
use crate::diagnostic::{Diagnostic, Location};
use shiver_sdk::Id;
use shiver_sdk::abi::Role;

/// A place where data names a part. It is checked later, because only the module can say whether it
/// has that part.
#[derive(Debug, Clone)]
pub struct PartUse {
    pub role: Role,
    /// What errors call the role.
    pub role_name: &'static str,
    pub id: Id,
    /// The mod whose data names it.
    pub user: Id,
    pub location: Location,
}

/// The role that `name` stands for, unless it is the name of a table of data.
pub fn role_named(name: &str) -> Option<Role> {
    match name {
        Brain::TABLE => Some(Role::Brain),
        Behaviour::TABLE => Some(Role::Behaviour),
        Generator::TABLE => Some(Role::Generator),
        CodedEncounter::TABLE => Some(Role::Encounter),
        CodedRules::TABLE => Some(Role::Rules),
        _ => None,
    }
}

impl PartUse {
    pub(super) fn new(
        role: Role,
        role_name: &'static str,
        node: &TomlNode,
    ) -> Result<Self, Diagnostic> {
        let id = Id::from(node.text()).within(&node.owner);
        if id.owner().is_empty() {
            return Err(Diagnostic::error(format!("`{}` needs its mod's name", node.text()))
                .at(&node.location)
                .hint(format!("write it as \"mod:{}\"", id.name())));
        }
        Ok(Self { role, role_name, id, user: node.owner.clone(), location: node.location.clone() })
    }
}
