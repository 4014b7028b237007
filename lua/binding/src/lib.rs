//! Reads the SDK's source, and writes from it all that makes the SDK available in Lua.
//!
//! [`read_sdk`] gives a model of the SDK's public types and functions. From that, [`glue`] is the Rust
//! that the interpreter is built with, [`annotations`] is for the Lua language server, and
//! [`reference`] is a page of the manual. Whatever the SDK gains is bound with no more work, or else
//! reading or compiling fails and names it.

mod annotations;
mod exceptions;
mod glue;
mod macros;
mod model;
mod read;
mod reference;
mod types;

pub use annotations::annotations;
pub use glue::glue;
pub use model::Sdk;
pub use read::{read_sdk, source_files};
pub use reference::reference;

#[cfg(test)]
mod tests {
    use super::*;
    use std::path::{Path, PathBuf};

    fn root() -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
    }

    #[test]
    fn the_annotations_and_the_reference_are_up_to_date() {
        let sdk = read_sdk(&source_files(&root()).unwrap()).unwrap();
        for (name, text) in
            [("host/lua/shiver.lua", annotations(&sdk)), ("docs/reference.md", reference(&sdk))]
        {
            let path = root().join(name);
            if std::env::var_os("BLESS").is_some() {
                std::fs::write(&path, &text).unwrap();
            }
            let written = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
            assert!(written == text, "{name} is stale: run this test with BLESS=1");
        }
    }

    /// Reads the SDK with `more` at the end of the file `name`.
    fn read_with(name: &str, more: &str) -> Result<Sdk, String> {
        let mut files = source_files(&root()).unwrap();
        files.iter_mut().find(|file| file.path.ends_with(name)).unwrap().text += more;
        read_sdk(&files)
    }

    #[test]
    fn what_rust_gains_lua_gains_too() {
        let more = "impl Context<'_> { /// Shouts.\n pub fn shout(&self, at: Option<Pos>) -> bool { true } }";
        let sdk = read_with("hooks/effects.rs", more).unwrap();
        assert!(glue(&sdk).contains("Context::shout("));
        assert!(annotations(&sdk).contains(
            "---@param at? shiver.Pos\n---@return boolean\nfunction Context:shout(at) end"
        ));
        assert!(reference(&sdk).contains("Shouts."));
    }

    #[test]
    fn what_cannot_be_bound_is_named() {
        let odd_type = "impl Context<'_> { pub fn odd(&self, map: BTreeMap<u8, u8>) {} }";
        let error = read_with("hooks/effects.rs", odd_type).err().unwrap();
        assert!(error.contains("Context::odd") && error.contains("BTreeMap"), "{error}");

        let new_hook = "pub trait Monster { fn on_dream(&mut self) {} }";
        let error = read_with("hooks/monster.rs", new_hook).err().unwrap();
        assert!(error.contains("on_dream"), "{error}");
    }
}
