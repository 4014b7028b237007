//! The player's gold, for the encounters that cost some.

use shiver_sdk::prelude::*;

/// The reason shown beside an option that the player cannot afford.
pub const TOO_POOR: &str = "you have too little gold";

pub fn player_gold(cx: &Context) -> i32 {
    cx.stat(ActorId::PLAYER, "gold").unwrap_or(0)
}
