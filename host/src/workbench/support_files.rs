//! Writes the files that Shiver keeps in a mod's `.shiver` folder: the SDK, the schemas and Lua's
//! annotations.

use super::schema::Schema;
use crate::diagnostic::Diagnostic;
use crate::disk::write_atomically;
use std::path::Path;

/// The path and the text of each of the SDK's files.
const SDK_FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sdk.rs"));

const LUA_ANNOTATIONS: &str = include_str!("../../lua/shiver.lua");

/// Brings those of the files that the mod in `folder` refers to up to date.
pub(super) fn update_support_files(folder: &Path) -> Result<(), Diagnostic> {
    let support_folder = folder.join(".shiver");
    if file_contains(&folder.join("code/Cargo.toml"), ".shiver/sdk") {
        for (path, text) in SDK_FILES {
            write_if_changed(&support_folder.join(format!("sdk/{path}")), text)?;
        }
    }
    if file_contains(&folder.join(".luarc.json"), ".shiver/lua") {
        write_if_changed(&support_folder.join("lua/shiver.lua"), LUA_ANNOTATIONS)?;
    }
    if file_contains(&folder.join("mod.toml"), ".shiver/") {
        for schema in Schema::ALL {
            let path = support_folder.join(format!("{}.schema.json", schema.name()));
            write_if_changed(&path, &format!("{:#}\n", schema.json()))?;
        }
    }
    Ok(())
}

fn file_contains(path: &Path, wanted: &str) -> bool {
    std::fs::read_to_string(path).is_ok_and(|text| text.contains(wanted))
}

/// A file that is already right is left alone, or cargo would build it again.
fn write_if_changed(path: &Path, text: &str) -> Result<(), Diagnostic> {
    if std::fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes()) {
        return Ok(());
    }
    write_atomically(path, text.as_bytes())
}
