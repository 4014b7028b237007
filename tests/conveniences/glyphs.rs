//! Without colour, and in ASCII, things that act differently look different.

use crate::rig::Stage;
use shiver::unstable::content::{Def, TileDef};
use shiver::unstable::tui::ascii_for;
use shiver_sdk::Id;

/// All that decides what a tile does to whoever steps on it.
fn way_of_acting(tile: &Def<TileDef>) -> String {
    if let Some(way) = tile.stairs {
        return format!("stairs {way:?}");
    }
    let burns = ["flammable", "volatile"].map(|tag| tile.about.tags.iter().any(|own| own.is(tag)));
    let is_solid = !tile.walkable && tile.costs.is_empty();
    let doings = (&tile.costs, tile.cost, tile.hazard, &tile.behaviours, burns);
    format!(
        "{:?}",
        (is_solid, tile.walkable, tile.encounter.is_some(), tile.opens_to.is_some(), doings)
    )
}

#[test]
fn in_each_bundled_game_one_glyph_is_one_sort_of_terrain() {
    let run = Stage::default().open("map = '@'");
    let defs = &run.world().defs;
    let mut clashes = Vec::new();
    for owners in [&["core", "lamp"][..], &["tallow"], &["classic"], &["gauntlet"]] {
        let mut things = Vec::new();
        for (id, tile) in defs.tiles.iter() {
            // A trap that goes by another tile's name is meant to look like that tile.
            let named = Id::from(&*tile.about.name).within(id.owner());
            if named == *id || defs.tiles.get(&named).is_none() {
                things.push((id, tile.glyph.0, way_of_acting(tile)));
            }
        }
        for (id, field) in defs.fields.iter() {
            things.extend(field.glyph.map(|glyph| (id, glyph.0, id.to_string())));
        }
        for (id, item) in defs.items.iter() {
            things.push((id, item.glyph.0, "an item".into()));
        }
        things.retain(|(id, _, _)| owners.contains(&id.owner()));
        for (index, (id, glyph, acts)) in things.iter().enumerate() {
            for (other, other_glyph, other_acts) in &things[..index] {
                if ascii_for(*glyph) == ascii_for(*other_glyph) && acts != other_acts {
                    clashes.push(format!("{id} {glyph} and {other} {other_glyph}"));
                }
            }
        }
    }
    assert!(clashes.is_empty(), "{clashes:#?}");
}
