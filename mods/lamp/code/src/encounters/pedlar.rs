//! A merchant, who asks: how hard will you push someone that you will meet again?

use super::{PLAYER, TOO_POOR, gold};
use shiver_sdk::prelude::*;

const WARES: [(&str, i32); 4] = [("tonic", 14), ("oilskin", 24), ("boathook", 26), ("cutlass", 34)];
/// At this regard she will not trade at all.
const INSULTED: i32 = -3;

/// Every pedlar in a run is the same one, and remembers how she was treated.
#[derive(Default, Serialize, Deserialize)]
pub struct Pedlar {
    /// Each point takes a tenth off her prices, or adds one.
    regard: i32,
    /// What she has sold on this floor, which is `depth`.
    sold: Vec<String>,
    depth: i32,
    /// The ware in hand, her price for it, and how often that has been pushed.
    deal: (String, i32, i32),
}

#[derive(Serialize, Deserialize)]
pub enum Trade {
    Ask(String),
    Buy,
    Haggle,
    Decline,
    Leave,
}

impl Encounter for Pedlar {
    type Choice = Trade;

    fn on_start(&mut self, cx: &mut Context) -> Step<Trade> {
        if std::mem::replace(&mut self.depth, cx.level().depth) != self.depth {
            self.sold.clear();
        }
        self.tray(match self.regard {
            low if low <= INSULTED => {
                return Step::end("She turns her tray to the wall. \"Not to you.\"");
            }
            ..0 => "\"You again. Prices have gone up.\"",
            0 => "\"Dry goods, all of them, near enough.\"",
            1.. => "\"My best customer! I've kept the good things back.\"",
        })
    }

    fn on_choice(&mut self, cx: &mut Context, trade: Trade) -> Step<Trade> {
        let (ware, price, pushes) = self.deal.clone();
        match trade {
            Trade::Ask(ware) => {
                self.deal = (ware.clone(), self.price(&ware), 0);
                self.bargain(cx)
            }
            Trade::Buy => {
                cx.change_stat(PLAYER, "gold", -price);
                cx.give(PLAYER, &*ware);
                self.sold.push(ware);
                self.regard = (self.regard + i32::from(pushes == 0)).min(4);
                let thanks = if pushes == 0 { "\"I won't forget it.\"" } else { "\"Robbery.\"" };
                self.tray("\"Anything else?\"").after(thanks)
            }
            Trade::Haggle if cx.dice().chance(80 - 30 * pushes) => {
                self.deal = (ware, price * 3 / 4, pushes + 1);
                self.bargain(cx).after("She sucks her teeth, and comes down.")
            }
            Trade::Haggle => {
                self.regard -= 1 + pushes;
                self.sold.push(ware);
                Step::end("She puts it back under the cloth. \"I'll remember that.\"")
            }
            // Beating her down and then not buying is an insult of its own.
            Trade::Decline if pushes > 0 => {
                self.regard -= 1;
                Step::end("\"After all that?\" She packs up her tray.")
            }
            Trade::Decline => self.tray("\"Something else, then.\""),
            Trade::Leave => Step::end("\"I'll be further down, if you live.\""),
        }
    }
}

impl Pedlar {
    fn price(&self, ware: &str) -> i32 {
        let list = WARES.iter().find(|(name, _)| *name == ware).map_or(0, |&(_, price)| price);
        list * (10 - self.regard) / 10
    }

    fn tray(&self, text: &str) -> Step<Trade> {
        let left = WARES.iter().filter(|(ware, _)| !self.sold.iter().any(|sold| sold == ware));
        let step = left.fold(Step::new(text), |step, &(ware, _)| {
            step.option(
                Trade::Ask(ware.into()),
                format!("The {ware}, at {} gold.", self.price(ware)),
            )
        });
        step.option(Trade::Leave, "Leave.")
    }

    fn bargain(&self, cx: &Context) -> Step<Trade> {
        let (ware, price, _) = &self.deal;
        Step::new(format!("\"{price} gold for the {ware}.\""))
            .option_if(gold(cx) >= *price, Trade::Buy, "Pay it.", TOO_POOR)
            .option(Trade::Haggle, format!("Offer {}. She may take offence.", price * 3 / 4))
            .option(Trade::Decline, "Put it down.")
    }
}
