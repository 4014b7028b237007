//! What the player carries, for the encounters that ask for something.

use shiver_sdk::prelude::*;

pub fn find_carried(cx: &Context, kind: &str) -> Option<ItemId> {
    cx.omniscient()
        .inventory(ActorId::PLAYER)
        .iter()
        .find(|item| item.kind.is(kind))
        .map(|item| item.id)
}

pub fn destroy_carried(cx: &Context, kind: &str) {
    if let Some(item) = find_carried(cx, kind) {
        cx.destroy(item);
    }
}
