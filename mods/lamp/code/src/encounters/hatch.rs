//! The way into a side branch, which asks: is that prize worth that danger?

use crate::owner::text_of;
use shiver_sdk::prelude::*;

/// Tells the description of the level that its tile `leads` to. It can be gone through once.
#[derive(Default, Serialize, Deserialize)]
pub struct Hatch;

#[derive(Serialize, Deserialize)]
pub enum Descent {
    Enter(String),
    Leave,
}

impl Encounter for Hatch {
    type Choice = Descent;

    fn on_start(&mut self, cx: &mut Context) -> Step<Descent> {
        let Some(branch) = branch_below(cx) else { return Step::end("It is nailed shut.") };
        let text = format!(
            "Chalked on the hatch: \"To the {}. Floods early. Comes out by the stairs down.\"\n\n{}",
            branch.name, branch.description
        );
        Step::new(text)
            .option(
                Descent::Enter(branch.id.to_string()),
                "Drop through. There is no climbing back.",
            )
            .option(Descent::Leave, "Keep to the main road.")
    }

    fn on_choice(&mut self, cx: &mut Context, descent: Descent) -> Step<Descent> {
        if let Descent::Enter(level) = descent {
            if let Some(pos) = cx.own_cell() {
                cx.set_tile(pos, Cell::of("core:floor").name("jammed hatch"));
            }
            cx.travel(&level);
        }
        Step::end("")
    }
}

fn branch_below(cx: &Context) -> Option<Definition> {
    let hatch = cx.definition(Category::Tile, &cx.tile(cx.own_cell()?)?.kind)?;
    cx.definition(Category::Level, text_of(&hatch, "leads")?)
}
