//! What the player can see on coming to a level.

use shiver_sdk::prelude::*;

/// Gives the player the level's `sky` for as long as they are on it, and shows its landmarks.
#[derive(Default, Serialize, Deserialize)]
pub struct Landfall {
    sky: String,
}

impl Behaviour for Landfall {
    const TOPICS: &[Topic] = &[Topic::Arrived];

    fn on_event(&mut self, cx: &mut Context, _: &Event) {
        if !self.sky.is_empty() {
            cx.remove_status(ActorId::PLAYER, &self.sky);
        }
        let level = cx.definition(Category::Level, &cx.level().id);
        self.sky = level.map(|def| def.property("sky").text().into()).unwrap_or_default();
        if !self.sky.is_empty() {
            cx.add_status(ActorId::PLAYER, &self.sky, None);
        }
        cx.tiles(Find::tag("landmark")).into_iter().for_each(|pos| cx.reveal(pos, 2));
    }
}
