//! Which names a mod, a definition or an option may have.

use crate::diagnostic::{Diagnostic, Location};
use shiver_sdk::Id;

/// Whether `name` can be one half of an id. Such names are also safe as file names.
pub fn is_name(name: &str) -> bool {
    (1..=60).contains(&name.len())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
}

/// Fails unless `name` can be one half of an id. `purpose` is what the error says it is for.
pub fn check_name(name: &str, purpose: &str, location: &Location) -> Result<Id, Diagnostic> {
    if is_name(name) {
        return Ok(name.into());
    }
    let hint = if name.contains(':') {
        "leave out the mod; to change another mod's definition, use `[patch.…]`"
    } else {
        "use 1 to 60 ASCII letters, digits, `_` and `-`"
    };
    Err(Diagnostic::error(format!("`{name}` cannot be {purpose}")).at(location).hint(hint))
}
