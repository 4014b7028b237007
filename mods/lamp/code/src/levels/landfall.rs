//! What the player can see on coming to a level.

use shiver_sdk::prelude::*;

/// Gives the player the level's `sky` for as long as they are on it, and shows its landmarks.
#[derive(Default, Serialize, Deserialize)]
pub struct Landfall {
    /// The status that the current level has given the player, or empty if it gives none.
    sky: String,
}

impl Behaviour for Landfall {
    const TOPICS: &[Topic] = &[Topic::Arrived, Topic::Ended];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        if !self.sky.is_empty() {
            cx.remove_status(ActorId::PLAYER, &self.sky);
        }
        // The end screen would list the sky among the perks.
        if let Event::Ended { .. } = event {
            return;
        }
        self.sky = match cx.definition(Category::Level, &cx.level().id) {
            Some(definition) => definition.property("sky").text().into(),
            None => String::new(),
        };
        if !self.sky.is_empty() {
            cx.add_status(ActorId::PLAYER, &self.sky, None);
        }
        for pos in cx.tiles(Find::tag("landmark")) {
            cx.reveal(pos, 2);
        }
    }
}
