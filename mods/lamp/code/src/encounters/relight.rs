//! The encounter that ends the game.

use shiver_sdk::prelude::*;

/// Opens when the Keeper dies. Either choice wins.
#[derive(Default, Serialize, Deserialize)]
pub struct Relight;

#[derive(Serialize, Deserialize)]
pub enum Ending {
    Stay,
    Climb,
}

impl Encounter for Relight {
    type Choice = Ending;

    fn on_start(&mut self, _: &mut Context) -> Step<Ending> {
        Step::new(
            "The Lamp rolls out of his arms, and gutters. You give it the flame from your own \
             lantern. It takes, and the water draws back from it. Somebody will have to keep it.",
        )
        .option(Ending::Stay, "Carry it to the top of the tower, and stay.")
        .option(Ending::Climb, "Carry it to the top of the tower, and row home by it.")
    }

    fn on_choice(&mut self, cx: &mut Context, ending: Ending) -> Step<Ending> {
        let epilogue = match ending {
            Ending::Stay => {
                "The light is back on Gull Rock, and has a Keeper who does not mind the wind."
            }
            Ending::Climb => {
                "The light is back on Gull Rock. It lays a road on the water, all the way home."
            }
        };
        cx.win(epilogue);
        Step::end("")
    }
}
