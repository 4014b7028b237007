//! Loads mods that are written in a test, and reads what came of them.

use crate::rig::Stage;
use shiver::unstable::content::Content;

/// A monster's required keys, for use inside `{ }`.
pub const BEAST: &str = "glyph = 'b', hp = 5, brain = 'core:idle'";

/// The bundled mods with these, each given as its id and its data.
fn try_to_load(mods: &[(&str, &str)]) -> Result<Content, String> {
    let mut stage = Stage::default();
    for (id, data) in mods {
        stage = stage.with_data(id, data);
    }
    stage.library().map(|library| library.content).map_err(|error| error.to_string())
}

/// Loads mods about which there must be no warning.
#[track_caller]
pub fn load(mods: &[(&str, &str)]) -> Content {
    let (content, warnings) = load_with_warnings(mods);
    assert_eq!(warnings, "");
    content
}

#[track_caller]
pub fn load_with_warnings(mods: &[(&str, &str)]) -> (Content, String) {
    let content = match try_to_load(mods) {
        Ok(content) => content,
        Err(error) => panic!("{error}"),
    };
    let warnings = content.warnings.iter().map(|warning| format!("{warning}\n")).collect();
    (content, warnings)
}

#[track_caller]
pub fn load_error(mods: &[(&str, &str)]) -> String {
    try_to_load(mods).expect_err("the mods were refused")
}

pub fn stat(content: &Content, monster: &str, stat: &str) -> i32 {
    content.defs.monsters.get(monster).unwrap().stats[stat].0
}

/// Some ids, with a space between each two.
pub fn joined<T: std::fmt::Debug>(ids: &[T]) -> String {
    let ids: Vec<String> = ids.iter().map(|id| format!("{id:?}").replace('"', "")).collect();
    ids.join(" ")
}
