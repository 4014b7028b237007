//! The encounters that need code. The rest are in `data/`.

mod bones;
mod pedlar;
mod pilot;
mod relight;
mod strongbox;
mod wick;

pub use {
    bones::Bones, pedlar::Pedlar, pilot::Pilot, relight::Relight, strongbox::Strongbox, wick::Wick,
};

use shiver_sdk::prelude::*;

const PLAYER: ActorId = ActorId::PLAYER;
const TOO_POOR: &str = "you have too little gold";

fn gold(cx: &Context) -> i32 {
    cx.stat(PLAYER, "gold").unwrap_or(0)
}

fn carried(cx: &Context, kind: &str) -> Option<ItemId> {
    cx.omniscient().inventory(PLAYER).iter().find(|item| item.kind.is(kind)).map(|item| item.id)
}
