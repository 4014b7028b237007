//! The bestiary, which has a page for each monster that the player has ever beaten.

use super::logbook::load_names;
use crate::words::capitalised;
use shiver_sdk::prelude::*;

const CLOSE: &str = "close";

#[derive(Default, Serialize, Deserialize)]
pub struct Bestiary;

impl Encounter for Bestiary {
    /// A monster's id, or `CLOSE`.
    type Choice = String;

    fn on_start(&mut self, cx: &mut Context) -> Step<String> {
        let beaten = load_names(cx, "beaten");
        let mut missing = cx.definitions(Category::Monster, Some("foe"));
        missing.retain(|kind| !beaten.iter().any(|name| **name == **kind));
        let mut step = Step::new(format!(
            "A page fills in when you have beaten its monster. Pages still blank: {}.",
            missing.len()
        ));
        for kind in beaten {
            // The monster's mod may be gone.
            if let Some(monster) = cx.definition(Category::Monster, &kind) {
                step = step.option(kind, capitalised(&monster.name)).details(monster.description);
            }
        }
        step.option(CLOSE.into(), "Close the book.")
    }

    fn on_choice(&mut self, _: &mut Context, choice: String) -> Step<String> {
        if choice == CLOSE { Step::end("") } else { Step::again("") }
    }
}
