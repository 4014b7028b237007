//! Checks the keys `template` and `was`, which decide what ids there are.

use super::renames::WAS_KEY;
use super::warnings::Warnings;
use crate::content::tree::{TomlNode, TomlValue};
use crate::diagnostic::Diagnostic;

pub fn is_template(body: &TomlNode) -> bool {
    body.get("template").is_some_and(|flag| matches!(flag.value, TomlValue::Flag(true)))
}

pub fn warn_unless_template_is_flag(layer: &TomlNode, warnings: &mut Warnings) {
    let Some(value) = layer.get("template") else { return };
    if !matches!(value.value, TomlValue::Flag(_)) {
        warnings.add(&value.location, || {
            Diagnostic::warning(format!("`template` is ignored, since it is {}", value.type_name()))
                .hint("write it like `true`, without quotes")
        });
    }
}

/// Fails if `patch` would change which ids exist. Those are settled before any patch is read.
pub fn check_patchable(patch: &TomlNode, own_table: &TomlNode) -> Result<(), Diagnostic> {
    if let Some(value) = patch.get("template")
        && let TomlValue::Flag(is_wanted) = value.value
        && is_wanted != is_template(own_table)
    {
        let hint = if is_wanted {
            "to keep it out of the game, write `disabled = true`"
        } else {
            "define something of your own that `extends` it"
        };
        let problem = Diagnostic::error("a patch cannot change whether a definition is a template");
        return Err(problem.at(&value.location).hint(hint));
    }

    // A single value under this key is for a property or a stat of that name.
    if let Some(value) = patch.get(WAS_KEY)
        && matches!(value.value, TomlValue::List(_) | TomlValue::Table(_))
    {
        return Err(Diagnostic::error("a patch cannot give a definition earlier ids")
            .at(&value.location)
            .hint("write `was` in the definition itself"));
    }
    Ok(())
}
