//! Checks how levels are joined together, and how a game lays out its sidebar.

use super::defs::{GameDef, Legend, LevelDef};
use super::registry::Definitions;
use super::tree::TomlNode;
use crate::diagnostic::Diagnostic;
use shiver_sdk::Id;

pub fn check_links(level: &LevelDef, id: &Id, node: &TomlNode) -> Result<(), Diagnostic> {
    if level.endless && level.below.is_some() {
        return Err(Diagnostic::error("`below` cannot go with `endless`")
            .at(node.location_of("below"))
            .hint("keep one"));
    }
    for (key, link) in [("above", &level.above), ("below", &level.below)] {
        if link.as_deref() == Some(id) {
            return Err(Diagnostic::error("a level's stairs cannot lead to itself")
                .at(node.location_of(key))
                .hint("for floor after floor of one definition, write `endless = true`"));
        }
    }
    Ok(())
}

/// Fails if `legend`, which is the key of that name in `node`, has `leads_to` without stairs.
pub fn check_legend(
    legend: &Legend,
    node: &TomlNode,
    defs: &Definitions,
) -> Result<(), Diagnostic> {
    for (glyph, entry) in legend {
        let tile = entry.tile.as_ref().and_then(|tile| defs.tiles.get(tile));
        if entry.leads_to.is_some() && tile.is_none_or(|tile| tile.stairs.is_none()) {
            let written = node.get("legend").and_then(|table| table.get(&glyph.0.to_string()));
            return Err(Diagnostic::error("this cell has no stairs, so it leads nowhere")
                .at(written.unwrap_or(node).location_of("leads_to"))
                .hint("give it a `tile` that has `stairs`"));
        }
    }
    Ok(())
}

pub fn check_sidebar(game: &GameDef, node: &TomlNode) -> Result<(), Diagnostic> {
    for (row, row_node) in game.sidebar.iter().flatten().zip(node.items_of("sidebar")) {
        if row.show.is_some() == row.text.is_some() {
            return Err(Diagnostic::error("a row of the sidebar needs `show` or `text`")
                .at(&row_node.location)
                .hint("give exactly one of them"));
        }
        if row.show.is_some() && row.color.is_some() {
            return Err(Diagnostic::error("`color` goes with `text`")
                .at(row_node.location_of("color"))
                .hint("leave it out"));
        }
    }
    Ok(())
}
