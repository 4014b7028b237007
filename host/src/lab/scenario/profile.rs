//! Reads the profile that a scenario starts from.

use crate::content::{DataReader, Definitions, TomlNode};
use crate::diagnostic::Diagnostic;
use crate::disk::read_profile;
use crate::profile::{Profile, piece_of};
use shiver_sdk::Id;
use std::path::Path;

/// The profile that `node` gives, either as a path relative to `folder` or as a table of pieces.
pub fn read_given_profile(
    node: &TomlNode,
    folder: &Path,
    defs: &Definitions,
    reader: &DataReader,
) -> Option<Profile> {
    if !node.text().is_empty() {
        let profile = read_profile(&folder.join(node.text()));
        return reader.ok_or_report(profile.map_err(|problem| problem.at(&node.location)));
    }

    let mut profile = Profile::default();
    for (key, value) in
        reader.ok_or_report(node.expect_table("`[profile]`, or the path of a file"))?
    {
        let name: Id = reader.read(key)?;
        if name.owner().is_empty() {
            let problem =
                Diagnostic::error(format!("`{name}` needs its mod's name")).at(&key.location);
            reader.report(problem.hint(format!("write it as \"mod:{name}\"")));
        } else if !defs.has_mod(name.owner()) {
            let problem =
                Diagnostic::error(format!("no mod `{}` is loaded", name.owner())).at(&key.location);
            reader.report(problem.hint("name it with --mod, or in `mods`"));
        }
        profile.insert(&name, piece_of(&reader.read(value)?), defs);
    }
    Some(profile)
}
