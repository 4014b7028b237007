//! A merchant, who asks: how hard will you push someone that you will meet again?

use super::gold::{TOO_POOR, player_gold};
use shiver_sdk::prelude::*;

struct Ware {
    kind: &'static str,
    list_price: i32,
}

const WARES: [Ware; 4] = [
    Ware { kind: "tonic", list_price: 14 },
    Ware { kind: "oilskin", list_price: 24 },
    Ware { kind: "boathook", list_price: 26 },
    Ware { kind: "cutlass", list_price: 34 },
];
/// At this regard or below she will not trade at all.
const INSULTED_REGARD: i32 = -3;
const MAX_REGARD: i32 = 4;

/// Every pedlar in a run is the same one, and remembers how she was treated.
#[derive(Default, Serialize, Deserialize)]
pub struct Pedlar {
    /// Each point takes a tenth off her prices, or adds one.
    regard: i32,
    /// What she has sold or withdrawn on this floor.
    sold: Vec<String>,
    /// The floor on which she was last met.
    depth: i32,
    /// The ware in hand, her price for it, and how often she has been haggled down. Saves hold it
    /// as a list of three, so it is a tuple.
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
        let depth = cx.level().depth;
        if depth != self.depth {
            self.depth = depth;
            self.sold.clear();
        }
        if self.regard <= INSULTED_REGARD {
            return Step::end("She turns her tray to the wall. \"Not to you.\"");
        }
        let greeting = match self.regard {
            ..0 => "\"You again. Prices have gone up.\"",
            0 => "\"Dry goods, all of them, near enough.\"",
            1.. => "\"My best customer! I've kept the good things back.\"",
        };
        self.offer_wares(greeting)
    }

    fn on_choice(&mut self, cx: &mut Context, trade: Trade) -> Step<Trade> {
        match trade {
            Trade::Ask(ware) => {
                let price = self.asking_price(&ware);
                self.deal = (ware, price, 0);
                self.offer_deal(cx)
            }
            Trade::Buy => self.sell(cx),
            Trade::Haggle => self.haggle(cx),
            Trade::Decline => self.drop_deal(),
            Trade::Leave => Step::end("\"I'll be further down, if you live.\""),
        }
    }
}

impl Pedlar {
    fn asking_price(&self, kind: &str) -> i32 {
        let Some(ware) = WARES.iter().find(|ware| ware.kind == kind) else { return 0 };
        ware.list_price * (10 - self.regard) / 10
    }

    fn offer_wares(&self, text: &str) -> Step<Trade> {
        let mut step = Step::new(text);
        for Ware { kind, .. } in WARES {
            if !self.sold.iter().any(|sold| sold == kind) {
                let label = format!("The {kind}, at {} gold.", self.asking_price(kind));
                step = step.option(Trade::Ask(kind.into()), label);
            }
        }
        step.option(Trade::Leave, "Leave.")
    }

    fn offer_deal(&self, cx: &Context) -> Step<Trade> {
        let (ware, price, _) = &self.deal;
        Step::new(format!("\"{price} gold for the {ware}.\""))
            .option_if(player_gold(cx) >= *price, Trade::Buy, "Pay it.", TOO_POOR)
            .option(Trade::Haggle, format!("Offer {}. She may take offence.", haggled(*price)))
            .option(Trade::Decline, "Put it down.")
    }

    /// Paying her first price raises her regard.
    fn sell(&mut self, cx: &Context) -> Step<Trade> {
        let (ware, price, haggles) = self.deal.clone();
        cx.change_stat(ActorId::PLAYER, "gold", -price);
        cx.give(ActorId::PLAYER, ware.as_str());
        self.sold.push(ware);
        let goodwill = if haggles == 0 { 1 } else { 0 };
        self.regard = (self.regard + goodwill).min(MAX_REGARD);
        let reply = if haggles == 0 { "\"I won't forget it.\"" } else { "\"Robbery.\"" };
        self.offer_wares("\"Anything else?\"").after(reply)
    }

    /// Each haggle is less likely to work than the last, and offends her more if it fails.
    fn haggle(&mut self, cx: &Context) -> Step<Trade> {
        let (ware, price, haggles) = self.deal.clone();
        if cx.dice().chance(80 - 30 * haggles) {
            self.deal = (ware, haggled(price), haggles + 1);
            return self.offer_deal(cx).after("She sucks her teeth, and comes down.");
        }
        self.regard -= 1 + haggles;
        self.sold.push(ware);
        Step::end("She puts it back under the cloth. \"I'll remember that.\"")
    }

    /// Beating her down and then not buying is an insult of its own.
    fn drop_deal(&mut self) -> Step<Trade> {
        let (_, _, haggles) = self.deal;
        if haggles > 0 {
            self.regard -= 1;
            return Step::end("\"After all that?\" She packs up her tray.");
        }
        self.offer_wares("\"Something else, then.\"")
    }
}

/// What `price` comes down to after one haggle.
fn haggled(price: i32) -> i32 {
    price * 3 / 4
}
