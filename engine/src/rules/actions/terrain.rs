//! Opening, closing and digging.

use crate::rules::changes::Changes;
use crate::rules::changes::terrain::set_tile;
use crate::world::Word;
use shiver_sdk::{ActorId, Cell, Id, Pos};

pub fn open(changes: &mut Changes, actor: ActorId, pos: Pos) {
    let Some(terrain) = changes.world().here.terrain(pos) else { return };
    if let Some(tile) = terrain.def.opens_to.as_deref().cloned() {
        replace_tile(changes, actor, pos, tile, "{a} {a:open|opens} {tile}.");
    }
}

pub fn close(changes: &mut Changes, actor: ActorId, pos: Pos) {
    let Some(terrain) = changes.world().here.terrain(pos) else { return };
    if let Some(tile) = terrain.def.closes_to.as_deref().cloned() {
        replace_tile(changes, actor, pos, tile, "{a} {a:close|closes} {tile}.");
    }
}

pub fn dig(changes: &mut Changes, actor: ActorId, pos: Pos) {
    let world = changes.world();
    let Some(terrain) = world.here.terrain(pos) else { return };
    let tile = terrain.def.digs_to.as_ref().unwrap_or(&world.game.ground).0.clone();
    replace_tile(changes, actor, pos, tile, "{a} {a:dig|digs} through {tile}.");
}

/// Puts `tile` at `pos`, and says so. In `template`, `{tile}` stands for what was there before.
fn replace_tile(changes: &mut Changes, actor: ActorId, pos: Pos, tile: Id, template: &str) {
    let Some(old) = changes.world().here.terrain(pos) else { return };
    let old_name = Word::from(old.noun());
    set_tile(changes, pos, Cell::of(tile));
    changes.log.say_if_seen(actor, template, [("tile", old_name)]);
}
