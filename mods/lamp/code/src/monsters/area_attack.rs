//! Who is hit by an attack on several cells, and how hard.

use shiver_sdk::prelude::*;

/// Whoever stands on `cells`, in the order of the cells.
pub fn actors_on(cx: &Context, cells: &[Pos]) -> Vec<Actor> {
    cells.iter().filter_map(|&pos| cx.omniscient().actor_at(pos)).collect()
}

/// The monster's `attack`, as the damage of a blow that takes no roll.
pub fn attack_stat(turn: &Turn) -> i32 {
    turn.stat(turn.me().id, "attack").unwrap_or(0)
}
