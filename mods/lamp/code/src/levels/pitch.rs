//! Sets the pedlar down near the stairs, where the player has the most to spend.

use super::survey::{find_tile, open_cells};
use shiver_sdk::geometry::in_line_of_sight;
use shiver_sdk::prelude::*;

/// How far from the stairs she will stand.
const MAX_DISTANCE: i32 = 6;

/// Chooses the nearest cell with open ground all round it, so that she bars no way.
#[derive(Default)]
pub struct PedlarsPitch;

impl Generator for PedlarsPitch {
    fn on_generate_level(&mut self, level: &mut Level) {
        let Some(stairs) = find_tile(level, "core:stairs_down") else { return };
        let open = open_cells(level);
        let is_clear =
            |pos: &Pos| Rect::around(*pos, 1).cells().all(|cell| open.get(cell) == Some(&true));
        let is_seen =
            |pos: &Pos| in_line_of_sight(stairs, *pos, |cell| open.get(cell) != Some(&true));
        let pitch = Rect::around(stairs, MAX_DISTANCE)
            .cells()
            .filter(|pos| *pos != stairs && is_clear(pos) && is_seen(pos))
            .min_by_key(|pos| pos.distance_squared(stairs));
        if let Some(pos) = pitch {
            level.spawn(Spawn::new("pedlar", pos));
        }
    }
}
